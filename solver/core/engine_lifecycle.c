/* Creating and freeing an engine, with each puzzle's shared tables. */
#include "solver/core/engine.h"
#include "solver/core/puzzle.h"

#include <stdlib.h>

const char *fewest_version(void)
{
    return FEWEST_VERSION;
}

fewest_engine *fewest_engine_new(size_t memory_limit)
{
    fewest_engine *engine = malloc(sizeof *engine);
    if (!engine)
        return nullptr;
    *engine = (fewest_engine){.limit = memory_limit ? memory_limit : (size_t)1 << 30};
    for (size_t i = 0; fewest_puzzle_at(i); i++) {
        const fewest_puzzle *puzzle = fewest_puzzle_at(i);
        if (puzzle->searches->create_tables &&
            !(engine->tables[i] = puzzle->searches->create_tables(engine))) {
            fewest_engine_free(engine);
            return nullptr;
        }
    }
    return engine;
}

void fewest_engine_free(fewest_engine *engine)
{
    for (size_t i = 0; engine && i < FEWEST_MAX_PUZZLES; i++)
        if (engine->tables[i])
            fewest_puzzle_at(i)->searches->free_tables(engine, engine->tables[i]);
    free(engine);
}
