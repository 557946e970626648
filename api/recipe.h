/* The fewest_recipe that generate's fields describe. */
#pragma once

#include "api/fields.h"
#include "api/problem.h"

/* Returns the recipe of board `index`, counted from `start`. */
fewest_recipe make_recipe(const field_set *fields, uint64_t index);

/* Returns whether `fields` restrict the optimum, by steps, min_steps or max_steps. */
bool has_step_range(const field_set *fields);

/* Returns whether `fields` give a valid recipe. If not, `error` is a 422 that points to a field. */
bool check_recipe_fields(const field_set *fields, problem *error);
