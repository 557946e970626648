/* Packing a board, deciding whether it is solvable, and turning a path into moves. */
#include "solver/puzzles/triangle/problem.h"

search_problem create_problem(const fewest_board *board)
{
    uint8_t cells[TRIANGLE_CELLS];
    memcpy(cells, board->cells, sizeof cells);
    int flagship = find_flagship_index(board);
    search_problem problem = {};
    if (is_corner(flagship)) {
        const int above = get_index_above_corner(flagship);
        cells[flagship] = cells[above];
        cells[above] = 0;
        flagship = above;
        problem.forced_move_count = 1;
    }
    problem.start = (packed_board){0, (uint8_t)pack_cell(flagship), NO_CELL};
#pragma GCC unroll 19
    for (int cell = 0; cell < PACKED_CELL_COUNT; cell++)
        problem.start.ships |= (uint64_t)cells[unpack_cell(cell)] << SHIP_BITS * cell;

    /* The corners never exchange their ships, so both must hold a 5. That is also sufficient: the
     * other cells form a 2-connected graph that is not a cycle, where by Wilson's theorem on
     * sliding puzzles every even permutation is reachable, and two equal ships hide an odd one. */
    problem.is_solvable = cells[LEFT_CORNER] == 5 && cells[RIGHT_CORNER] == 5;
    return problem;
}

void convert_path(const fewest_board *board, const uint8_t *path, int length, fewest_move *moves)
{
    uint8_t cells[TRIANGLE_CELLS];
    memcpy(cells, board->cells, sizeof cells);
    for (int i = 0, to = find_flagship_index(board); i < length; i++) {
        const int from = unpack_cell(path[i]);
        moves[i] = (fewest_move){cells[from], triangle_cells[from], triangle_cells[to]};
        cells[to] = cells[from];
        to = from;
    }
}
