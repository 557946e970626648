/* A pattern database: the exact distances of an abstract puzzle whose ships fall into three
 * classes. Any real solution also solves the abstract puzzle, so each distance is a lower bound.
 *
 * One entry holds the distances of all 19 boards with the same arrangement. Adjacent boards differ
 * by exactly one, so it needs the distance at the root, and for each slot one bit that is set if
 * the distance with the flagship there exceeds that at its parent. */
#pragma once

#include "solver/puzzles/triangle/spanning_tree.h"

#include <stddef.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

constexpr int ENTRY_SIZE = 3;
constexpr int SHIP_TYPE_COUNT = 6;

/* The slots of the ROW_CLASS select a row of the table. Among the other slots, those of the
 * COLUMN_CLASS select a column. */
typedef enum : uint8_t { OTHER_CLASS, ROW_CLASS, COLUMN_CLASS } ship_class;

typedef struct {
    ship_class classes[SHIP_TYPE_COUNT]; /* by type; the flagship's is unused */
} abstraction;

/* Ranks the subsets of one size, of up to SLOT_COUNT elements, in increasing order of bit mask. */
constexpr int HALF_BITS = SLOT_COUNT / 2;
typedef struct {
    uint16_t low[1 << HALF_BITS], high[1 << HALF_BITS];
} subset_ranking;

/* What three adjacent slots contribute to the subsets that are ranked. */
typedef struct {
    alignas(4) uint8_t row_bits;
    uint8_t column_bits, column_width;
} slot_triple;

/* A row is a subset of `row_size` slots, and a column one of `column_size` of the `column_width`
 * other slots. */
typedef struct {
    int row_size, row_count;
    int column_width, column_size, column_count;
} pattern_shape;

typedef struct {
    pattern_shape shape;
    slot_triple triples[1 << 3 * SHIP_BITS];
    subset_ranking rows, columns;
} pattern_index;

typedef struct {
    pattern_index index;
    uint8_t entries[];
} pattern_database;

pattern_shape get_pattern_shape(abstraction pattern);

/* Fills `index` for `pattern`. */
void build_pattern_index(pattern_index *index, abstraction pattern);

/* Returns the size in bytes of the pattern_database for `pattern`, with its entries. */
size_t get_database_size(abstraction pattern);

/* Returns the distance in `entry` for the flagship at `cell`. */
int get_entry_distance(uint32_t entry, int cell);

static inline unsigned rank_subset(const subset_ranking *ranking, uint32_t subset)
{
    return ranking->high[subset >> HALF_BITS] + ranking->low[subset % (1 << HALF_BITS)];
}

/* Returns row * column_count + column for `arrangement`. */
static inline size_t rank_arrangement(const pattern_index *index, uint64_t arrangement)
{
    uint32_t row_subset = 0;
    uint32_t column_subset = 0;
#pragma GCC unroll 6
    for (int slot = SLOT_COUNT - 3; slot >= 0; slot -= 3) {
        const slot_triple *triple = &index->triples[arrangement >> SHIP_BITS * slot & 0777];
        row_subset = row_subset * 8 + triple->row_bits;
        column_subset = column_subset << triple->column_width | triple->column_bits;
    }
    return rank_subset(&index->rows, row_subset) * (size_t)index->shape.column_count +
           rank_subset(&index->columns, column_subset);
}

static inline const uint8_t *locate_entry(const pattern_database *database, uint64_t arrangement)
{
    return &database->entries[ENTRY_SIZE * rank_arrangement(&database->index, arrangement)];
}

/* An entry has a bit for each slot, and above them half the distance at the root, which is even. */
static inline uint32_t load_entry(const uint8_t *bytes)
{
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16;
}

static inline int get_root_distance(uint32_t entry)
{
    return 2 * (int)(entry >> SLOT_COUNT);
}

/* Each element of `flags` is 0 or -1. */
static inline exit_set pack_exit_flags(exit_distances flags)
{
#ifdef __SSE2__
    return (exit_set)_mm_movemask_epi8((__m128i)flags);
#else
    exit_set exits = 0;
    for (int i = 0; i < MAX_EXITS; i++)
        exits |= (exit_set)(flags[i] & 1 << i);
    return exits;
#endif
}

/* Returns the exits through which a solution of `max_steps` moves may leave the arrangement of
 * `entry`, with the flagship at `cell`: the tree path to such an exit, plus the distance there, is
 * at most `max_steps`. */
static inline exit_set find_feasible_exits(const spanning_tree *tree, uint32_t entry, int cell,
                                           int max_steps)
{
    exit_distances distances = tree->path_offsets[cell];
#pragma GCC unroll 3
    for (int group = 0; group < SLOT_GROUP_COUNT; group++)
        distances += tree->ancestor_counts[group][(entry >> SLOTS_PER_GROUP * group) %
                                                  (1 << SLOTS_PER_GROUP)];
    return pack_exit_flags(distances <= (int8_t)(max_steps - get_root_distance(entry)));
}
