/* Moving one move to the front of a solution, checked by replay. */
#include "solver/puzzles/montana/solution.h"
#include "solver/core/board.h"

#include <string.h>

bool remove_commuting_move(const fewest_board *board, const fewest_move *moves, int count,
                           fewest_move move, fewest_move *rest)
{
    int index = 0;
    while (index < count && memcmp(&moves[index], &move, sizeof move) != 0)
        index++;
    if (index == count)
        return false;
    fewest_move reordered[FEWEST_MAX_MOVES];
    reordered[0] = move;
    memcpy(&reordered[1], moves, (size_t)index * sizeof move);
    memcpy(&reordered[index + 1], &moves[index + 1], (size_t)(count - index - 1) * sizeof move);
    if (!is_solution(board, reordered, count))
        return false;
    if (rest)
        memcpy(rest, &reordered[1], (size_t)(count - 1) * sizeof move);
    return true;
}
