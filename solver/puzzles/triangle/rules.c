/* The triangle's geometry and moves. */
#include "solver/puzzles/triangle/rules.h"
#include "solver/core/board.h"
#include "solver/core/error.h"

#include <string.h>

const fewest_cell triangle_cells[TRIANGLE_CELLS] = {
    {0, 0}, {1, 0}, {1, 1}, {2, 0}, {2, 1}, {2, 2}, {3, 0}, {3, 1}, {3, 2}, {3, 3}, {4, 0},
    {4, 1}, {4, 2}, {4, 3}, {4, 4}, {5, 0}, {5, 1}, {5, 2}, {5, 3}, {5, 4}, {5, 5},
};

fewest_board make_triangle_goal(void)
{
    fewest_board goal = {.puzzle = &triangle_puzzle, .cell_count = TRIANGLE_CELLS};
    for (int i = 0; i < TRIANGLE_CELLS; i++)
        goal.cells[i] = triangle_cells[i].row;
    return goal;
}

static int get_row_length(int row, int cell_count)
{
    (void)cell_count;
    return row + 1;
}

static bool has_valid_cells(const fewest_board *board)
{
    /* One byte counts each type. A cell that holds no ship adds nothing, so some count is short. */
    static const uint64_t increments[UINT8_MAX + 1] = {0x1,       0x100,       0x10000,
                                                       0x1000000, 0x100000000, 0x10000000000};
    uint64_t type_counts = 0;
#pragma GCC unroll 21
    for (int i = 0; i < TRIANGLE_CELLS; i++)
        type_counts += increments[board->cells[i]];
    return board->cell_count == TRIANGLE_CELLS && type_counts == 0x060504030201;
}

static fewest_cell find_flagship(const fewest_board *board)
{
    return triangle_cells[(const uint8_t *)memchr(board->cells, 0, TRIANGLE_CELLS) - board->cells];
}

/* In reading order of the ship that slides, which is the order that the searches try. */
static int list_moves(const fewest_board *board, fewest_move *moves)
{
    static const int offsets[][2] = {{-1, -1}, {-1, 0}, {1, 0}, {1, 1}};
    fewest_cell flagship = find_flagship(board);
    int count = 0;
    for (size_t i = 0; i < sizeof offsets / sizeof *offsets; i++) {
        int row = flagship.row + offsets[i][0];
        int column = flagship.column + offsets[i][1];
        if (row < TRIANGLE_ROWS && column >= 0 && column <= row) {
            uint8_t ship = board->cells[get_triangle_index(row, column)];
            moves[count++] = (fewest_move){ship, {(uint8_t)row, (uint8_t)column}, flagship};
        }
    }
    return count;
}

static void explain_illegal_move(const fewest_board *board, fewest_move move, fewest_error *error)
{
    fewest_cell flagship = find_flagship(board);
    if (get_piece(board, move.to) != 0)
        set_error(error, "a ship must slide into the flagship's cell, [%d,%d], not [%d,%d]",
                  flagship.row, flagship.column, move.to.row, move.to.column);
    else
        set_error(error,
                  "[%d,%d] does not touch the flagship at [%d,%d] from the row above or below",
                  move.from.row, move.from.column, flagship.row, flagship.column);
}

static bool is_goal(const fewest_board *board)
{
    return memcmp(board->cells, make_triangle_goal().cells, TRIANGLE_CELLS) == 0;
}

const puzzle_rules triangle_rules = {
    .row_count = TRIANGLE_ROWS,
    .get_row_length = get_row_length,
    .has_valid_cells = has_valid_cells,
    .list_moves = list_moves,
    .explain_illegal_move = explain_illegal_move,
    .is_goal = is_goal,
};
