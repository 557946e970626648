/* The paths that a search has taken, as a tree of parent links. */
#pragma once

#include "solver/fewest.h"

/* Node 0 is the root. */
typedef struct {
    alignas(8) uint32_t parent;
    uint16_t estimate; /* the node's depth plus its layout's heuristic */
    uint8_t gap;       /* the cell that the last move filled */
} search_node;

/* For two nodes of the same layout: returns whether the path to `first` is shorter than the path to
 * `second`, or is as long and fills the earlier gap where they diverge. */
bool is_better_path(const search_node *nodes, uint32_t first, uint32_t second);

/* Writes the path from `layout` to the node `goal` as `moves`. */
void trace_solution(const search_node *nodes, uint32_t goal, const fewest_board *layout, int stride,
                    fewest_move *moves);
