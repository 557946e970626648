/* Solutions, hints and reviews for `cards`. Every search runs to the end, whatever max_steps is, so
 * that a deal with no solution is always reported as unsolvable. */
#include "solver/core/board.h"
#include "solver/core/puzzle_searches.h"
#include "solver/puzzles/fixed_suit/search.h"
#include "solver/puzzles/free_suit/plan.h"

#include <stdlib.h>

/* A layout's outcome, with a shortest solution if it is solved. */
typedef struct {
    fewest_outcome outcome;
    fewest_move moves[FEWEST_MAX_MOVES];
} evaluation;

static fewest_outcome solve_layout(search_context *search, const fewest_board *layout,
                                   [[maybe_unused]] int max_steps, fewest_move *moves)
{
    return search_fixed_suit(search, layout, FEWEST_NO_LIMIT, moves);
}

/* Returns whether the legal move of `card` commutes to the front of the solution. It does if
 * neither neighbour of `card` in its suit moves earlier. */
static bool can_begin_solution(const evaluation *solved, uint8_t card)
{
    for (int i = 0; i < solved->outcome.steps; i++)
        if (abs(solved->moves[i].piece - card) <= 1)
            return solved->moves[i].piece == card;
    return false;
}

static fewest_outcome evaluate_move(search_context *search, const fewest_board *layout,
                                    const evaluation *parent, fewest_move move)
{
    const fewest_outcome outcome = parent->outcome;
    if (outcome.status == FEWEST_UNSOLVABLE)
        return outcome;
    if (outcome.status == FEWEST_UNDECIDED)
        return make_undecided_outcome(search, outcome.lower_bound - 1);
    if (can_begin_solution(parent, move.piece))
        return make_solved_outcome(outcome.steps - 1);
    fewest_board child = *layout;
    apply_move(&child, move);
    return search_fixed_suit(search, &child, FEWEST_NO_LIMIT, nullptr);
}

static void evaluate_options(search_context *search, const fewest_board *layout, int max_steps,
                             fewest_hints *hints)
{
    evaluation parent;
    hints->outcome = parent.outcome = solve_layout(search, layout, max_steps, parent.moves);
    for (int i = 0; i < hints->option_count; i++)
        hints->options[i].outcome = evaluate_move(search, layout, &parent, hints->options[i].move);
}

/* Evaluates `position`, given the outcome of the position after its played move. Only a strictly
 * better solution is searched for, and none of those can begin with that move. */
static fewest_outcome evaluate_position(search_context *search, game_position *position,
                                        fewest_outcome next, fewest_move *moves)
{
    const bool is_next_solved = next.status == FEWEST_SOLVED;
    const fewest_outcome alternative =
        search_alternatives(search, &position->board, position->played,
                            is_next_solved ? next.steps : FEWEST_NO_LIMIT, moves);
    if (!is_next_solved || alternative.status == FEWEST_SOLVED || alternative.reason)
        return alternative;
    moves[0] = position->played;
    return make_solved_outcome(next.steps + 1);
}

/* From the last position backwards. Each search leaves out what follows the played move, which the
 * previous ones covered, so together they expand about the layouts of one search from the start. */
static void evaluate_game(search_context *search, game_position *positions, int count)
{
    fewest_move moves[FEWEST_MAX_MOVES];
    for (int i = count - 1; i >= 0; i--) {
        game_position *position = &positions[i];
        /* Once the search is stopped, search_fixed_suit returns a lower bound at once. */
        position->outcome =
            i == count - 1 || search->stop_reason
                ? search_fixed_suit(search, &position->board, FEWEST_NO_LIMIT, moves)
                : evaluate_position(search, position, positions[i + 1].outcome, moves);
        if (position->outcome.status == FEWEST_SOLVED && position->outcome.steps > 0)
            position->best = moves[0];
    }
}

const puzzle_searches cards_searches = {
    .solve = solve_layout,
    .evaluate_options = evaluate_options,
    .evaluate_game = evaluate_game,
    .plan = plan_cards,
};
