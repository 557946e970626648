/* The task that solve, batch and judge share: the fewest moves for one board. */
#include "api/endpoints/solve_task.h"
#include "api/allocation.h"
#include "api/packed_moves.h"
#include "api/result_json.h"

bool append_solve_task(api_request *request, const fewest_board *board, const fewest_budget *budget)
{
    solve_task *solve = append_task(request, budget);
    if (solve)
        solve->board = *board;
    return solve;
}

bool append_invalid_task(api_request *request, const problem *cause, const fewest_budget *budget)
{
    api_task *task = append_task(request, budget);
    if (!task)
        return false;
    task->is_invalid = true;
    task->stop = FEWEST_NOT_STOPPED;
    char storage[MAX_PROBLEM_SIZE];
    string_buffer members = make_string_buffer(nullptr, storage, sizeof storage);
    write_problem_cause(cause, &members);
    return store_payload(request, task, members.bytes, members.length, budget) ||
           set_allocation_problem(&request->error, budget);
}

static bool includes_moves(const api_request *request)
{
    return request->fields.accepted & BIT(FIELD_INCLUDE_MOVES) &&
           get_field_value(&request->fields, FIELD_INCLUDE_MOVES);
}

fewest_stop run_solve_task(api_request *request, size_t index, fewest_solver *solver,
                           const fewest_budget *budget)
{
    solve_task *solve = get_task(request, index);
    api_task *task = &solve->task;
    /* A batch's parameters may follow its boards in the body. */
    solve->board.parameters = request->fields.parameters;
    fewest_move moves[FEWEST_MAX_MOVES];
    const bool needs_moves = includes_moves(request);
    fewest_outcome outcome =
        fewest_solve(solver, &solve->board, (int)get_field_value(&request->fields, FIELD_MAX_STEPS),
                     budget, needs_moves ? moves : nullptr);
    if (needs_moves && has_solution(outcome)) {
        packed_move packed[FEWEST_MAX_MOVES];
        pack_moves(moves, outcome.steps, packed);
        if (!store_payload(request, task, packed, (size_t)outcome.steps * sizeof *packed, budget))
            outcome = (fewest_outcome){FEWEST_UNDECIDED, .reason = get_allocation_stop(budget),
                                       .lower_bound = outcome.status == FEWEST_SOLVED
                                                          ? outcome.steps
                                                          : outcome.lower_bound};
    }
    update_outcome(&task->outcome, outcome);
    task->has_result = task->outcome.status != FEWEST_UNDECIDED;
    return outcome.reason;
}

void write_solve_task(const api_request *request, size_t index, string_buffer *out)
{
    const solve_task *solve = get_task(request, index);
    const api_task *task = &solve->task;
    append_string(out, "{");
    if (task->is_invalid) {
        append_string(out, "\"status\":\"invalid\",");
        append_bytes(out, task->payload, task->payload_size);
    } else {
        fewest_move moves[FEWEST_MAX_MOVES];
        const bool has_moves = includes_moves(request) && has_solution(task->outcome);
        if (has_moves)
            unpack_moves(&solve->board, task->payload, task->outcome.steps, moves);
        write_solve_result(out, &solve->board, task->outcome, has_moves ? moves : nullptr);
        write_stats(out, get_requested_stats(request, task));
    }
    append_string(out, "}");
}
