/* An error about a board, with the locations of the cells at fault. */
#include "solver/notation/board_report.h"
#include "solver/core/error.h"
#include "solver/core/puzzle.h"

#include <inttypes.h>
#include <string.h>

/* The rest of the message is for the missing cards, a hint and the line number. */
constexpr size_t LOCATIONS_LENGTH_LIMIT = 360;

cell_mask find_piece_cells(const fewest_board *board, uint8_t piece)
{
    cell_mask cells = 0;
    for (int i = 0; i < board->cell_count; i++)
        if (board->cells[i] == piece)
            cells |= get_cell_bit(i);
    return cells;
}

bool is_board_size(const fewest_puzzle *puzzle, int cell_count)
{
    int total = 0;
    for (int row = 0; row < puzzle->rules->row_count; row++)
        total += puzzle->rules->get_row_length(row, cell_count);
    return total == cell_count && cell_count <= FEWEST_MAX_CELLS;
}

int get_max_row_length(const fewest_puzzle *puzzle)
{
    return puzzle->rules->get_row_length(puzzle->rules->row_count - 1, FEWEST_MAX_CELLS);
}

board_report begin_report(fewest_error *error, const fewest_draft *draft, const int64_t *lines)
{
    error->message[0] = '\0';
    error->cell_count = 0;
    return (board_report){error, draft, lines, 0};
}

/* Rows are as they were marked. A board given as one row is cut into its rows if its size allows.
 */
static fewest_cell locate_cell(const fewest_draft *draft, int index)
{
    const fewest_puzzle *puzzle = draft->board.puzzle;
    const bool is_one_row = (draft->row_ends & (get_cell_bit(draft->cell_count) - 1)) == 0;
    if (is_one_row && is_board_size(puzzle, draft->cell_count)) {
        int row = 0;
        for (; index >= puzzle->rules->get_row_length(row, draft->cell_count); row++)
            index -= puzzle->rules->get_row_length(row, draft->cell_count);
        return (fewest_cell){(uint8_t)row, (uint8_t)index};
    }
    const cell_mask earlier_ends = draft->row_ends & (get_cell_bit(index + 1) - 1);
    const int row_start = earlier_ends ? 63 - __builtin_clzll(earlier_ends) : 0;
    return (fewest_cell){(uint8_t)__builtin_popcountll(earlier_ends), (uint8_t)(index - row_start)};
}

void mark_cells(board_report *report, cell_mask cells)
{
    fewest_error *error = report->error;
    for (; cells && error->cell_count < FEWEST_MAX_CELLS; cells &= cells - 1) {
        const int index = __builtin_ctzll(cells);
        if (report->lines && !report->first_line)
            report->first_line = report->lines[index];
        error->cells[error->cell_count++] = locate_cell(report->draft, index);
    }
}

bool is_report_full(const board_report *report)
{
    return strlen(report->error->message) > LOCATIONS_LENGTH_LIMIT;
}

void append_locations(board_report *report, cell_mask cells)
{
    if (!cells)
        return;
    mark_cells(report, cells);
    for (const char *separator = " ("; cells; cells &= cells - 1, separator = "; ") {
        const int index = __builtin_ctzll(cells);
        const fewest_cell cell = locate_cell(report->draft, index);
        append_error(report->error, "%s", separator);
        if (is_report_full(report)) {
            append_error(report->error, "and %d more", __builtin_popcountll(cells));
            break;
        }
        if (report->lines && report->lines[index] != report->first_line)
            append_error(report->error, "line %" PRId64 ", ", report->lines[index]);
        append_error(report->error, "row %d, column %d", cell.row, cell.column);
    }
    append_error(report->error, ")");
}
