/* Board constructors and assertions for the tests of Montana's searches. */
#include "tests/unit/support/montana_boards.h"
#include "solver/puzzles/deck/card.h"

/* Returns arrangement `index` in base 5: for each row, the suit of its two or 0. */
static int get_arrangement(int index)
{
    for (int code = 0;; code++) {
        unsigned suits = 0;
        bool has_repeat = false;
        for (int rest = code; rest > 0; rest /= 5) {
            has_repeat |= rest % 5 != 0 && suits >> rest % 5 & 1;
            suits |= 1U << rest % 5;
        }
        if (!has_repeat && index-- == 0)
            return code;
    }
}

/* Exchanges the piece in `cell` with the first `piece` outside column 0, if there is one. */
static void fetch_piece(fewest_board *board, int cell, uint8_t piece)
{
    for (int i = 0; i < board->cell_count && board->cells[cell] != piece; i++) {
        if (board->cells[i] == piece && (piece != GAP || i % get_column_count(board) != 0)) {
            board->cells[i] = board->cells[cell];
            board->cells[cell] = piece;
        }
    }
}

fewest_board make_column_board(int ranks, int index)
{
    fewest_board board = shuffle_test_board(montana, ranks, (uint64_t)index);
    const int arrangement = get_arrangement(index % COLUMN_ARRANGEMENT_COUNT);
    for (int row = 0, rest = arrangement; row < SUIT_COUNT; row++, rest /= 5)
        if (rest % 5 != 0)
            fetch_piece(&board, row * ranks, make_card(rest % 5, TWO));
    for (int row = 0, rest = arrangement; row < SUIT_COUNT && index % 2; row++, rest /= 5)
        if (rest % 5 == 0)
            fetch_piece(&board, row * ranks, GAP);
    return board;
}

int choose_rank_count(int index, int small, int large)
{
    return index / 2 % 8 == 0 ? large : small - (index % 7 == 0);
}

fewest_board set_board_parameter(fewest_board board, const char *name)
{
    assert_true(fewest_set_parameter(board.puzzle, &board.parameters, name, true, nullptr));
    return board;
}

fewest_board replay_moves(const fewest_board *board, const fewest_move *moves, int count)
{
    fewest_board current = *board;
    fewest_lay_out(&current);
    for (int i = 0; i < count; i++) {
        fewest_move legal[FEWEST_MAX_OPTIONS];
        bool is_legal = false;
        for (int j = list_reference_moves(&current, legal); j-- > 0;)
            is_legal |= memcmp(&legal[j], &moves[i], sizeof *moves) == 0;
        assert_true(is_legal);
        apply_reference_move(&current, moves[i]);
    }
    return current;
}

void assert_outcome_is_true(fewest_outcome outcome, int optimum)
{
    if (outcome.status == FEWEST_SOLVED) {
        assert_int_equal(outcome.steps, optimum);
    } else if (outcome.status == FEWEST_SOLVABLE) {
        assert_int_not_equal(optimum, NO_SOLUTION);
        assert_in_range(optimum, outcome.lower_bound, outcome.steps);
    } else if (outcome.status == FEWEST_UNDECIDED) {
        assert_int_not_equal(outcome.reason, FEWEST_NOT_STOPPED);
        assert_true(optimum == NO_SOLUTION || outcome.lower_bound <= optimum);
    } else {
        assert_int_equal(outcome.status, FEWEST_UNSOLVABLE);
        assert_int_equal(optimum, NO_SOLUTION);
    }
}
