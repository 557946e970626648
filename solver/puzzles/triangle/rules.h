/* The triangle's shape. */
#pragma once

#include "solver/core/puzzle.h"

enum { TRIANGLE_ROWS = 6, TRIANGLE_CELLS = 21, LEFT_CORNER = 15, RIGHT_CORNER = 20 };

extern const fewest_puzzle triangle_puzzle;

/* The row and column of each index into fewest_board.cells. */
extern const fewest_cell triangle_cells[TRIANGLE_CELLS];

static inline int get_triangle_index(int row, int column)
{
    return row * (row + 1) / 2 + column;
}

fewest_board make_triangle_goal(void);
