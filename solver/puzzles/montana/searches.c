/* Montana's table of searches. */
#include "solver/puzzles/montana/hint.h"
#include "solver/puzzles/montana/plan.h"
#include "solver/puzzles/montana/portfolio.h"
#include "solver/puzzles/montana/review.h"

static fewest_outcome solve_board(search_context *search, const fewest_board *board, int max_steps,
                                  fewest_move *moves)
{
    fewest_move unused_moves[FEWEST_MAX_MOVES];
    return run_portfolio(search, board, make_step_query(board, max_steps),
                         moves ? moves : unused_moves);
}

const puzzle_searches montana_searches = {
    .solve = solve_board,
    .evaluate_options = evaluate_montana_options,
    .evaluate_game = evaluate_montana_game,
    .plan = plan_montana,
};
