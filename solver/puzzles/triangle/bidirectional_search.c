/* Breadth-first search from a board to the perimeter. It is so shallow that duplicate detection
 * would cost more than searching a duplicate twice.
 *
 * A board's displacement is the sum, over all ships but the flagship, of the rows between a ship
 * and its goal row. A move shifts one ship by one row, so no solution is shorter than that, and
 * each detour, a move away from the goal row, adds two. The step limit bounds the detours. */
#include "solver/puzzles/triangle/bidirectional_search.h"
#include "solver/core/cpu.h"

#include <assert.h>
#include <stdlib.h>

/* A node's label has its arc in byte 0, its remaining detours in byte 1 and its parent's index
 * above them, so that one addition updates it. Too many detours set the top bit of byte 1. */
constexpr int DETOUR = 1 << 8;
constexpr int DETOURS_MASK = 0xff * DETOUR;
constexpr int TOO_MANY_DETOURS = 0x80 * DETOUR;
constexpr int PARENT_SHIFT = 16;

typedef struct {
    uint64_t ships[MAX_FORWARD_NODES];
    uint32_t labels[MAX_FORWARD_NODES];
} search_tree;

static forward_move describe_move(int flagship, int cell)
{
    forward_move move = {UINT64_C(1) << SHIP_BITS * cell | UINT64_C(1) << SHIP_BITS * flagship,
                         (uint8_t)(SHIP_BITS * cell)};
    const int arc = get_arc_index(flagship, cell);
    for (int type = 0; type <= SHIP_MASK; type++) {
        const bool is_detour =
            abs(type - cell_graph[flagship].row) > abs(type - cell_graph[cell].row);
        move.label_deltas[type] = (int16_t)(arc - is_detour * DETOUR);
    }
    return move;
}

void build_bidirectional_tables(bidirectional_tables *tables, uint64_t queue[PERIMETER_QUEUE_SIZE])
{
    for (int arc = 0; arc < ARC_COUNT; arc++) {
        forward_move *moves = tables->moves[arc];
        uint8_t cells[MAX_NEIGHBOURS];
        const int count = list_successor_cells(arc, cells);
        for (int i = 0; i < count; i++)
            moves[i] = describe_move(get_arc_head(arc), cells[i]);
        for (int i = count; i < MAX_NEIGHBOURS; i++)
            for (int type = 0; type <= SHIP_MASK; type++)
                moves[i].label_deltas[type] = -TOO_MANY_DETOURS;
    }
    build_perimeter_table(&tables->perimeter, queue);
}

ALWAYS_INLINE int compute_displacement(packed_board board)
{
    int sum = -cell_graph[board.flagship].row;
#pragma GCC unroll 19
    for (int cell = 0; cell < PACKED_CELL_COUNT; cell++)
        sum += abs((int)get_ship(board.ships, cell) - cell_graph[cell].row);
    return sum;
}

/* Appends the children that are within the detour limit, and returns the new `count`. Which ones
 * are is unpredictable, so each is written and then kept or overwritten, with no branch. */
ALWAYS_INLINE size_t expand_node(const bidirectional_tables *restrict tables,
                                 search_tree *restrict tree, size_t parent, size_t count,
                                 int max_move_count)
{
    const forward_move *moves = tables->moves[(uint8_t)tree->labels[parent]];
    const uint64_t ships = tree->ships[parent];
    const uint32_t base_label = (tree->labels[parent] & DETOURS_MASK) | (uint32_t)parent
                                                                            << PARENT_SHIFT;
#pragma GCC unroll 4
    for (int i = 0; i < max_move_count; i++) {
        const uint64_t ship = ships >> moves[i].from_shift & SHIP_MASK;
        const uint32_t label = base_label + moves[i].label_deltas[ship];
        assert(count < MAX_FORWARD_NODES);
        tree->ships[count] = ships ^ ship * moves[i].cell_bits;
        tree->labels[count] = label;
        count += !(label & TOO_MANY_DETOURS);
    }
    return count;
}

static void write_path(const perimeter_table *perimeter, const search_tree *tree, size_t leaf,
                       int depth, uint8_t *path)
{
    const packed_board board = {tree->ships[leaf], get_arc_head((uint8_t)tree->labels[leaf]),
                                NO_CELL};
    write_perimeter_path(perimeter, board, PERIMETER_DEPTH, path + depth);
    for (size_t index = leaf; depth > 0; index = tree->labels[index] >> PARENT_SHIFT)
        path[--depth] = get_arc_head((uint8_t)tree->labels[index]);
}

/* `max_steps` has the parity of `start`. */
MULTIVERSIONED static int reach_perimeter(search_context *search,
                                          const bidirectional_tables *tables, packed_board start,
                                          int max_steps, uint8_t *path)
{
    const int displacement = compute_displacement(start);
    if (displacement > max_steps)
        return displacement;
    search_tree tree;
    tree.ships[0] = start.ships;
    tree.labels[0] =
        (max_steps - displacement) / 2 * DETOUR + start.flagship * ARCS_PER_CELL + MAX_NEIGHBOURS;
    size_t layer_start = 1;
    size_t count = expand_node(tables, &tree, 0, 1, MAX_NEIGHBOURS);
    for (int steps = PERIMETER_DEPTH + 1; steps <= max_steps; steps++) {
        for (size_t i = layer_start; (max_steps - steps) % 2 == 0 && i < count; i++) {
            if (get_perimeter_distance(&tables->perimeter, tree.ships[i]) == OUTSIDE_PERIMETER)
                continue;
            if (path)
                write_path(&tables->perimeter, &tree, i, steps - PERIMETER_DEPTH, path);
            search->solver->states += count;
            return steps;
        }
        const size_t layer_end = steps < max_steps ? count : layer_start;
        for (; layer_start < layer_end; layer_start++)
            count = expand_node(tables, &tree, layer_start, count, MAX_NEIGHBOURS - 1);
    }
    search->solver->states += count;
    return max_steps + 2;
}

int search_bidirectionally(search_context *search, const bidirectional_tables *tables,
                           packed_board start, int max_steps, uint8_t *path)
{
    assert(max_steps <= MAX_BIDIRECTIONAL_STEPS);
    const int distance = get_perimeter_distance(&tables->perimeter, start.ships);
    if (distance == OUTSIDE_PERIMETER)
        return reach_perimeter(search, tables, start,
                               max_steps - ((max_steps ^ get_parity(start)) & 1), path);
    if (path && distance <= max_steps)
        write_perimeter_path(&tables->perimeter, start, distance, path);
    return distance;
}
