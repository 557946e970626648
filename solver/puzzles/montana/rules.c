/* The rules of Montana: there are no aces, and any two may start any row. */
#include "solver/puzzles/montana/rules.h"
#include "solver/puzzles/deck/rules.h"
#include "solver/puzzles/deck/shuffle.h"

static bool has_valid_cells(const fewest_board *board)
{
    return has_whole_deck(board, get_column_count(board));
}

static int list_moves(const fewest_board *board, fewest_move *moves)
{
    return list_card_moves(board, board->parameters.values[MONTANA_LOCK_TWOS], moves);
}

const puzzle_rules montana_rules = {
    .row_count = SUIT_COUNT,
    .get_row_length = get_card_row_length,
    .has_valid_cells = has_valid_cells,
    .list_moves = list_moves,
    .explain_illegal_move = explain_illegal_card_move,
    .is_goal = is_card_goal,
    .redeal_cards = redeal_cards,
};
