/* Solving, hints, plans and table preparation, for any puzzle. */
#include "solver/core/board.h"
#include "solver/core/puzzle.h"

#include <assert.h>

/* The outcome for arguments that no search can start from. */
static const fewest_outcome invalid_outcome = {FEWEST_UNDECIDED, .reason = FEWEST_CANCELLED};

static bool can_search(const fewest_solver *solver, const fewest_board *board)
{
    return solver && is_valid_board(board);
}

static fewest_outcome apply_step_limit(fewest_outcome outcome, int max_steps)
{
    const int lower_bound = outcome.status == FEWEST_SOLVED ? outcome.steps : outcome.lower_bound;
    if (outcome.status != FEWEST_UNSOLVABLE && lower_bound > max_steps)
        return (fewest_outcome){.status = FEWEST_TOO_DIFFICULT};
    if (outcome.status == FEWEST_SOLVABLE && outcome.steps > max_steps)
        outcome = (fewest_outcome){FEWEST_UNDECIDED, 0, lower_bound, outcome.reason};
    assert(outcome.status != FEWEST_UNDECIDED || outcome.reason);
    return outcome;
}

fewest_outcome fewest_solve(fewest_solver *solver, const fewest_board *board, int max_steps,
                            const fewest_budget *budget, fewest_move *moves)
{
    if (!can_search(solver, board))
        return invalid_outcome;
    search_context search = begin_search(solver, budget);
    const fewest_board layout = get_layout(board);
    const fewest_outcome outcome = apply_step_limit(
        board->puzzle->searches->solve(&search, &layout, max_steps, moves), max_steps);
    assert(!moves || !has_solution(outcome) || is_solution(&layout, moves, outcome.steps));
    return outcome;
}

/* Solutions by length, then undecided, too difficult and unsolvable. */
static int get_sort_key(fewest_outcome outcome)
{
    return has_solution(outcome) ? outcome.steps : FEWEST_MAX_MOVES + (int)outcome.status;
}

fewest_hints fewest_hint(fewest_solver *solver, const fewest_board *board, int max_steps,
                         const fewest_budget *budget)
{
    if (!can_search(solver, board))
        return (fewest_hints){.outcome = invalid_outcome};
    search_context search = begin_search(solver, budget);
    const fewest_board layout = get_layout(board);
    fewest_move moves[FEWEST_MAX_OPTIONS];
    fewest_hints hints = {.option_count = board->puzzle->rules->list_moves(&layout, moves)};
    for (int i = 0; i < hints.option_count; i++)
        hints.options[i].move = moves[i];
    board->puzzle->searches->evaluate_options(&search, &layout, max_steps, &hints);

    hints.outcome = apply_step_limit(hints.outcome, max_steps);
    /* A stable insertion sort, so that the puzzle decides the order of equal options. */
    for (int i = 0; i < hints.option_count; i++) {
        const fewest_option option = {hints.options[i].move,
                                      apply_step_limit(hints.options[i].outcome, max_steps)};
        int index = i;
        for (; index > 0 &&
               get_sort_key(option.outcome) < get_sort_key(hints.options[index - 1].outcome);
             index--)
            hints.options[index] = hints.options[index - 1];
        hints.options[index] = option;
    }
    return hints;
}

fewest_plan_result fewest_plan(fewest_solver *solver, const fewest_board *board,
                               const fewest_budget *budget, fewest_move *moves)
{
    if (!can_search(solver, board) || !moves || !board->puzzle->searches->plan)
        return (fewest_plan_result){};
    search_context search = begin_search(solver, budget);
    const fewest_board layout = get_layout(board);
    return board->puzzle->searches->plan(&search, &layout, moves);
}

fewest_stop fewest_prepare(fewest_solver *solver, const fewest_budget *budget)
{
    if (!solver)
        return FEWEST_CANCELLED;
    search_context search = begin_search(solver, budget);
    for (size_t i = 0; fewest_puzzle_at(i) && !search.stop_reason; i++)
        if (fewest_puzzle_at(i)->searches->prepare_tables)
            fewest_puzzle_at(i)->searches->prepare_tables(&search);
    return search.stop_reason;
}
