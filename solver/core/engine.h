/* The engine: one memory budget, and each puzzle's shared tables. */
#pragma once

#include "solver/fewest.h"

#include <stdatomic.h>

struct fewest_engine {
    void *tables[FEWEST_MAX_PUZZLES];
    size_t limit;
    atomic_size_t used;
};

/* Returns `size` zeroed bytes for a search or a table, or nullptr; free them with fewest_free.
 * A small part of the budget is withheld, so that searches cannot starve fewest_alloc. */
[[nodiscard]] void *allocate_search_memory(fewest_engine *engine, size_t size);

/* Enlarges `block`, which is nullptr if `old_size` is 0, to `new_size`; the new bytes are zero.
 * Returns its new address, or nullptr with `block` intact. */
[[nodiscard]] void *grow_search_memory(fewest_engine *engine, void *block, size_t old_size,
                                       size_t new_size);

/* Returns what the puzzle's create_tables returned. */
void *get_puzzle_tables(const fewest_engine *engine, const fewest_puzzle *puzzle);
