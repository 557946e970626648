/* Montana's `evaluate_options`: see solver/core/puzzle_searches.h. */
#pragma once

#include "solver/core/puzzle_searches.h"

void evaluate_montana_options(search_context *search, const fewest_board *board, int max_steps,
                              fewest_hints *hints);
