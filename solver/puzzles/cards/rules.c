/* The rules of `cards`: the aces stay in column 0, and fix each row's suit. */
#include "solver/puzzles/cards/rules.h"
#include "solver/puzzles/deck/rules.h"
#include "solver/puzzles/deck/shuffle.h"

bool has_leading_aces(const fewest_board *board, int column_count)
{
    for (int row = 0, cell = 0; row < SUIT_COUNT; row++, cell += column_count)
        if (cell >= board->cell_count || get_rank(board->cells[cell]) != ACE)
            return false;
    return true;
}

static bool has_valid_cells(const fewest_board *board)
{
    const int column_count = get_column_count(board);
    if (count_gaps(board) == 0)
        return has_whole_deck(board, column_count);
    return has_whole_deck(board, column_count - 1) && has_leading_aces(board, column_count);
}

static void lay_out_deal(fewest_board *board)
{
    if (count_gaps(board) > 0)
        return;
    const fewest_board deal = *board;
    const bool is_dealt_order = board->parameters.values[CARDS_ACE_ORDER] == ACES_AS_DEALT;
    const int rank_count = get_column_count(&deal);
    const uint8_t *card = deal.cells;
    int ace_count = 0;
    board->cell_count += SUIT_COUNT;
    for (int row = 0; row < SUIT_COUNT; row++) {
        for (int column = 1; column <= rank_count; column++, card++) {
            const bool is_ace = get_rank(*card) == ACE;
            board->cells[row * (rank_count + 1) + column] = is_ace ? GAP : *card;
            if (is_ace) {
                const ptrdiff_t ace_row = is_dealt_order ? ace_count++ : get_suit(*card) - 1;
                board->cells[ace_row * (rank_count + 1)] = *card;
            }
        }
    }
}

static int list_moves(const fewest_board *board, fewest_move *moves)
{
    return list_card_moves(board, false, moves);
}

const puzzle_rules cards_rules = {
    .row_count = SUIT_COUNT,
    .get_row_length = get_card_row_length,
    .has_valid_cells = has_valid_cells,
    .lay_out_deal = lay_out_deal,
    .list_moves = list_moves,
    .explain_illegal_move = explain_illegal_card_move,
    .is_goal = is_card_goal,
    .redeal_cards = redeal_cards,
};
