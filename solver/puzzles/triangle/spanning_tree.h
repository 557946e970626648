/* A spanning tree of the cell graph, by which the pattern databases are indexed.
 *
 * The arrangement of a board is its other 18 ships once the flagship has moved along the tree to
 * the root; each of the 18 cells is then called a slot. A move along a tree edge leaves the
 * arrangement unchanged. Only the 10 other edges, the chords, permute it, so a search needs a new
 * database entry only after a chord.
 *
 *             0
 *            /
 *           1   2
 *            \ /
 *         3   4   5
 *          \ /   /
 *       6   7   8   9
 *        \ / \ / \ /
 *    10  11  12  13  14
 *      \ /   / \   \ /
 *      15  16  17  18
 */
#pragma once

#include "solver/puzzles/triangle/packed_board.h"

constexpr int ROOT_CELL = 12;
constexpr int TREE_HEIGHT = 4;
constexpr int SLOT_COUNT = PACKED_CELL_COUNT - 1;

static const uint8_t tree_parents[PACKED_CELL_COUNT] = {
    1, 4, 4, 7, 7, 8, 11, 12, 12, 13, 15, 7, NO_CELL, 8, 18, 11, 12, 12, 13,
};

/* An exit is a cell at the end of a chord. A set of exits has one bit for each. */
typedef uint16_t exit_set;
enum { MAX_EXITS = 16 }; /* an attribute cannot use a constexpr object */
constexpr exit_set ALL_EXITS = UINT16_MAX;

/* One distance for each exit. */
typedef int8_t exit_distances [[gnu::vector_size(MAX_EXITS)]];

/* A set of slots is looked up in this many parts. */
constexpr int SLOT_GROUP_COUNT = 3;
constexpr int SLOTS_PER_GROUP = SLOT_COUNT / SLOT_GROUP_COUNT;

typedef struct {
    exit_set exits;               /* the next chord of any path that starts so is at one of these */
    uint8_t arc;                  /* after the move */
    uint8_t from_shift, to_shift; /* of the ship that slides */
    alignas(2) bool is_chord;
} tree_move;

/* The flagship's moves from one cell to the root, as rotations of disjoint parts of the ships. */
typedef struct {
    uint64_t unmoved, moved[TREE_HEIGHT];
    uint8_t rotations[TREE_HEIGHT];
} root_path;

typedef struct {
    /* An unused move has no exits. */
    tree_move moves[ARC_COUNT][MAX_NEIGHBOURS];
    exit_set exits_after[ARC_COUNT]; /* the union over moves[arc] */
    root_path root_paths[PACKED_CELL_COUNT];

    /* By cell: the length of the tree path to each exit, less that exit's depth. */
    exit_distances path_offsets[PACKED_CELL_COUNT];

    /* By a set of slots in one group: twice the number of them between each exit and the root. */
    exit_distances ancestor_counts[SLOT_GROUP_COUNT][1 << SLOTS_PER_GROUP];
} spanning_tree;

/* Fills a zeroed `tree`. */
void build_spanning_tree(spanning_tree *tree);

static inline bool is_chord(int cell, int neighbour)
{
    return tree_parents[cell] != neighbour && tree_parents[neighbour] != cell;
}

/* `cell` is not the root. */
static inline int get_slot(int cell)
{
    return cell - (cell > ROOT_CELL);
}

/* Returns the arrangement of `ships`, three bits a slot. */
static inline uint64_t get_arrangement(const spanning_tree *tree, uint64_t ships, int flagship)
{
    const root_path *path = &tree->root_paths[flagship];
    uint64_t rooted = ships & path->unmoved;
#pragma GCC unroll 4
    for (int i = 0; i < TREE_HEIGHT; i++) {
        const uint64_t ship = ships & path->moved[i];
        rooted |= ship << path->rotations[i] | ship >> (-path->rotations[i] & 63);
    }
    const uint64_t below_root = (UINT64_C(1) << SHIP_BITS * ROOT_CELL) - 1;
    return (rooted & below_root) | (rooted >> SHIP_BITS & ~below_root);
}
