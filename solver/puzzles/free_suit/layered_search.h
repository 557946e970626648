/* Breadth-first search and beam search for the card games, with the suits' rows left open. */
#pragma once

#include "solver/puzzles/free_suit/suit_order.h"

/* A limit on moves can be at most this, since the transposition table stores costs in a byte. */
constexpr int MAX_COUNTED_STEPS = UNREACHABLE - 1;

typedef struct {
    swap_rule rule;
    size_t beam_width; /* positions kept in each layer; 0 for all */

    /* To win: the longest solution to look for. SWAPS_FREE ignores it, and ends at any win. */
    int max_steps;

    /* Nonzero to maximize the cards in sequence instead: the fewest that count. */
    int min_placed;

    /* Tries moves from the last. Other moves then sleep, so a beam keeps other positions. */
    bool is_reversed;
} layered_query;

typedef struct {
    int move_count; /* of the best line found, or -1 */
    int placed;     /* by that line */

    /* No position was dropped without proof. So no solution within max_steps is shorter than the
     * line, no line places more, or if there is no line, none meets the query. */
    bool is_complete;

    /* When winning: no solution is shorter. It is FEWEST_NO_LIMIT if there is none at all. */
    int lower_bound;
} layered_result;

/* `board` is as for pack_board. `moves` has room for FEWEST_MAX_MOVES, and is written only if a
 * line is found. The result depends on nothing but `board` and `query`, unless the search stops. */
layered_result run_layered_search(search_context *search, const fewest_board *board,
                                  const layered_query *query, fewest_move *moves);
