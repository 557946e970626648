/* Bidirectional breadth-first search, for boards a few moves outside the perimeter. */
#pragma once

#include "solver/core/search_context.h"
#include "solver/puzzles/triangle/perimeter_table.h"

/* One more than the judge's limit, because a hint looks one move further. */
constexpr int MAX_BIDIRECTIONAL_STEPS = 21;

/* More than the non-backtracking walks of up to MAX_BIDIRECTIONAL_STEPS - PERIMETER_DEPTH moves
 * from any cell. */
constexpr int MAX_FORWARD_NODES = 1024;

typedef struct {
    uint64_t cell_bits;                  /* the lowest bit of each of the two cells */
    uint8_t from_shift;                  /* of the ship that slides */
    int16_t label_deltas[SHIP_MASK + 1]; /* by its type: the arc, less any detour */
} forward_move;

typedef struct {
    perimeter_table perimeter;
    forward_move moves[ARC_COUNT][MAX_NEIGHBOURS];
} bidirectional_tables;

/* Fills zeroed `tables`. `queue` is scratch memory. */
void build_bidirectional_tables(bidirectional_tables *tables, uint64_t queue[PERIMETER_QUEUE_SIZE]);

/* Returns the optimum of `start` if it is at most `max_steps`, or else a lower bound above that.
 * `max_steps` is at most MAX_BIDIRECTIONAL_STEPS. In the first case, `path`, unless nullptr,
 * receives the first shortest path. */
int search_bidirectionally(search_context *search, const bidirectional_tables *tables,
                           packed_board start, int max_steps, uint8_t *path);
