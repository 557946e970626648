/* From the search's moves to the game's, with the swaps of twos put in. */
#pragma once

#include "solver/puzzles/free_suit/position.h"
#include "solver/puzzles/free_suit/trail.h"

typedef struct {
    int placed; /* cards in sequence */
    int order;
    int swap_count;
} placement;

/* Returns the reachable order that places the most cards, with the fewest swaps. */
placement find_best_placement(const game_tables *game, const position *state);

/* Writes `line` from `board` to `moves`, with the fewest swaps that end in its best placement.
 * `game` is packed from `board` with any rule but SWAPS_FREE. Returns the number of moves, or -1
 * after stopping the search. */
int expand_line(search_context *search, game_tables *game, const fewest_board *board,
                const move_line *line, scratch_block *block, fewest_move *moves);
