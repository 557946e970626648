/* The positions that a layered search has kept most recently, with their costs.
 *
 * If each order of a position has been reached at no higher cost, an earlier line can replace its
 * line. An entry holds a whole key, and losing one only repeats work. A bucket has two entries, or
 * the two positions of a short cycle could evict each other for ever. */
#pragma once

#include "solver/puzzles/free_suit/position.h"

typedef struct {
    anchor_planes anchors;
    order_costs inverted_costs; /* so that zeroed memory is UNREACHABLE */
    int64_t depth;              /* of the last visit */
} table_entry;

typedef struct {
    table_entry entries[2];
} table_bucket;

typedef struct {
    scratch_block *block;
    int bits; /* of a bucket's index; 0 before the first grow_table */
} transposition_table;

/* Replaces `table` by a larger, empty one if it has fewer than `entry_count` entries and is not at
 * its limit. Returns false after stopping the search. */
static inline bool grow_table(search_context *search, transposition_table *table,
                              size_t entry_count)
{
    constexpr int min_bits = 7;
    constexpr int max_bits = 21;
    int bits = table->bits ? table->bits : min_bits;
    while (bits < max_bits && entry_count > (size_t)2 << bits)
        bits++;
    if (bits == table->bits)
        return true;
    table->bits = bits;
    return reserve_zeroed_scratch(search, table->block, sizeof(table_bucket) << bits);
}

ALWAYS_INLINE table_bucket *prefetch_bucket(const transposition_table *table, const position *state)
{
    uint64_t hash = 0;
#pragma GCC unroll 4
    for (int plane = 0; plane < ANCHOR_BITS; plane++)
        hash = ((hash ^ hash >> 29) + state->anchors[plane]) * 0x9e3779b97f4a7c15;
    table_bucket *bucket = (table_bucket *)table->block->memory + (hash >> (64 - table->bits));
    __builtin_prefetch(&bucket->entries[0]);
    __builtin_prefetch(&bucket->entries[1]);
    return bucket;
}

ALWAYS_INLINE bool has_same_key(const table_entry *entry, const position *state)
{
    const anchor_planes differences = entry->anchors ^ state->anchors;
    return merge_planes(&differences) == 0;
}

/* Returns whether `state`, whose costs are its swaps plus `base_cost`, improves on what `bucket`
 * knew of some order. */
ALWAYS_INLINE bool record_position(table_bucket *restrict bucket, const position *restrict state,
                                   int depth, uint8_t base_cost)
{
    const bool is_first = has_same_key(&bucket->entries[0], state);
    const bool is_second = has_same_key(&bucket->entries[1], state);
    const bool is_second_older = bucket->entries[1].depth < bucket->entries[0].depth;
    table_entry *entry = &bucket->entries[(!is_first) & (is_second | is_second_older)];
    const uint8_t known_mask = (is_first | is_second) ? UINT8_MAX : 0;
    entry->anchors = state->anchors;
    entry->depth = depth;
    uint8_t improvements = 0;
    for (int order = 0; order < ORDER_COUNT; order++) {
        const uint8_t known = entry->inverted_costs.by_order[order] & known_mask;
        const uint8_t reached = (uint8_t)~add_costs(base_cost, state->swaps.by_order[order]);
        const uint8_t best = reached > known ? reached : known;
        entry->inverted_costs.by_order[order] = best;
        improvements |= best ^ known;
    }
    return improvements != 0;
}
