/* Conversion between a fewest_board with its moves and a packed_board with its paths. */
#pragma once

#include "solver/puzzles/triangle/packed_board.h"
#include "solver/puzzles/triangle/rules.h"

#include <assert.h>
#include <string.h>

/* A board as the searches take it. A flagship in a corner has one move, which is made at once. */
typedef struct {
    packed_board start;
    int forced_move_count; /* 0 or 1 */
    bool is_solvable;
} search_problem;

/* An `index` refers to fewest_board.cells, and a `cell` to a packed_board. */
static inline bool is_corner(int index)
{
    return index == LEFT_CORNER || index == RIGHT_CORNER;
}

static inline int get_index_above_corner(int index)
{
    return index - (index == LEFT_CORNER ? TRIANGLE_ROWS - 1 : TRIANGLE_ROWS);
}

static inline int pack_cell(int index)
{
    assert(!is_corner(index));
    return index - (index > LEFT_CORNER);
}

static inline int unpack_cell(int cell)
{
    return cell + (cell >= LEFT_CORNER);
}

static inline int find_flagship_index(const fewest_board *board)
{
    return (int)((const uint8_t *)memchr(board->cells, 0, TRIANGLE_CELLS) - board->cells);
}

search_problem create_problem(const fewest_board *board);

/* Writes the `length` moves that take the flagship of `board` along `path`. */
void convert_path(const fewest_board *board, const uint8_t *path, int length, fewest_move *moves);
