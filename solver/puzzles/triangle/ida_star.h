/* IDA* for boards at any distance from the goal. */
#pragma once

#include "solver/puzzles/triangle/shared_tables.h"

/* What successive searches of one operation share. Start from {.search = search}, and end with
 * finish_ida_star; in between, they own the solver's scratch blocks. */
typedef struct {
    search_context *search;
    const base_tables *tables;
    database_set selected;
    int discount_percent;       /* of the moves left, when pruning; 0 in an exact search */
    uint64_t unreported_states; /* since the last update_databases */

    /* The transposition table. An entry is ships, and above them a number of moves that is too
     * few to solve them. */
    uint64_t *transpositions;
    size_t transposition_count, insertion_count;
    int open_depth; /* the levels that the last iteration left unfinished */
} ida_star;

/* Searches `start` for a solution of `lower_bound` to `max_steps` moves. `lower_bound` is proven,
 * and exceeds PERIMETER_DEPTH; no such solution starts with start.previous_cell. Returns the
 * optimum, with the first shortest path in `path` unless that is nullptr, or else a proven lower
 * bound. */
fewest_outcome run_ida_star(ida_star *ida, const base_tables *tables, packed_board start,
                            int lower_bound, int max_steps, uint8_t *path);

/* Reports the states searched, and releases large scratch blocks. */
void finish_ida_star(ida_star *ida);

/* Weighted IDA*, which is quick where the optimum is well below `max_steps`. True proves that
 * `start` has a solution of at most `max_steps` moves; false proves nothing. */
bool has_short_solution(search_context *search, const base_tables *tables, packed_board start,
                        int max_steps);
