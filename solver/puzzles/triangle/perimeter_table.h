/* The distances of all boards near the goal: the goal's half of a perimeter search. */
#pragma once

#include "solver/puzzles/triangle/packed_board.h"

/* The boards at exactly this distance from the goal form the perimeter. */
constexpr int PERIMETER_DEPTH = 14;
constexpr int OUTSIDE_PERIMETER = -1;
constexpr int PERIMETER_SLOT_BITS = 17;
constexpr int FILTER_WORD_BITS = 13;

/* More than the number of boards inside the perimeter. */
constexpr int PERIMETER_QUEUE_SIZE = 1 << 15;

typedef struct {
    uint64_t slots[1 << PERIMETER_SLOT_BITS]; /* ships, and above them their distance */
    uint64_t filter[1 << FILTER_WORD_BITS];   /* a blocked Bloom filter of the same ships */
} perimeter_table;

/* Fills `table`. `queue` is scratch memory. */
void build_perimeter_table(perimeter_table *table, uint64_t queue[PERIMETER_QUEUE_SIZE]);

/* Writes the first shortest path of `board`, which is `distance` moves from the goal. */
void write_perimeter_path(const perimeter_table *table, packed_board board, int distance,
                          uint8_t *path);

/* The slow path of get_perimeter_distance. */
int probe_perimeter_table(const perimeter_table *table, uint64_t ships);

static inline uint64_t get_filter_bits(uint64_t ships)
{
    const uint64_t hash = hash_ships(ships, FILTER_WORD_BITS + 12);
    return UINT64_C(1) << hash % 64 | UINT64_C(1) << hash / 64 % 64;
}

/* Returns the exact distance from the goal, or OUTSIDE_PERIMETER. */
static inline int get_perimeter_distance(const perimeter_table *table, uint64_t ships)
{
    return ~table->filter[hash_ships(ships, FILTER_WORD_BITS)] & get_filter_bits(ships)
               ? OUTSIDE_PERIMETER
               : probe_perimeter_table(table, ships);
}
