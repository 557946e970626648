/* A direct-mapped table of the layouts met, and of the length of the path to each.
 *
 * A path is no prefix of the canonical solution if another to the same layout is shorter, or is as
 * long and earlier. Comparing two paths of equal length, a tie, costs many cache misses, so it is
 * done only once ties are frequent. */
#pragma once

#include "solver/core/cpu.h"
#include "solver/core/search_context.h"
#include "solver/puzzles/fixed_suit/packed_layout.h"

/* A whole key. The unused top bits of the second word hold the estimate, less a base. */
typedef struct {
    uint64_t words[2];
} table_slot;

/* Starts as all zero but for `block` and `base_estimate`. */
typedef struct {
    scratch_block *block;
    int base_estimate;
    int index_bits;
    size_t tie_count;
    uint32_t *slot_nodes; /* the node in each slot, once ties are resolved; else nullptr */
} transposition_table;

/* How a path compares with the one that its slot held. */
typedef struct {
    size_t is_longer, is_tie;
} path_comparison;

/* Adapts `table` to a search that has `open_count` layouts in its queue and has expanded
 * `closed_count`. That may empty it. Returns false if the search is stopped. */
[[nodiscard]] bool resize_table(search_context *search, transposition_table *table,
                                size_t open_count, size_t closed_count);

ALWAYS_INLINE size_t get_slot_index(const packed_layout *layout, int index_bits, int stride)
{
    const uint64_t hash =
        (layout->placement[KEY_WORDS] * 0x9e3779b97f4a7c15) +
        (stride == NARROW_STRIDE ? 0 : layout->placement[KEY_WORDS + 1] * 0xc2b2ae3d27d4eb4f);
    return hash >> (64 - index_bits);
}

/* Stores `layout` in its `slot`. A replaced key only lets a duplicate through. Estimates that do
 * not fit the slot all get its largest value, where they count as ties. */
ALWAYS_INLINE path_comparison record_layout(table_slot *slot, const packed_layout *layout,
                                            int base_estimate)
{
    constexpr int ESTIMATE_BITS = 7;
    constexpr uint64_t MAX_EXCESS = (1 << ESTIMATE_BITS) - 1;
    static_assert(2 * (WIDE_STRIDE + MAX_RANKS - 1) < 64 - ESTIMATE_BITS);
    const uint64_t excess = (uint64_t)(layout->node.estimate - base_estimate);
    const uint64_t tag = (excess < MAX_EXCESS ? excess : MAX_EXCESS) << (64 - ESTIMATE_BITS);
    const table_slot entry = {
        {layout->placement[KEY_WORDS], layout->placement[KEY_WORDS + 1] | tag}};
    const table_slot previous = *slot;
    *slot = entry;
    const size_t is_same_key = ((previous.words[0] ^ entry.words[0]) |
                                (previous.words[1] ^ entry.words[1]) << ESTIMATE_BITS) == 0;
    return (path_comparison){is_same_key & (size_t)(entry.words[1] > previous.words[1]),
                             is_same_key & (size_t)(entry.words[1] == previous.words[1])};
}

/* For a table with slot_nodes, after record_layout put `node` in `slot`. Returns whether it lost a
 * tie, and so is a duplicate. */
static inline bool resolve_tie(transposition_table *table, const table_slot *slot, bool is_tie,
                               const search_node *nodes, uint32_t node)
{
    uint32_t *slot_node = &table->slot_nodes[slot - (const table_slot *)table->block->memory];
    if (is_tie && is_better_path(nodes, *slot_node, node))
        return true;
    *slot_node = node;
    return false;
}
