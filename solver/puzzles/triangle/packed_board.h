/* A triangle packed into one word, as the searches represent it.
 *
 * The two bottom corners are omitted. Each has one neighbour, so a flagship that enters can only
 * undo that move: no shortest solution enters one. The other 19 cells are indexed in reading order
 * and take three bits each. */
#pragma once

#include <stdint.h>

constexpr int PACKED_CELL_COUNT = 19;
constexpr int NO_CELL = PACKED_CELL_COUNT;
constexpr int MAX_NEIGHBOURS = 4;
constexpr int SHIP_BITS = 3;
constexpr int SHIP_MASK = (1 << SHIP_BITS) - 1;
constexpr int BOARD_BITS = PACKED_CELL_COUNT * SHIP_BITS;
constexpr uint64_t BOARD_MASK = (UINT64_C(1) << BOARD_BITS) - 1;

/* No board has a larger optimum, by a breadth-first search of all 146,659,312,800. So this many
 * bytes hold any shortest path, which is the cells that the flagship visits. */
constexpr int MAX_OPTIMUM = 75;

typedef struct {
    uint8_t row, neighbour_count;
    uint8_t neighbours[MAX_NEIGHBOURS]; /* in reading order */
} graph_cell;

static const graph_cell cell_graph[PACKED_CELL_COUNT] = {
    {0, 2, {1, 2}},         {1, 3, {0, 3, 4}},      {1, 3, {0, 4, 5}},   {2, 3, {1, 6, 7}},
    {2, 4, {1, 2, 7, 8}},   {2, 3, {2, 8, 9}},      {3, 3, {3, 10, 11}}, {3, 4, {3, 4, 11, 12}},
    {3, 4, {4, 5, 12, 13}}, {3, 3, {5, 13, 14}},    {4, 2, {6, 15}},     {4, 4, {6, 7, 15, 16}},
    {4, 4, {7, 8, 16, 17}}, {4, 4, {8, 9, 17, 18}}, {4, 2, {9, 18}},     {5, 2, {10, 11}},
    {5, 2, {11, 12}},       {5, 2, {12, 13}},       {5, 2, {13, 14}},
};

typedef struct {
    uint64_t ships;
    uint8_t flagship;
    uint8_t previous_cell; /* a shortest solution never returns to it at once; may be NO_CELL */
} packed_board;

/* Each octal digit is a ship, the last cell first. */
constexpr packed_board GOAL_BOARD = {05555444443333222110, 0, NO_CELL};

static inline unsigned get_ship(uint64_t ships, int cell)
{
    return ships >> SHIP_BITS * cell & SHIP_MASK;
}

/* The flagship is type 0, so the swap only has to move the other ship. */
static inline packed_board move_flagship(packed_board board, int cell)
{
    const uint64_t ship = get_ship(board.ships, cell);
    return (packed_board){board.ships ^ ship << SHIP_BITS * cell ^
                              ship << SHIP_BITS * board.flagship,
                          (uint8_t)cell, board.flagship};
}

/* Every move changes the flagship's row by one, and the goal has it in row 0. So all solutions of
 * a board have this parity, and the optima of adjacent boards differ by exactly one. */
static inline int get_parity(packed_board board)
{
    return cell_graph[board.flagship].row & 1;
}

/* Returns a hash of `bit_count` bits. */
static inline uint64_t hash_ships(uint64_t ships, int bit_count)
{
    return (ships ^ ships >> 29) * 0x9e3779b97f4a7c15 >> (64 - bit_count);
}

/* An arc index encodes a board's `flagship` and `previous_cell`, which determine its moves. */
constexpr int ARCS_PER_CELL = MAX_NEIGHBOURS + 1;
constexpr int ARC_COUNT = PACKED_CELL_COUNT * ARCS_PER_CELL;

static inline uint8_t get_arc_index(int previous_cell, int cell)
{
    int index = 0;
    while (index < cell_graph[cell].neighbour_count &&
           cell_graph[cell].neighbours[index] != previous_cell)
        index++;
    return (uint8_t)(cell * ARCS_PER_CELL + index);
}

static inline uint8_t get_arc_head(int arc)
{
    return (uint8_t)(arc / ARCS_PER_CELL);
}

/* Lists the cells to which the flagship may move after `arc`, and returns their number. */
static inline int list_successor_cells(int arc, uint8_t cells[MAX_NEIGHBOURS])
{
    const graph_cell *head = &cell_graph[get_arc_head(arc)];
    int count = 0;
    for (int i = 0; i < head->neighbour_count; i++)
        if (i != arc % ARCS_PER_CELL)
            cells[count++] = head->neighbours[i];
    return count;
}
