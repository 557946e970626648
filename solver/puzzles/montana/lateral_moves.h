/* The cycles of Montana.
 *
 * A lateral move takes a card that is in its goal column to another row of that column. In a cycle
 * a two that moves stays in column 0, and any other card lands only behind a predecessor that it
 * has been behind before, or that moves too. By induction on the rank, a cycle has only lateral
 * moves, so they alone connect the boards of a strongly connected component. */
#pragma once

#include "solver/core/search_context.h"

/* Boards with their distances, in a hash table on a scratch block. Any other search that uses the
 * same solver invalidates it. */
typedef struct {
    struct board_slot *slots;
    size_t slot_count, board_count;
} lateral_set;

/* Sets `*sources` to the boards from which lateral moves reach `target`. Returns false after
 * stopping the search, as does the next function. */
bool find_lateral_sources(search_context *search, const fewest_board *target, lateral_set *sources);

/* Sets `*representative` to the board that stands for the component of `board`, whose lateral
 * `sources` are given. It is the same for all boards of the component. */
bool find_representative(search_context *search, const fewest_board *board,
                         const lateral_set *sources, fewest_board *representative);

/* Returns the fewest lateral moves from `board` to the target of `sources`, or -1. */
int get_lateral_distance(const lateral_set *sources, const fewest_board *board);
