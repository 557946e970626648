/* The notation of `cards`: a deal has no gaps, and a game in progress has four and one more column.
 */
#include "solver/puzzles/deck/notation.h"
#include "solver/core/error.h"
#include "solver/puzzles/cards/rules.h"
#include "solver/puzzles/deck/pysolfc.h"
#include "solver/puzzles/deck/rules.h"

/* If all four gaps come last, the cards before them are also a whole deal, and only the next cell
 * tells which was meant. */
static board_extent get_extent(const fewest_board *prefix, int ranks)
{
    if (count_gaps(prefix) > 0)
        return (board_extent){.cell_count = SUIT_COUNT * (ranks + 1)};
    return (board_extent){SUIT_COUNT * ranks, has_leading_aces(prefix, ranks + 1)};
}

static bool has_ace(const fewest_board *board)
{
    for (int i = 0; i < board->cell_count; i++)
        if (get_rank(board->cells[i]) == ACE)
            return true;
    return false;
}

static void explain_misplaced_aces(const fewest_board *board, board_report *report)
{
    const int column_count = get_column_count(board);
    cell_mask cells = 0;
    int first_row = 0;
    for (int row = SUIT_COUNT - 1; row >= 0; row--) {
        const int cell = row * column_count;
        if (get_rank(board->cells[cell]) != ACE) {
            cells |= get_cell_bit(cell);
            first_row = row;
        }
    }
    append_error(report->error, "row %d must start with an ace, as the board is a game in progress",
                 first_row);
    append_locations(report, cells);
}

static void explain_invalid_board(const fewest_board *board, board_report *report)
{
    const int gap_count = count_gaps(board);
    const int rank_count = get_column_count(board) - (gap_count == SUIT_COUNT);
    if (gap_count == SUIT_COUNT && !has_ace(board)) {
        append_error(report->error, "the aces are missing: a game in progress has them in column "
                                    "0; for a board without aces, use the puzzle montana");
    } else if (gap_count != 0 && gap_count != SUIT_COUNT && board->cell_count % SUIT_COUNT == 0) {
        append_gap_count(board, report);
        append_error(report->error, "; a deal has none, a game in progress has 4");
    } else if (explain_deck_size(board, rank_count, report)) {
        return;
    } else if (has_whole_deck(board, rank_count)) {
        explain_misplaced_aces(board, report);
    } else {
        append_card_faults(board, rank_count, report);
    }
}

/* Blue Moon's layout, so that the board does not depend on the caller's ace_order. */
static bool parse_deal(const char *text, size_t length, fewest_board *board)
{
    if (!deal_pysolfc_game(text, length, board))
        return false;
    board->parameters.values[CARDS_ACE_ORDER] = ACES_AS_DEALT;
    fewest_lay_out(board);
    return true;
}

const puzzle_notation cards_notation = {
    .gap_count = SUIT_COUNT,
    .piece_help = "write suit * 10 + rank (11 to 49), a name such as AS or 10H, or - for a gap",
    .parse_piece = parse_card,
    .format_piece = format_card,
    .get_extent = get_extent,
    .explain_invalid_board = explain_invalid_board,
    .deal_prefix = PYSOLFC_PREFIX,
    .deal_help = PYSOLFC_HELP,
    .parse_deal = parse_deal,
};
