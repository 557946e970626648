/* The line that places the most cards before a redeal, for both card games. */
#pragma once

#include "solver/puzzles/free_suit/suit_order.h"

/* As fewest_plan, for a `board` that is laid out. `rule` is the game's, and not SWAPS_COUNTED. */
fewest_plan_result find_plan(search_context *search, const fewest_board *board, swap_rule rule,
                             fewest_move *moves);

/* find_plan for `cards`. */
fewest_plan_result plan_cards(search_context *search, const fewest_board *layout,
                              fewest_move *moves);
