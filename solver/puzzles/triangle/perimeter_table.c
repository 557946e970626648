/* Breadth-first search from the goal to the perimeter, into a hash table with linear probing. */
#include "solver/puzzles/triangle/perimeter_table.h"

#include <assert.h>
#include <string.h>

constexpr int PREFETCH_BATCH_SIZE = 64;

static size_t find_slot(const perimeter_table *table, uint64_t ships)
{
    size_t index = hash_ships(ships, PERIMETER_SLOT_BITS);
    while (table->slots[index] && (table->slots[index] & BOARD_MASK) != ships)
        index = (index + 1) % (1 << PERIMETER_SLOT_BITS);
    return index;
}

int probe_perimeter_table(const perimeter_table *table, uint64_t ships)
{
    const uint64_t slot = table->slots[find_slot(table, ships)];
    return slot ? (int)(slot >> BOARD_BITS) : OUTSIDE_PERIMETER;
}

/* Returns whether `ships` is new. */
static bool insert_board(perimeter_table *table, uint64_t ships, int distance)
{
    uint64_t *slot = &table->slots[find_slot(table, ships)];
    if (*slot)
        return false;
    *slot = ships | (uint64_t)distance << BOARD_BITS;
    table->filter[hash_ships(ships, FILTER_WORD_BITS)] |= get_filter_bits(ships);
    return true;
}

/* Writes the children of the queue element `parent`, and prefetches their slots. Returns how many
 * there are. An element is ships, and above them the arc that reached them. */
static int list_children(const perimeter_table *table, uint64_t parent, uint64_t *children)
{
    const int arc = (int)(parent >> BOARD_BITS);
    const packed_board board = {parent & BOARD_MASK, get_arc_head(arc), NO_CELL};
    uint8_t cells[MAX_NEIGHBOURS];
    const int count = list_successor_cells(arc, cells);
    for (int i = 0; i < count; i++) {
        const uint64_t ships = move_flagship(board, cells[i]).ships;
        __builtin_prefetch(&table->slots[hash_ships(ships, PERIMETER_SLOT_BITS)], 1);
        children[i] = ships | (uint64_t)get_arc_index(board.flagship, cells[i]) << BOARD_BITS;
    }
    return count;
}

void build_perimeter_table(perimeter_table *table, uint64_t queue[PERIMETER_QUEUE_SIZE])
{
    /* A fresh page that is read before it is written would fault twice. */
    memset(table, 0, sizeof *table);
    size_t head = 0;
    size_t tail = 0;
    queue[tail++] = GOAL_BOARD.ships | (uint64_t)get_arc_index(NO_CELL, GOAL_BOARD.flagship)
                                           << BOARD_BITS;
    insert_board(table, GOAL_BOARD.ships, 0);
    for (int distance = 1; distance <= PERIMETER_DEPTH; distance++) {
        for (const size_t layer_end = tail; head < layer_end;) {
            uint64_t children[PREFETCH_BATCH_SIZE + MAX_NEIGHBOURS];
            int count = 0;
            while (head < layer_end && count < PREFETCH_BATCH_SIZE)
                count += list_children(table, queue[head++], children + count);
            for (int i = 0; i < count; i++) {
                assert(tail < PERIMETER_QUEUE_SIZE);
                if (insert_board(table, children[i] & BOARD_MASK, distance) &&
                    distance < PERIMETER_DEPTH)
                    queue[tail++] = children[i];
            }
        }
    }
}

void write_perimeter_path(const perimeter_table *table, packed_board board, int distance,
                          uint8_t *path)
{
    assert(get_perimeter_distance(table, board.ships) == distance);
    while (distance-- > 0) {
        const uint8_t *cell = cell_graph[board.flagship].neighbours;
        while (*cell == board.previous_cell ||
               get_perimeter_distance(table, move_flagship(board, *cell).ships) != distance)
            cell++;
        board = move_flagship(board, *cell);
        *path++ = *cell;
    }
}
