/* Montana's plan, and whether it is worth playing. */
#pragma once

#include "solver/core/search_context.h"

/* A puzzle_searches member. */
fewest_plan_result plan_montana(search_context *search, const fewest_board *board,
                                fewest_move *moves);
