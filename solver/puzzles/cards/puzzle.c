/* The descriptor of `cards`. */
#include "solver/puzzles/cards/rules.h"
#include "solver/puzzles/deck/card.h"

extern const puzzle_notation cards_notation;
extern const puzzle_rules cards_rules;
extern const puzzle_searches cards_searches;
extern const puzzle_generator cards_generator;

enum { DEFAULT_RANKS = 7 };

static const char *const ace_orders[] = {[ACES_BY_SUIT] = "suit", [ACES_AS_DEALT] = "dealt"};

static const fewest_parameter parameters[] = {
    [CARDS_RANKS] = {"ranks", "cards in a suit", FEWEST_INTEGER_PARAMETER, FEWEST_SIZE_SCOPE,
                     MIN_RANKS, MAX_RANKS, DEFAULT_RANKS},
    [CARDS_ACE_ORDER] = {"ace_order", "the order in which a deal's aces go to column 0",
                         FEWEST_CHOICE_PARAMETER, FEWEST_RULES_SCOPE, ACES_BY_SUIT, ACES_AS_DEALT,
                         ACES_BY_SUIT, ace_orders},
};

const fewest_puzzle cards_puzzle = {
    .facts = {.name = "cards",
              .piece = "card",
              .example = "26 31 13 44 21 24 42/17 45 23 25 41 36 11/"
                         "46 34 14 12 37 32 47/16 43 27 35 22 33 15",
              .unsolvable_answer = "-1",
              .default_max_steps = FEWEST_NO_LIMIT,
              .min_ranks = MIN_RANKS,
              .default_ranks = DEFAULT_RANKS,
              .max_ranks = MAX_RANKS,
              .has_names = true,
              .has_layout = true,
              .has_redeal = true},
    .parameters = parameters,
    .parameter_count = sizeof parameters / sizeof *parameters,
    .notation = &cards_notation,
    .rules = &cards_rules,
    .searches = &cards_searches,
    .generator = &cards_generator,
};
