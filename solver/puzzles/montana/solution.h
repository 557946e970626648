/* Reusing a solution for the board after a move. */
#pragma once

#include "solver/fewest.h"

/* If `move` is among the `count` `moves` that solve `board`, and the rest solve the board after it,
 * writes those to `rest`, which may be `moves` or nullptr, and returns true. */
bool remove_commuting_move(const fewest_board *board, const fewest_move *moves, int count,
                           fewest_move move, fewest_move *rest);
