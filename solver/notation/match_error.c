/* Explaining why the next cells of a file are not a board. Every reading has failed, so the task is
 * to report on the one that the author meant. */
#include "solver/notation/match_error.h"
#include "solver/core/puzzle.h"
#include "solver/notation/puzzle_notation.h"

#include <stdlib.h>

static int count_rows(const fewest_draft *draft)
{
    return __builtin_popcountll(draft->row_ends);
}

static bool is_flat_board(const fewest_puzzle *puzzle, int first_row_length)
{
    return first_row_length > get_max_row_length(puzzle) && is_board_size(puzzle, first_row_length);
}

int score_row_lengths(const fewest_puzzle *puzzle, cell_span span)
{
    if (is_flat_board(puzzle, take_rows(span, 1).count))
        return puzzle->rules->row_count;
    text_draft rows;
    read_marked_rows(puzzle, take_rows(span, puzzle->rules->row_count), &rows);
    return count_fitting_rows(&rows.draft, estimate_board_size(&rows.draft));
}

static void explain_truncation(board_report *report, int expected)
{
    append_error(report->error, "the input ends after %d of its %d %ss", report->draft->cell_count,
                 expected, report->draft->board.puzzle->facts.piece);
}

/* Reports on the first `row_count` rows of `span`, which is 1 or as many as a board has. */
static int64_t explain_marked(const match_options *options, cell_span span, int row_count,
                              fewest_error *error)
{
    const fewest_puzzle *puzzle = options->puzzle;
    text_draft rows;
    const rows_status status = read_marked_rows(puzzle, take_rows(span, row_count), &rows);
    const fewest_draft *draft = &rows.draft;
    board_report report = begin_report(error, draft, rows.lines);
    if (status == ROWS_VALID) {
        const int size = puzzle->notation->get_extent(&draft->board, options->ranks).cell_count;
        if (count_rows(draft) == 1 || !explain_row_length(&report, size))
            append_error(error, "the board has %d cells, expected %d", draft->cell_count, size);
        append_error(error, ", as ranks is %d", options->ranks);
    } else if (status == ROWS_AMBIGUOUS || draft->invalid_cells || count_rows(draft) == row_count ||
               find_puzzle_by_shape(draft)) {
        explain_rows_status(&report, status);
    } else {
        const int size =
            count_rows(draft) > 1 ? estimate_board_size(draft) : get_unmarked_size(options, span);
        const bool is_last_row_short = span.count < size && options->is_complete &&
                                       count_fitting_rows(draft, size) >= count_rows(draft) - 1;
        if (is_last_row_short || !explain_row_length(&report, size))
            explain_truncation(&report, size);
    }
    if (status != ROWS_VALID)
        append_gap_advice(&report, take_rows(span, row_count));
    return report.first_line;
}

static int64_t explain_unmarked(const match_options *options, cell_span span, fewest_error *error)
{
    const int size = get_unmarked_size(options, span);
    text_draft cells;
    read_unmarked_cells(options->puzzle,
                        (cell_span){span.cells, span.count < size ? span.count : size}, &cells);
    board_report report = begin_report(error, &cells.draft, cells.lines);
    if (span.count < size && !cells.draft.invalid_cells)
        explain_truncation(&report, size);
    else
        explain_invalid_draft(&report);
    if (options->ranks == 0 && options->puzzle->facts.max_ranks > 0 && !cells.draft.invalid_cells)
        append_error(error, "; the rows are not marked, so ranks is %d unless it is set",
                     options->puzzle->facts.default_ranks);
    append_gap_advice(&report, (cell_span){span.cells, cells.draft.cell_count});
    return report.first_line;
}

/* Returns whether the reading of `row_count` rows is the likelier one, given `error` for it. */
static bool is_marked_likelier(const match_options *options, cell_span span, int row_count,
                               const fewest_error *error)
{
    const fewest_puzzle *puzzle = options->puzzle;
    const int size = get_unmarked_size(options, span);
    text_draft rows;
    const rows_status status = read_marked_rows(puzzle, take_rows(span, row_count), &rows);
    if (!options->has_count || status != ROWS_INVALID ||
        (span.count < size && find_puzzle_by_shape(&rows.draft)) || has_inner_row_mark(span, size))
        return true;
    const int length = rows.draft.cell_count;
    if (row_count == 1 && !is_board_size(puzzle, length))
        return abs(length - size) == 1 && span.count >= size;
    const int fitting_count = score_row_lengths(puzzle, span);
    if (fitting_count < puzzle->rules->row_count)
        return 2 * fitting_count >= count_rows(&rows.draft) && length > count_rows(&rows.draft);
    if (span.count < size || length == size)
        return true;

    /* Lines of equal length may be rows or wrapped text. Taken as rows, wrapped text repeats cards
     * from the next board, or else lacks so many that it has the more faults. */
    if (length > size)
        return 4 * count_repeated_cards(take_rows(span, row_count)) <= length - size;
    fewest_error unmarked_error;
    explain_unmarked(options, span, &unmarked_error);
    return error->cell_count > 0 && error->cell_count <= unmarked_error.cell_count;
}

/* Returns the number of rows that the board at the start of `span` seems to be written in. */
static int estimate_row_count(const fewest_puzzle *puzzle, cell_span span)
{
    const cell_span first_row = take_rows(span, 1);
    text_draft row;
    if (read_marked_rows(puzzle, first_row, &row) == ROWS_AMBIGUOUS)
        return 1;
    const int row_count = puzzle->rules->row_count;
    const int length = row.draft.cell_count;
    const bool is_only_row = first_row.count == span.count && length >= 2 * row_count;
    return is_only_row || (length > get_max_row_length(puzzle) &&
                           score_row_lengths(puzzle, span) != row_count - 1)
               ? 1
               : row_count;
}

int64_t explain_rejected_match(const match_options *options, cell_span span, fewest_error *error)
{
    const int row_count = estimate_row_count(options->puzzle, span);
    int64_t line = explain_marked(options, span, row_count, error);
    if (!is_marked_likelier(options, span, row_count, error))
        line = explain_unmarked(options, span, error);
    return line ? line : span.cells[0].line;
}
