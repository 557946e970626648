/* A puzzle's descriptor. Code outside the puzzle's directory reaches it only through this. */
#pragma once

#include "solver/core/puzzle_generator.h"
#include "solver/core/puzzle_rules.h"
#include "solver/core/puzzle_searches.h"

typedef struct puzzle_notation puzzle_notation; /* solver/notation/puzzle_notation.h */

struct fewest_puzzle {
    fewest_facts facts;
    const fewest_parameter *parameters; /* fewest_parameters.values has the same indices */
    size_t parameter_count;
    const puzzle_notation *notation;
    const puzzle_rules *rules;
    const puzzle_searches *searches;
    const puzzle_generator *generator;
};

/* Returns `ranks`, or the puzzle's default if it is 0. */
static inline int resolve_ranks(const fewest_puzzle *puzzle, int ranks)
{
    return ranks ? ranks : puzzle->facts.default_ranks;
}
