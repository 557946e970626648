/* The notation of Montana. An ace is read as a gap, so that a deal can be written as it was dealt.
 */
#include "solver/puzzles/deck/notation.h"
#include "solver/core/error.h"
#include "solver/puzzles/deck/pysolfc.h"
#include "solver/puzzles/deck/rules.h"

static uint8_t remove_ace(uint8_t card)
{
    return get_rank(card) == ACE ? GAP : card;
}

static bool parse_piece(const char *word, size_t length, uint8_t *piece, bool *is_named)
{
    if (!parse_card(word, length, piece, is_named))
        return false;
    *piece = remove_ace(*piece);
    return true;
}

static board_extent get_extent(const fewest_board *prefix, int ranks)
{
    (void)prefix;
    return (board_extent){.cell_count = SUIT_COUNT * ranks};
}

/* The aces of a layout of `cards` are read as four more gaps, which fill column 0. */
static bool is_cards_layout(const fewest_board *board)
{
    for (int i = 0; i < board->cell_count; i += get_column_count(board))
        if (board->cells[i] != GAP)
            return false;
    return count_gaps(board) == 2 * SUIT_COUNT;
}

static void explain_invalid_board(const fewest_board *board, board_report *report)
{
    const int rank_count = get_column_count(board);
    if (board->cell_count % SUIT_COUNT == 0 && is_cards_layout(board)) {
        append_error(report->error, "the board has 8 gaps and aces, expected 4; for a board with "
                                    "the aces in column 0, use the puzzle cards");
        return;
    }
    if (explain_deck_size(board, rank_count, report))
        return;
    if (count_gaps(board) != SUIT_COUNT) {
        append_gap_count(board, report);
        append_error(report->error, ", expected 4 with any aces");
    }
    append_card_faults(board, rank_count, report);
}

static bool parse_deal(const char *text, size_t length, fewest_board *board)
{
    if (!deal_pysolfc_game(text, length, board))
        return false;
    for (int i = 0; i < board->cell_count; i++)
        board->cells[i] = remove_ace(board->cells[i]);
    return true;
}

const puzzle_notation montana_notation = {
    .gap_count = SUIT_COUNT,
    .has_gap_rows = true,
    .piece_help = "write suit * 10 + rank (12 to 49), a name such as 2S or 10H, or - for a gap",
    .parse_piece = parse_piece,
    .format_piece = format_card,
    .get_extent = get_extent,
    .explain_invalid_board = explain_invalid_board,
    .deal_prefix = PYSOLFC_PREFIX,
    .deal_help = PYSOLFC_HELP,
    .parse_deal = parse_deal,
};
