/* Montana with each suit's row chosen beforehand, which is `cards` under an order of the aces. */
#pragma once

#include "solver/core/search_context.h"

/* Returns the length of a win under the first order that has one, or FEWEST_NO_LIMIT. With
 * `lock_twos`, only orders that agree with the twos in column 0 count. An order is given up after
 * `max_states`, unless that is 0. */
int find_fixed_suit_win(search_context *search, const fewest_board *board, bool lock_twos,
                        uint64_t max_states, fewest_move *moves);

/* Solves `board` under lock_twos. If a solution has at most `max_steps` moves, writes the shortest
 * found to `*steps` and `moves`. Returns a lower bound: FEWEST_NO_LIMIT if there is no solution,
 * and 0 if the search was stopped. */
int find_shortest_locked_win(search_context *search, const fewest_board *board, int max_steps,
                             int *steps, fewest_move *moves);
