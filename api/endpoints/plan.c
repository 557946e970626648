/* plan: the line to play before a redeal. */
#include "api/board_writer.h"
#include "api/endpoint.h"
#include "api/request_limits.h"
#include "api/result_json.h"

#include <assert.h>

typedef struct {
    api_task task;
    fewest_plan_result result;
    fewest_move moves[FEWEST_MAX_MOVES];
} plan_task;

static bool prepare_request(api_request *request, const fewest_budget *budget)
{
    return append_task(request, budget);
}

static fewest_stop run_task(api_request *request, size_t index, fewest_solver *solver,
                            const fewest_budget *budget)
{
    plan_task *plan = get_task(request, index);
    fewest_move moves[FEWEST_MAX_MOVES];
    const fewest_plan_result result = fewest_plan(solver, &request->board, budget, moves);
    /* A repeated run that gets less far keeps the line of the earlier one. */
    if (result.placed >= plan->result.placed) {
        plan->result = result;
        memcpy(plan->moves, moves, (size_t)result.move_count * sizeof *moves);
    }
    plan->task.has_result = true;
    return result.reason;
}

static bool write_reply_part(const api_request *request, size_t index, string_buffer *out)
{
    const plan_task *plan = get_task(request, index);
    append_format(out, "{\"placed\":%d,\"proven\":%s,\"redeal_now\":%s", plan->result.placed,
                  plan->result.proven ? "true" : "false",
                  plan->result.redeal_now ? "true" : "false");
    write_reason(out, plan->task.stop);
    write_start(out, &request->board);
    append_string(out, ",\"moves\":");
    write_moves(out, &request->board, plan->moves, plan->result.move_count);

    fewest_board board = request->board;
    fewest_lay_out(&board);
    for (int i = 0; i < plan->result.move_count; i++) {
        [[maybe_unused]] const bool is_legal = fewest_play(&board, plan->moves[i], nullptr);
        assert(is_legal);
    }
    append_string(out, ",\"board\":");
    write_board(out, &board);
    write_stats(out, get_requested_stats(request, &plan->task));
    append_string(out, "}\n");
    return false;
}

static const char *get_timeout_advice(const api_request * /*request*/)
{
    return "increase timeout_ms";
}

const api_endpoint plan_endpoint = {
    .route = {"plan", SMALL_BODY_LIMIT},
    .fields = BIT(FIELD_BOARD) | SEARCH_FIELDS,
    .required_fields = BIT(FIELD_BOARD),
    .scopes = BIT(FEWEST_RULES_SCOPE),
    .requires_redeal = true,
    .omits_outcomes = true,
    .get_timeout_advice = get_timeout_advice,
    .task_size = sizeof(plan_task),
    .prepare_request = prepare_request,
    .run_task = run_task,
    .write_reply_part = write_reply_part,
};
