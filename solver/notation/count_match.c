/* Deciding whether the number that starts a file is its count. It is a piece if it starts valid
 * boards whose rows are marked, or if such rows fit better with it than without it. Taking a piece
 * for a count would shift every later piece, which often gives another valid triangle. */
#include "solver/notation/count_match.h"
#include "solver/core/puzzle.h"
#include "solver/notation/match_error.h"
#include "solver/notation/puzzle_notation.h"

static bool has_one_cell_row(const fewest_puzzle *puzzle)
{
    return puzzle->rules->get_row_length(0, FEWEST_MAX_CELLS) == 1;
}

bool may_number_be_piece(const fewest_puzzle *puzzle, const text_cell *first_cell,
                         leading_number number)
{
    const bool may_have_gaps = puzzle->notation->has_gap_rows && (first_cell->leading_empty_count ||
                                                                  first_cell->trailing_empty_count);
    return number.cell_count == 1 && !first_cell->is_invalid &&
           (!first_cell->ends_row || may_have_gaps || has_one_cell_row(puzzle));
}

/* Returns whether the first line is as long as a board of `size` cells, or one cell shorter. */
static bool starts_with_flat_board(cell_span span, int size)
{
    const cell_span line = take_rows(span, 1);
    return line.cells[line.count - 1].ends_row && (line.count == size || line.count == size - 1);
}

/* The number is the count if the file has exactly `total` cells. */
static number_role classify_by_total(const match_options *options, cell_span span, int64_t total)
{
    if (span.count <= total && !options->is_complete)
        return NUMBER_PENDING;
    return span.count == total ? NUMBER_IS_COUNT : NUMBER_IS_PIECE;
}

/* Returns whether `span` has the rows of a triangle with one fault: a row of the wrong length below
 * the top, or no top row. No judge's file breaks its lines like that. */
static bool has_ascending_rows(const fewest_puzzle *puzzle, cell_span span)
{
    const int row_count = puzzle->rules->row_count;
    if (span.cells[0].ends_row)
        return score_row_lengths(puzzle, span) >= row_count - 1;
    for (int row = 1, end = 0; row < row_count; row++) {
        end += puzzle->rules->get_row_length(row, FEWEST_MAX_CELLS);
        if (take_rows(span, row).count != end)
            return false;
    }
    return true;
}

/* Removes the next board from `span`. `remaining_count` is negative in a file without a count.
 * Where the file may end, its end is MATCH_FOUND. */
static match_status skip_board(match_options *options, cell_span *span, int64_t remaining_count)
{
    if (span->count == 0 && !options->is_complete)
        return MATCH_PENDING;
    if (span->count == 0 || remaining_count == 0)
        return span->count == 0 && remaining_count <= 0 ? MATCH_FOUND : MATCH_REJECTED;
    const board_match match = match_board(options, *span);
    if (match.status == MATCH_FOUND) {
        *span = (cell_span){span->cells + match.span_count, span->count - match.span_count};
        options->previous_cell_count = match.board.cell_count;
    }
    return match.status;
}

/* `span` starts with a valid deck in lines. So does a counted file whose first board ends with the
 * card that the count spells, so both readings are followed until one fails. */
static number_role compare_readings(match_options options, cell_span span, int64_t count)
{
    const bool is_buffer_full = span.count >= MAX_LOOKAHEAD;
    options.is_complete &= !is_buffer_full;
    match_options count_options = options;
    count_options.has_count = true;
    cell_span rest = {span.cells + 1, span.count - 1};
    for (;; count--) {
        const match_status piece_status = skip_board(&options, &span, -1);
        const match_status count_status = skip_board(&count_options, &rest, count);
        if (piece_status == MATCH_FOUND && count_status == MATCH_REJECTED)
            return NUMBER_IS_PIECE;
        if (piece_status == MATCH_PENDING || count_status == MATCH_PENDING)
            return is_buffer_full ? NUMBER_IS_PIECE : NUMBER_PENDING;
        if (piece_status == MATCH_REJECTED)
            return count_status == MATCH_FOUND ? NUMBER_IS_COUNT : NUMBER_IS_AMBIGUOUS;
        if (count == 0)
            return NUMBER_IS_AMBIGUOUS;
    }
}

number_role classify_number(const match_options *options, cell_span span, leading_number number)
{
    const fewest_puzzle *puzzle = options->puzzle;
    if (!may_number_be_piece(puzzle, span.cells, number))
        return NUMBER_IS_COUNT;

    /* A count that is also a ship is so small that the whole file fits the buffer. */
    const int size = get_unmarked_size(options, span);
    const bool has_digit_pieces = puzzle->notation->digit_piece_count > 0;
    if (has_digit_pieces && starts_with_flat_board(span, size))
        return classify_by_total(options, span, 1 + (number.value * size));

    const board_match piece_match = match_board(options, span);
    if (piece_match.status == MATCH_PENDING)
        return NUMBER_PENDING;
    if (piece_match.status == MATCH_FOUND)
        return has_digit_pieces || has_inner_row_mark(span, piece_match.span_count + 1)
                   ? NUMBER_IS_PIECE
                   : compare_readings(*options, span, number.value);
    if (span.count == 1)
        return NUMBER_IS_COUNT;
    if (has_one_cell_row(puzzle) && has_ascending_rows(puzzle, span))
        return NUMBER_IS_PIECE;

    const cell_span rest = {span.cells + 1, span.count - 1};
    match_options count_options = *options;
    count_options.has_count = true;
    const match_status count_status = match_board(&count_options, rest).status;
    if (count_status != MATCH_REJECTED)
        return count_status == MATCH_FOUND ? NUMBER_IS_COUNT : NUMBER_PENDING;
    const int piece_score = score_row_lengths(puzzle, span);
    return piece_score > 1 && piece_score > score_row_lengths(puzzle, rest) ? NUMBER_IS_PIECE
                                                                            : NUMBER_IS_COUNT;
}
