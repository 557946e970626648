/* Reviewing a played game, for any puzzle. */
#include "solver/core/board.h"
#include "solver/core/error.h"
#include "solver/core/puzzle.h"

/* Returns the number of legal moves at the start of `moves`, and records them in `reviewed`. */
static int replay_game(fewest_board board, const fewest_move *moves, int move_count,
                       fewest_reviewed_move *reviewed, fewest_error *error)
{
    for (int i = 0; i < move_count; i++) {
        if (!fewest_play(&board, moves[i], error))
            return i;
        reviewed[i] = (fewest_reviewed_move){.move = moves[i]};
        reviewed[i].move.piece = get_piece(&board, moves[i].to);
    }
    return move_count;
}

static void list_positions(fewest_board board, const fewest_reviewed_move *reviewed, int move_count,
                           game_position *positions)
{
    for (int i = 0; i <= move_count; i++) {
        positions[i] = (game_position){.board = board, .outcome.status = FEWEST_UNDECIDED};
        if (i < move_count)
            apply_move(&board, positions[i].played = reviewed[i].move);
    }
}

/* A move lowers the optimum by at most 1, and cannot make an unsolvable board solvable. */
static void propagate_bounds(game_position *positions, int count, fewest_stop reason)
{
    for (int i = 0; i < count; i++) {
        fewest_outcome *outcome = &positions[i].outcome;
        if (outcome->status != FEWEST_UNDECIDED)
            continue;
        outcome->reason = reason;
        if (i == 0)
            continue;
        const fewest_outcome previous = positions[i - 1].outcome;
        const int bound = previous.status == FEWEST_SOLVED ? previous.steps : previous.lower_bound;
        if (previous.status == FEWEST_UNSOLVABLE)
            *outcome = previous;
        else if (bound - 1 > outcome->lower_bound)
            outcome->lower_bound = bound - 1;
    }
}

static void summarize_game(const game_position *positions, int move_count,
                           fewest_reviewed_move *reviewed, fewest_review_result *result)
{
    result->outcome = positions[0].outcome;
    result->reason = result->outcome.reason;
    for (int i = 0; i < move_count; i++) {
        const fewest_outcome before = positions[i].outcome;
        const fewest_outcome after = reviewed[i].outcome = positions[i + 1].outcome;
        const bool is_played_best =
            has_solution(before) && has_solution(after) && after.steps < before.steps;
        reviewed[i].best = is_played_best ? reviewed[i].move : positions[i].best;
        if (has_solution(before) && after.status == FEWEST_UNSOLVABLE)
            result->first_losing_move = i;
        if (after.reason)
            result->reason = after.reason;
    }
    const fewest_outcome last = positions[move_count].outcome;
    if (result->outcome.status == FEWEST_SOLVED && last.status == FEWEST_SOLVED)
        result->wasted_steps = move_count + last.steps - result->outcome.steps;
}

fewest_review_result fewest_review(fewest_solver *solver, const fewest_board *board,
                                   const fewest_move *moves, int move_count,
                                   const fewest_budget *budget, fewest_reviewed_move *reviewed,
                                   fewest_error *error)
{
    fewest_review_result result = {.outcome.status = FEWEST_UNDECIDED,
                                   .illegal_move = 0,
                                   .first_losing_move = -1,
                                   .wasted_steps = -1};
    if (!solver || !is_valid_board(board) || move_count < 0 || move_count > FEWEST_MAX_MOVES ||
        (move_count > 0 && (!moves || !reviewed))) {
        set_error(error, "fewest_review needs a solver, a valid board and 0 to %d moves",
                  FEWEST_MAX_MOVES);
        return result;
    }
    const fewest_board layout = get_layout(board);
    result.illegal_move = replay_game(layout, moves, move_count, reviewed, error);
    if (result.illegal_move < move_count)
        return result;
    result.illegal_move = -1;

    const size_t size = (size_t)(move_count + 1) * sizeof(game_position);
    game_position *positions = fewest_alloc(solver->engine, size);
    if (!positions) {
        result.reason = result.outcome.reason = FEWEST_MEMORY;
        for (int i = 0; i < move_count; i++)
            reviewed[i].outcome = result.outcome;
        return result;
    }
    search_context search = begin_search(solver, budget);
    list_positions(layout, reviewed, move_count, positions);
    board->puzzle->searches->evaluate_game(&search, positions, move_count + 1);
    propagate_bounds(positions, move_count + 1, search.stop_reason);
    summarize_game(positions, move_count, reviewed, &result);
    fewest_free(solver->engine, positions, size);
    return result;
}
