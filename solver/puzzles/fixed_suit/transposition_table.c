/* Sizing a transposition table. */
#include "solver/puzzles/fixed_suit/transposition_table.h"

constexpr int MIN_INDEX_BITS = 9;
constexpr int MAX_INDEX_BITS = 22;
constexpr size_t SLOTS_PER_OPEN_LAYOUT = 4;

/* In a random deal about 1 layout in 20 is a tie. In some deals ties multiply exponentially. */
constexpr size_t LAYOUTS_PER_TOLERATED_TIE = 8;

bool resize_table(search_context *search, transposition_table *table, size_t open_count,
                  size_t closed_count)
{
    int bits = table->index_bits ? table->index_bits : MIN_INDEX_BITS;
    while (bits < MAX_INDEX_BITS && open_count * SLOTS_PER_OPEN_LAYOUT > (size_t)1 << bits)
        bits++;
    const bool resolves_ties =
        table->slot_nodes || table->tie_count * LAYOUTS_PER_TOLERATED_TIE > closed_count;
    if (bits == table->index_bits && resolves_ties == (table->slot_nodes != nullptr))
        return true;
    table->index_bits = bits;
    const size_t slots_size = sizeof(table_slot) << bits;
    const size_t nodes_size = resolves_ties ? sizeof(uint32_t) << bits : 0;
    if (!reserve_zeroed_scratch(search, table->block, slots_size + nodes_size))
        return false;
    if (resolves_ties)
        table->slot_nodes = (void *)((char *)table->block->memory + slots_size);
    return true;
}
