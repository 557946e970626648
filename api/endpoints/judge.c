/* judge: the contest's input in, the contest's output out. */
#include "api/allocation.h"
#include "api/endpoint.h"
#include "api/endpoints/solve_task.h"
#include "api/request_limits.h"
#include "api/result_json.h"

#include <inttypes.h>

constexpr ptrdiff_t BYTES_PER_POLL = 4096;

static bool reject_file(api_request *request, const fewest_error *cause, const char *body,
                        size_t length)
{
    set_input_problem(&request->error, cause);
    /* curl -d @FILE drops line breaks, which joins the numbers on either side. */
    constexpr size_t MIN_BOARD_LENGTH = 16;
    if (length > MIN_BOARD_LENGTH && !strpbrk(body, "\r\n")) {
        char *message = request->error.cause.message;
        strncat(message, " (the body has no line breaks; curl keeps them with --data-binary)",
                sizeof cause->message - strlen(message) - 1);
    }
    return false;
}

static bool check_board_count(api_request *request, const fewest_reader *reader)
{
    if (reader->expected > (int64_t)BOARD_COUNT_LIMIT)
        return set_problem(&request->error, HTTP_UNPROCESSABLE,
                           "the count is %" PRId64 "; the limit is %zu boards", reader->expected,
                           BOARD_COUNT_LIMIT);
    return reader->boards <= (int64_t)BOARD_COUNT_LIMIT ||
           set_problem(&request->error, HTTP_UNPROCESSABLE,
                       "the body has too many boards; the limit is %zu boards", BOARD_COUNT_LIMIT);
}

static bool read_body(api_request *request, char *body, size_t length, const fewest_budget *budget)
{
    fewest_reader reader;
    fewest_reader_start(&reader, request->fields.puzzle, 0);
    fewest_reader_set_parameters(&reader, request->fields.parameters);
    const char *end = body + length;
    fewest_text slice = {body, body};
    for (;;) {
        fewest_board board;
        fewest_error cause;
        const fewest_read_status status = fewest_read(&reader, &slice, &board, &cause);
        if (!check_board_count(request, &reader))
            return false;
        switch (status) {
        case FEWEST_READ_BOARD:
            if (!append_solve_task(request, &board, budget))
                return false;
            break;
        case FEWEST_READ_MORE:
            if (is_budget_cancelled(budget))
                return set_shutdown_problem(&request->error);
            slice.last = end - slice.end <= BYTES_PER_POLL;
            slice.end = slice.last ? end : slice.end + BYTES_PER_POLL;
            break;
        case FEWEST_READ_END:
            return true;
        case FEWEST_READ_ERROR:
            return reject_file(request, &cause, body, length);
        }
    }
}

static bool write_reply_part(const api_request *request, size_t index, string_buffer *out)
{
    if (index < request->task_count) {
        const api_task *task = get_task(request, index);
        write_answer(out, request->fields.puzzle, task->outcome);
        append_string(out, "\n");
    }
    return index + 1 < request->task_count;
}

static const char *get_timeout_advice(const api_request * /*request*/)
{
    return "increase timeout_ms or send fewer boards";
}

const api_endpoint judge_endpoint = {
    .route = {"judge", LARGE_BODY_LIMIT},
    .fields = BIT(FIELD_MAX_STEPS) | BIT(FIELD_TIMEOUT_MS),
    .scopes = BIT(FEWEST_SIZE_SCOPE) | SEARCH_SCOPES,
    .returns_text = true,
    .get_timeout_advice = get_timeout_advice,
    .task_size = sizeof(solve_task),
    .read_body = read_body,
    .run_task = run_solve_task,
    .write_reply_part = write_reply_part,
};
