/* The notation of the triangle: a ship is the digit of its type. */
#include "solver/core/error.h"
#include "solver/notation/puzzle_notation.h"
#include "solver/puzzles/triangle/rules.h"

/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is puzzle_notation's */
static bool parse_ship(const char *word, size_t length, uint8_t *piece, bool *is_named)
{
    (void)is_named;
    if (length != 1 || word[0] < '0' || word[0] >= '0' + TRIANGLE_ROWS)
        return false;
    *piece = (uint8_t)(word[0] - '0');
    return true;
}

static size_t format_ship(uint8_t piece, bool is_named, char *name)
{
    (void)is_named;
    name[0] = (char)(piece < TRIANGLE_ROWS ? '0' + piece : '?');
    return 1;
}

static board_extent get_extent(const fewest_board *prefix, int ranks)
{
    (void)prefix;
    (void)ranks;
    return (board_extent){.cell_count = TRIANGLE_CELLS};
}

/* Reports the types that have too many ships, with their cells, or else those with too few. */
static void explain_type_counts(const fewest_board *board, bool is_surplus, board_report *report)
{
    for (int type = 0; type < TRIANGLE_ROWS; type++) {
        const cell_mask cells = find_piece_cells(board, (uint8_t)type);
        const int ship_count = __builtin_popcountll(cells);
        if (ship_count == type + 1 || (ship_count > type + 1) != is_surplus)
            continue;
        append_error(report->error, "%s%d ship%s of type %d, expected %d",
                     report->error->message[0] ? "; " : "the board has ", ship_count,
                     get_plural_suffix(ship_count), type, type + 1);
        if (is_surplus)
            append_locations(report, cells);
    }
}

static void explain_invalid_board(const fewest_board *board, board_report *report)
{
    if (board->cell_count != TRIANGLE_CELLS) {
        append_error(report->error, "the board has %d ship%s, expected %d", board->cell_count,
                     get_plural_suffix(board->cell_count), TRIANGLE_CELLS);
        return;
    }
    explain_type_counts(board, true, report);
    explain_type_counts(board, false, report);
}

const puzzle_notation triangle_notation = {
    .digit_piece_count = TRIANGLE_ROWS,
    .piece_help = "ships are 0 to 5",
    .parse_piece = parse_ship,
    .format_piece = format_ship,
    .get_extent = get_extent,
    .explain_invalid_board = explain_invalid_board,
};
