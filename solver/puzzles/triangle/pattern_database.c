/* The dimensions and the index of a pattern database. */
#include "solver/puzzles/triangle/pattern_database.h"

static int count_subsets(int element_count, int size)
{
    int count = size >= 0;
    for (int i = 0; i < size; i++)
        count = count * (element_count - i) / (i + 1);
    return count;
}

pattern_shape get_pattern_shape(abstraction pattern)
{
    pattern_shape shape = {};
    for (int cell = 1; cell < PACKED_CELL_COUNT; cell++) {
        const ship_class class = pattern.classes[get_ship(GOAL_BOARD.ships, cell)];
        shape.row_size += class == ROW_CLASS;
        shape.column_width += class != ROW_CLASS;
        shape.column_size += class == COLUMN_CLASS;
    }
    shape.row_count = count_subsets(SLOT_COUNT, shape.row_size);
    shape.column_count = count_subsets(shape.column_width, shape.column_size);
    return shape;
}

size_t get_database_size(abstraction pattern)
{
    const pattern_shape shape = get_pattern_shape(pattern);
    return sizeof(pattern_database) + (size_t)ENTRY_SIZE * shape.row_count * shape.column_count;
}

static void build_subset_ranking(subset_ranking *ranking, int size)
{
    uint16_t counts_by_size[HALF_BITS + 1] = {};
    int rank = 0;
    for (unsigned half = 0; half < 1 << HALF_BITS; half++) {
        ranking->low[half] = counts_by_size[__builtin_popcount(half)]++;
        ranking->high[half] = (uint16_t)rank;
        rank += count_subsets(HALF_BITS, size - __builtin_popcount(half));
    }
}

static slot_triple describe_triple(abstraction pattern, unsigned ships)
{
    slot_triple triple = {};
    for (int slot = 0; slot < 3; slot++) {
        const ship_class class = pattern.classes[get_ship(ships, slot) % SHIP_TYPE_COUNT];
        triple.row_bits |= (uint8_t)((class == ROW_CLASS) << slot);
        triple.column_bits |= (uint8_t)((class == COLUMN_CLASS) << triple.column_width);
        if (class != ROW_CLASS)
            triple.column_width++;
    }
    return triple;
}

void build_pattern_index(pattern_index *index, abstraction pattern)
{
    index->shape = get_pattern_shape(pattern);
    build_subset_ranking(&index->rows, index->shape.row_size);
    build_subset_ranking(&index->columns, index->shape.column_size);
    for (unsigned ships = 0; ships < sizeof index->triples / sizeof *index->triples; ships++)
        index->triples[ships] = describe_triple(pattern, ships);
}

int get_entry_distance(uint32_t entry, int cell)
{
    int distance = get_root_distance(entry);
    for (; cell != ROOT_CELL; cell = tree_parents[cell])
        distance += entry >> get_slot(cell) & 1 ? 1 : -1;
    return distance;
}
