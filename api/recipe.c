/* The fewest_recipe that generate's fields describe. */
#include "api/recipe.h"

fewest_recipe make_recipe(const field_set *fields, uint64_t index)
{
    return (fewest_recipe){
        .puzzle = fields->puzzle,
        .steps = (int)get_field_value(fields, FIELD_STEPS),
        .seed = (uint64_t)get_field_value(fields, FIELD_SEED),
        .index = (uint64_t)get_field_value(fields, FIELD_START) + index,
        .parameters = fields->parameters,
        .status = (fewest_status_filter)get_field_value(fields, FIELD_STATUS),
        .has_range = has_field_value(fields, FIELD_MIN_OPTIMUM) ||
                     get_field_value(fields, FIELD_MAX_OPTIMUM) != FEWEST_NO_LIMIT,
        .min_steps = (int)get_field_value(fields, FIELD_MIN_OPTIMUM),
        .max_steps = (int)get_field_value(fields, FIELD_MAX_OPTIMUM),
    };
}

bool has_step_range(const field_set *fields)
{
    const fewest_recipe recipe = make_recipe(fields, 0);
    return recipe.has_range || recipe.steps != FEWEST_ANY_STEPS;
}

bool check_recipe_fields(const field_set *fields, problem *error)
{
    const fewest_recipe recipe = make_recipe(fields, 0);
    const char *name = "steps";
    fewest_error cause;
    if (recipe.has_range && recipe.steps != FEWEST_ANY_STEPS)
        set_problem(error, HTTP_UNPROCESSABLE,
                    "steps cannot be combined with min_steps or max_steps");
    else if (fewest_check_recipe(&recipe, &name, &cause))
        return true;
    else
        set_input_problem(error, &cause);
    return prepend_pointer_name(error, name);
}
