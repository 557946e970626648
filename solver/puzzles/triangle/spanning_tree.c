/* The lookup tables that are derived from the spanning tree. */
#include "solver/puzzles/triangle/spanning_tree.h"

#include <assert.h>

/* Returns the set of slots on the path from `cell` to the root. Each stands for the tree edge to
 * its parent, so the path between two cells is the symmetric difference of their sets. */
static uint32_t get_path_slots(int cell)
{
    uint32_t slots = 0;
    for (; cell != ROOT_CELL; cell = tree_parents[cell])
        slots |= UINT32_C(1) << get_slot(cell);
    return slots;
}

static int get_tree_distance(int first, int second)
{
    return __builtin_popcount(get_path_slots(first) ^ get_path_slots(second));
}

static bool is_exit(int cell)
{
    bool has_chord = false;
    for (int i = 0; i < cell_graph[cell].neighbour_count; i++)
        has_chord |= is_chord(cell, cell_graph[cell].neighbours[i]);
    return has_chord;
}

static root_path describe_root_path(int cell)
{
    root_path path = {.unmoved = BOARD_MASK};
    for (int i = 0; cell != ROOT_CELL; i++, cell = tree_parents[cell]) {
        assert(i < TREE_HEIGHT);
        path.moved[i] = (uint64_t)SHIP_MASK << SHIP_BITS * tree_parents[cell];
        path.rotations[i] = (uint8_t)(SHIP_BITS * (cell - tree_parents[cell]) & 63);
        path.unmoved &= ~path.moved[i];
    }
    return path;
}

/* Adds the exit `exit_index`, which is at `exit_cell`, to the moves that lead to it. */
static void add_exit_to_moves(spanning_tree *tree, int exit_index, int exit_cell)
{
    int distances[PACKED_CELL_COUNT];
    for (int cell = 0; cell < PACKED_CELL_COUNT; cell++)
        distances[cell] = get_tree_distance(cell, exit_cell);
    for (int arc = 0; arc < ARC_COUNT; arc++) {
        const int flagship = get_arc_head(arc);
        uint8_t cells[MAX_NEIGHBOURS];
        for (int i = list_successor_cells(arc, cells) - 1; i >= 0; i--) {
            tree_move *move = &tree->moves[arc][i];
            if (move->is_chord ? flagship == exit_cell
                               : distances[cells[i]] < distances[flagship]) {
                move->exits |= (exit_set)(1 << exit_index);
                tree->exits_after[arc] |= move->exits;
            }
        }
    }
}

static void add_exit_to_distances(spanning_tree *tree, int exit_index, int exit_cell)
{
    for (int cell = 0; cell < PACKED_CELL_COUNT; cell++)
        tree->path_offsets[cell][exit_index] =
            (int8_t)(get_tree_distance(cell, exit_cell) - get_tree_distance(ROOT_CELL, exit_cell));
    const uint32_t path_slots = get_path_slots(exit_cell);
    for (int group = 0; group < SLOT_GROUP_COUNT; group++)
        for (uint32_t slots = 0; slots < 1 << SLOTS_PER_GROUP; slots++)
            tree->ancestor_counts[group][slots][exit_index] =
                (int8_t)(2 * __builtin_popcount(slots << SLOTS_PER_GROUP * group & path_slots));
}

void build_spanning_tree(spanning_tree *tree)
{
    for (int arc = 0; arc < ARC_COUNT; arc++) {
        const int flagship = get_arc_head(arc);
        uint8_t cells[MAX_NEIGHBOURS];
        for (int i = list_successor_cells(arc, cells) - 1; i >= 0; i--)
            tree->moves[arc][i] = (tree_move){.arc = get_arc_index(flagship, cells[i]),
                                              .from_shift = (uint8_t)(SHIP_BITS * cells[i]),
                                              .to_shift = (uint8_t)(SHIP_BITS * flagship),
                                              .is_chord = is_chord(flagship, cells[i])};
    }
    for (int cell = 0, exit_index = 0; cell < PACKED_CELL_COUNT; cell++) {
        tree->root_paths[cell] = describe_root_path(cell);
        if (is_exit(cell)) {
            assert(exit_index < MAX_EXITS);
            add_exit_to_moves(tree, exit_index, cell);
            add_exit_to_distances(tree, exit_index++, cell);
        }
    }
}
