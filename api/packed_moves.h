/* A solution in two bytes a move, for results that wait in memory until they are sent. */
#pragma once

#include "solver/fewest.h"

/* Each cell is its row times 16 plus its column. The piece follows from replaying the moves. */
typedef struct {
    uint8_t from, to;
} packed_move;

void pack_moves(const fewest_move *moves, int count, packed_move *packed);

/* `packed` holds `count` legal moves from `board`. */
void unpack_moves(const fewest_board *board, const packed_move *packed, int count,
                  fewest_move *moves);
