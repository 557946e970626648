/* Recipes in the one form that the generator reads. */
#pragma once

#include "solver/core/puzzle_generator.h"

/* Returns a copy of the valid `recipe` in the form that puzzle_generator.h describes. */
fewest_recipe normalize_recipe(const fewest_recipe *recipe);

/* Returns whether `recipe` has a puzzle, and a size and parameters that the puzzle accepts. Sets
 * `*field`, which is not nullptr, and `error` as fewest_check_recipe does. */
bool check_board_shape(const fewest_recipe *recipe, const char **field, fewest_error *error);

/* `recipe` is normalized. */
optimum_distribution get_optimum_distribution(const fewest_recipe *recipe);
