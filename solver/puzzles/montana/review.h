/* Montana's `evaluate_game`: see solver/core/puzzle_searches.h. */
#pragma once

#include "solver/core/puzzle_searches.h"

void evaluate_montana_game(search_context *search, game_position *positions, int count);
