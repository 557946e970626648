/* The list of puzzles. */
#include "solver/core/puzzle.h"

#include <string.h>

extern const fewest_puzzle triangle_puzzle, cards_puzzle, montana_puzzle;

static const fewest_puzzle *const puzzles[FEWEST_MAX_PUZZLES] = {&triangle_puzzle, &cards_puzzle,
                                                                 &montana_puzzle};

const fewest_puzzle *fewest_puzzle_at(size_t index)
{
    return index < FEWEST_MAX_PUZZLES ? puzzles[index] : nullptr;
}

const fewest_puzzle *fewest_puzzle_named(const char *name)
{
    for (size_t i = 0; name && fewest_puzzle_at(i); i++)
        if (strcmp(puzzles[i]->facts.name, name) == 0)
            return puzzles[i];
    return nullptr;
}

const fewest_facts *fewest_puzzle_facts(const fewest_puzzle *puzzle)
{
    return puzzle ? &puzzle->facts : nullptr;
}
