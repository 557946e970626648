/* A redeal keeps the sequences, and with them the choice of suit for their rows. Sampled redeals
 * of the full deck are won about 80% of the time if three rows have no sequence, about 90% if
 * hardly any card is left, and mostly 20% to 60% in between. No verdict depends on this. */
#include "solver/puzzles/montana/plan.h"
#include "solver/core/board.h"
#include "solver/puzzles/deck/rules.h"
#include "solver/puzzles/free_suit/plan.h"
#include "solver/puzzles/montana/portfolio.h"

constexpr int SUIT_LENGTH = MAX_RANKS - 1;

static int count_rows_reaching(const fewest_board *board, int sequence_length)
{
    int count = 0;
    for (int row = 0; row < SUIT_COUNT; row++)
        count += get_sequence_length(board, row) >= sequence_length;
    return count;
}

static bool is_barely_started(const fewest_board *board)
{
    return count_rows_reaching(board, 1) <= 1 && count_rows_reaching(board, SUIT_LENGTH) == 0;
}

static bool is_nearly_won(const fewest_board *board)
{
    return count_rows_reaching(board, SUIT_LENGTH - 2) == SUIT_COUNT ||
           count_placed_cards(board) >= (SUIT_COUNT * SUIT_LENGTH) - 3;
}

static bool should_redeal_now(const fewest_board *board, const fewest_move *moves, int move_count)
{
    if (get_rank_count(board) != MAX_RANKS || !is_barely_started(board))
        return false;
    fewest_board end = *board;
    for (int i = 0; i < move_count; i++)
        apply_move(&end, moves[i]);
    return !is_nearly_won(&end) && !is_barely_started(&end);
}

fewest_plan_result plan_montana(search_context *search, const fewest_board *board,
                                fewest_move *moves)
{
    fewest_board any_win = *board;
    any_win.parameters.values[MONTANA_OPTIMAL] = false;
    fewest_plan_result plan =
        find_plan(search, &any_win, has_locked_twos(board) ? SWAPS_FORBIDDEN : SWAPS_FREE, moves);
    plan.redeal_now = should_redeal_now(board, moves, plan.move_count);
    return plan;
}
