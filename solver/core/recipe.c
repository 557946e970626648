/* Validating and normalizing recipes, and deriving their seeds from text. */
#include "solver/core/recipe.h"
#include "solver/core/error.h"
#include "solver/core/puzzle.h"

#include <string.h>

/* The largest integer that every JSON parser reads exactly. */
constexpr uint64_t MAX_SEED = (UINT64_C(1) << 53) - 1;

static bool parse_decimal_seed(const char *text, size_t length, uint64_t *seed)
{
    *seed = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] < '0' || text[i] > '9')
            return false;
        *seed = (*seed * 10) + (uint64_t)(text[i] - '0');
        if (*seed > MAX_SEED)
            return false;
    }
    return length > 0;
}

uint64_t fewest_derive_seed(const char *text, size_t length)
{
    if (!text)
        length = 0;
    uint64_t seed;
    if (parse_decimal_seed(text, length, &seed))
        return seed;
    seed = create_random_stream(0, length).state;
    for (size_t i = 0; i < length; i++)
        seed = create_random_stream(seed, (uint8_t)text[i]).state;
    return seed & MAX_SEED;
}

/* A puzzle of one size ignores `ranks`. */
static bool is_valid_rank_count(const fewest_puzzle *puzzle, int ranks)
{
    const fewest_facts *facts = &puzzle->facts;
    return !ranks || !facts->max_ranks || (ranks >= facts->min_ranks && ranks <= facts->max_ranks);
}

int fewest_most_steps(const fewest_puzzle *puzzle, int ranks)
{
    if (!puzzle || !is_valid_rank_count(puzzle, ranks))
        return -1;
    const fewest_recipe recipe = {.puzzle = puzzle, .ranks = resolve_ranks(puzzle, ranks)};
    return get_optimum_distribution(&recipe).practical_maximum;
}

fewest_recipe normalize_recipe(const fewest_recipe *recipe)
{
    const fewest_puzzle *puzzle = recipe->puzzle;
    fewest_recipe normalized = *recipe;
    for (size_t i = 0; i < puzzle->parameter_count && !normalized.ranks; i++)
        if (strcmp(puzzle->parameters[i].name, "ranks") == 0)
            normalized.ranks = recipe->parameters.values[i];
    normalized.ranks = resolve_ranks(puzzle, normalized.ranks);
    if (!recipe->has_range && recipe->steps != FEWEST_ANY_STEPS) {
        normalized.has_range = true;
        normalized.min_steps = normalized.max_steps = recipe->steps;
    }
    return normalized;
}

optimum_distribution get_optimum_distribution(const fewest_recipe *recipe)
{
    const puzzle_generator *generator = recipe->puzzle->generator;
    if (generator->get_distribution)
        return generator->get_distribution(recipe->ranks);
    const int max_steps = generator->get_max_steps(recipe->ranks);
    return (optimum_distribution){.usual_maximum = max_steps, .practical_maximum = max_steps};
}

bool check_board_shape(const fewest_recipe *recipe, const char **field, fewest_error *error)
{
    *field = "puzzle";
    if (!recipe || !recipe->puzzle)
        return set_error(error, "recipe and its puzzle must not be NULL");
    const fewest_puzzle *puzzle = recipe->puzzle;
    *field = "ranks";
    if (!is_valid_rank_count(puzzle, recipe->ranks))
        return set_error(error, "ranks must be from %d to %d, not %d", puzzle->facts.min_ranks,
                         puzzle->facts.max_ranks, recipe->ranks);
    for (size_t i = 0; i < puzzle->parameter_count; i++) {
        const int value = recipe->parameters.values[i];
        fewest_parameters ignored;
        *field = puzzle->parameters[i].name;
        if (value && !fewest_set_parameter(puzzle, &ignored, *field, value, error))
            return false;
    }
    return true;
}

/* `is_exact` if `steps` gave the normalized `recipe` its range. Only the minimum can be out of
 * reach, as any board can be shortened. */
static bool check_range(const fewest_recipe *recipe, bool is_exact, const char **field,
                        fewest_error *error)
{
    *field = "status";
    if (recipe->status != FEWEST_GENERATE_SOLVABLE)
        return set_error(error,
                         "status must be solvable when steps, min_steps or max_steps is set");
    *field = is_exact ? "steps" : "min_steps";
    const optimum_distribution optima = get_optimum_distribution(recipe);
    const int limit =
        is_exact || !optima.range_maximum ? optima.practical_maximum : optima.range_maximum;
    if (recipe->min_steps < 0 || recipe->min_steps > limit)
        return set_error(
            error,
            "%s must be from 0 to %d for this puzzle and size, not %d; the usual range is %d to %d",
            *field, limit, recipe->min_steps, optima.usual_minimum, optima.usual_maximum);
    *field = "max_steps";
    return recipe->max_steps >= recipe->min_steps ||
           set_error(error, "max_steps must be at least min_steps=%d, not %d", recipe->min_steps,
                     recipe->max_steps);
}

bool fewest_check_recipe(const fewest_recipe *recipe, const char **field, fewest_error *error)
{
    const char *ignored_field;
    if (!field)
        field = &ignored_field;
    if (!check_board_shape(recipe, field, error))
        return false;
    *field = "status";
    if ((unsigned)recipe->status > FEWEST_GENERATE_ANY)
        return set_error(error, "status must be solvable, unsolvable or any");

    const fewest_recipe normalized = normalize_recipe(recipe);
    if (normalized.has_range && !check_range(&normalized, !recipe->has_range, field, error))
        return false;
    const puzzle_generator *generator = recipe->puzzle->generator;
    if (generator->check_recipe && !generator->check_recipe(&normalized, field, error))
        return false;
    *field = nullptr;
    return true;
}
