/* The part of the triangle's searches that its generator uses. */
#pragma once

#include "solver/core/search_context.h"

/* The triangle's `solve`; see puzzle_searches. */
fewest_outcome solve_triangle(search_context *search, const fewest_board *board, int max_steps,
                              fewest_move *moves);
