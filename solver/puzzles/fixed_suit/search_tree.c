/* Comparing and tracing the paths of a search tree. */
#include "solver/puzzles/fixed_suit/search_tree.h"
#include "solver/puzzles/deck/card.h"

#include <assert.h>

bool is_better_path(const search_node *nodes, uint32_t first, uint32_t second)
{
    if (nodes[first].estimate != nodes[second].estimate)
        return nodes[first].estimate < nodes[second].estimate;
    while (nodes[first].parent != nodes[second].parent) {
        first = nodes[first].parent;
        second = nodes[second].parent;
    }
    return nodes[first].gap < nodes[second].gap;
}

/* Sets the `piece` and `from` of each move from its `to`. */
static void complete_moves(const fewest_board *layout, fewest_move *moves, int count)
{
    const int column_count = get_column_count(layout);
    uint8_t grid[SUIT_COUNT][MAX_RANKS + 1] = {};
    fewest_cell cells[UINT8_MAX] = {}; /* by piece */
    const uint8_t *piece = layout->cells;
    for (int row = 0; row < SUIT_COUNT; row++)
        for (int column = 0; column < column_count; column++, piece++)
            cells[grid[row][column] = *piece] = (fewest_cell){(uint8_t)row, (uint8_t)column};
    for (int i = 0; i < count; i++) {
        const fewest_cell to = moves[i].to;
        const uint8_t card = grid[to.row][to.column] = (uint8_t)(grid[to.row][to.column - 1] + 1);
        moves[i] = (fewest_move){card, cells[card], to};
        cells[card] = to;
    }
}

void trace_solution(const search_node *nodes, uint32_t goal, const fewest_board *layout, int stride,
                    fewest_move *moves)
{
    const int count = nodes[goal].estimate;
    uint32_t node = goal;
    for (int i = count - 1; i >= 0; i--, node = nodes[node].parent)
        moves[i].to =
            (fewest_cell){(uint8_t)(nodes[node].gap / stride), (uint8_t)(nodes[node].gap % stride)};
    assert(node == 0);
    complete_moves(layout, moves, count);
}
