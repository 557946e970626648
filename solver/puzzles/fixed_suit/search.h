/* The shortest solution of a card layout whose suits are fixed to rows by the aces in column 0. */
#pragma once

#include "solver/core/search_context.h"

/* Searches `layout`, which is 4 x (ranks + 1) cells; only `cells` and `cell_count` are read. Uses
 * scratch blocks 0 to 3. `moves`, unless nullptr, gets the solution.
 *
 * If `max_steps` is below FEWEST_NO_LIMIT and no solution is that short, the outcome is unsolvable
 * where that is proven, or else undecided with no reason and a lower_bound above `max_steps`. */
fewest_outcome search_fixed_suit(search_context *search, const fewest_board *layout, int max_steps,
                                 fewest_move *moves);

/* As search_fixed_suit, for a caller that knows that no solution of at most `max_steps` moves
 * begins with the legal move `excluded`. It skips the solutions in which `excluded` commutes to the
 * front, so "unsolvable" means only that there is no other. */
fewest_outcome search_alternatives(search_context *search, const fewest_board *layout,
                                   fewest_move excluded, int max_steps, fewest_move *moves);

/* As search_fixed_suit with no limit, but by weighted A*, which ends at its first solution. That is
 * FEWEST_SOLVABLE, and on average about 2% longer than the shortest. A layout always gets the same
 * moves. The outcome has no lower bound. */
fewest_outcome search_any_solution(search_context *search, const fewest_board *layout,
                                   fewest_move *moves);
