/* solve: the fewest moves for one board. */
#include "api/endpoint.h"
#include "api/endpoints/solve_task.h"
#include "api/request_limits.h"

static bool prepare_request(api_request *request, const fewest_budget *budget)
{
    return append_solve_task(request, &request->board, budget);
}

static bool write_reply_part(const api_request *request, size_t index, string_buffer *out)
{
    write_solve_task(request, index, out);
    append_string(out, "\n");
    return false;
}

const api_endpoint solve_endpoint = {
    .route = {"solve", SMALL_BODY_LIMIT, .allows_get = true},
    .fields = BIT(FIELD_BOARD) | SOLVE_FIELDS,
    .required_fields = BIT(FIELD_BOARD),
    .scopes = SEARCH_SCOPES,
    .task_size = sizeof(solve_task),
    .prepare_request = prepare_request,
    .run_task = run_solve_task,
    .write_reply_part = write_reply_part,
};
