/* hint: the outcome after each legal move. */
#include "api/board_writer.h"
#include "api/endpoint.h"
#include "api/request_limits.h"
#include "api/result_json.h"

typedef struct {
    api_task task;
    fewest_hints hints;
} hint_task;

/* If the task never runs, the reply still lists every legal move, as undecided. */
static bool prepare_request(api_request *request, const fewest_budget *budget)
{
    hint_task *hint = append_task(request, budget);
    if (!hint)
        return false;
    fewest_move moves[FEWEST_MAX_OPTIONS];
    hint->hints.option_count = fewest_legal_moves(&request->board, moves);
    for (int i = 0; i < hint->hints.option_count; i++)
        hint->hints.options[i] = (fewest_option){moves[i], hint->task.outcome};
    return true;
}

static fewest_stop run_task(api_request *request, size_t index, fewest_solver *solver,
                            const fewest_budget *budget)
{
    hint_task *hint = get_task(request, index);
    hint->hints = fewest_hint(solver, &request->board,
                              (int)get_field_value(&request->fields, FIELD_MAX_STEPS), budget);
    hint->task.outcome = hint->hints.outcome;
    /* Of several reasons the greatest is returned, so that a cancellation is never hidden. */
    static_assert(FEWEST_CANCELLED > FEWEST_MEMORY && FEWEST_MEMORY > FEWEST_TIMEOUT);
    fewest_stop stop = hint->hints.outcome.reason;
    for (int i = 0; i < hint->hints.option_count; i++)
        if (hint->hints.options[i].outcome.reason > stop)
            stop = hint->hints.options[i].outcome.reason;
    return stop;
}

static bool write_reply_part(const api_request *request, size_t index, string_buffer *out)
{
    const hint_task *hint = get_task(request, index);
    append_string(out, "{");
    write_outcome(out, hint->task.outcome);
    if (get_field_value(&request->fields, FIELD_INCLUDE_MOVES))
        write_start(out, &request->board);
    append_string(out, ",\"options\":[");
    for (int i = 0; i < hint->hints.option_count; i++) {
        append_string(out, i > 0 ? ",{\"move\":" : "{\"move\":");
        write_move(out, &request->board, hint->hints.options[i].move);
        append_string(out, ",");
        write_outcome(out, hint->hints.options[i].outcome);
        append_string(out, "}");
    }
    append_string(out, "]");
    write_stats(out, get_requested_stats(request, &hint->task));
    append_string(out, "}\n");
    return false;
}

const api_endpoint hint_endpoint = {
    .route = {"hint", SMALL_BODY_LIMIT},
    .fields = BIT(FIELD_BOARD) | SOLVE_FIELDS,
    .required_fields = BIT(FIELD_BOARD),
    .scopes = SEARCH_SCOPES,
    .task_size = sizeof(hint_task),
    .prepare_request = prepare_request,
    .run_task = run_task,
    .write_reply_part = write_reply_part,
};
