/* The descriptor of the triangle. */
#include "solver/core/puzzle.h"

extern const puzzle_notation triangle_notation;
extern const puzzle_rules triangle_rules;
extern const puzzle_searches triangle_searches;
extern const puzzle_generator triangle_generator;

const fewest_puzzle triangle_puzzle = {
    .facts = {.name = "triangle",
              .piece = "ship",
              .example = "1/2 0/2 1 2/3 3 3 3/4 4 4 4 4/5 5 5 5 5 5",
              .unsolvable_answer = "too difficult",
              .default_max_steps = 20},
    .notation = &triangle_notation,
    .rules = &triangle_rules,
    .searches = &triangle_searches,
    .generator = &triangle_generator,
};
