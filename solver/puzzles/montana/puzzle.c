/* The descriptor of Montana. */
#include "solver/puzzles/deck/card.h"
#include "solver/puzzles/montana/rules.h"

extern const puzzle_notation montana_notation;
extern const puzzle_rules montana_rules;
extern const puzzle_searches montana_searches;
extern const puzzle_generator montana_generator;

static const fewest_parameter parameters[] = {
    [MONTANA_RANKS] = {"ranks", "cards in a suit, the ace included", FEWEST_INTEGER_PARAMETER,
                       FEWEST_SIZE_SCOPE, MIN_RANKS, MAX_RANKS, MAX_RANKS},
    [MONTANA_LOCK_TWOS] = {"lock_twos", "a two in column 0 never moves again",
                           FEWEST_BOOLEAN_PARAMETER, FEWEST_RULES_SCOPE, 0, 1, 0},
    [MONTANA_OPTIMAL] = {"optimal", "search until the solution is proven shortest",
                         FEWEST_BOOLEAN_PARAMETER, FEWEST_SEARCH_SCOPE, 0, 1, 0},
};

const fewest_puzzle montana_puzzle = {
    .facts = {.name = "montana",
              .piece = "card",
              .example = "- 3D 2S/- 3S -/- 3C 2H/3H 2C 2D",
              .unsolvable_answer = "-1",
              .default_max_steps = FEWEST_NO_LIMIT,
              .min_ranks = MIN_RANKS,
              .default_ranks = MAX_RANKS,
              .max_ranks = MAX_RANKS,
              .has_names = true,
              .has_redeal = true},
    .parameters = parameters,
    .parameter_count = sizeof parameters / sizeof *parameters,
    .notation = &montana_notation,
    .rules = &montana_rules,
    .searches = &montana_searches,
    .generator = &montana_generator,
};
