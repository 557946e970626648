/* Finding where the next board of a file ends. There are two readings:
 *   - marked: the next rows are the board's rows, or the next row is the whole board;
 *   - unmarked, as the judges read: the board is the next cells, wherever the lines end.
 * The start of a deck can be a whole smaller deck, so both may be valid. The longer one is then
 * right: after the shorter one, the file would go on with a board that has no low cards. */
#include "solver/notation/board_match.h"
#include "solver/core/puzzle.h"
#include "solver/notation/puzzle_notation.h"

static const board_match pending_match = {.status = MATCH_PENDING};
static const board_match rejected_match = {.status = MATCH_REJECTED};

static board_match wait_for_cells(const match_options *options)
{
    return options->is_complete ? rejected_match : pending_match;
}

static bool is_size_fixed(const match_options *options)
{
    return options->ranks > 0 || options->puzzle->facts.max_ranks == 0;
}

static board_extent get_extent(const fewest_puzzle *puzzle, cell_span span, int ranks)
{
    fewest_board prefix = {.puzzle = puzzle};
    const int min_count = puzzle->notation->get_extent(&prefix, ranks).cell_count;
    if (puzzle->notation->gap_count == 0 || span.count < min_count)
        return (board_extent){min_count, false};
    for (int i = 0; i < min_count; i++)
        prefix.cells[prefix.cell_count++] =
            span.cells[i].is_invalid ? UINT8_MAX : span.cells[i].piece;
    const board_extent extent = puzzle->notation->get_extent(&prefix, ranks);
    if (!extent.continues_at_gap || span.count == min_count)
        return extent;
    if (span.cells[min_count].is_invalid || span.cells[min_count].piece != 0)
        return (board_extent){min_count, false};
    prefix.cells[prefix.cell_count++] = 0;
    return puzzle->notation->get_extent(&prefix, ranks);
}

/* Returns the number of cells up to the first row mark, or 0 if there is none. */
static int find_row_mark(cell_span span)
{
    for (int i = 0; i < span.count; i++)
        if (span.cells[i].has_row_mark)
            return i + 1;
    return 0;
}

bool has_inner_row_mark(cell_span span, int count)
{
    const int marked_count = find_row_mark(span);
    return marked_count > 0 && marked_count < count;
}

static board_extent get_unmarked_extent(const match_options *options, cell_span span)
{
    const fewest_puzzle *puzzle = options->puzzle;
    const int row_length = is_size_fixed(options) ? 0 : find_row_mark(span);
    if (row_length > 0 && row_length <= get_max_row_length(puzzle))
        return (board_extent){row_length * puzzle->rules->row_count, false};
    return get_extent(puzzle, span, resolve_ranks(puzzle, options->ranks));
}

int get_unmarked_size(const match_options *options, cell_span span)
{
    return get_unmarked_extent(options, span).cell_count;
}

bool has_expected_size(const match_options *options, const fewest_board *board)
{
    return options->ranks == 0 ||
           board->cell_count ==
               board->puzzle->notation->get_extent(board, options->ranks).cell_count;
}

bool is_routine_board(const match_options *options, const fewest_board *board)
{
    const fewest_puzzle *puzzle = options->puzzle;
    if (puzzle->facts.max_ranks == 0)
        return true;
    return board->cell_count == options->previous_cell_count && has_expected_size(options, board) &&
           !puzzle->notation->get_extent(board, resolve_ranks(puzzle, options->ranks))
                .continues_at_gap;
}

int count_repeated_cards(cell_span span)
{
    uint64_t seen[4] = {};
    int repeat_count = 0;
    for (int i = 0; i < span.count; i++) {
        const uint8_t piece = span.cells[i].piece;
        repeat_count += piece != 0 && (seen[piece / 64] >> piece % 64 & 1);
        seen[piece / 64] |= (uint64_t)1 << piece % 64;
    }
    return repeat_count;
}

static bool has_second_board(cell_span span)
{
    return count_repeated_cards(span) > 0;
}

static bool has_empty_cells(cell_span span, int count)
{
    for (const text_cell *cell = span.cells; cell < span.cells + count; cell++)
        if (cell->is_empty || cell->leading_empty_count || cell->trailing_empty_count)
            return true;
    return false;
}

/* In a board with row marks, a line may also end inside a row, and the next board may follow on
 * the same line. Every row must still end where it should, with no mark elsewhere. */
static match_status check_row_marks(const match_options *options, cell_span span, int size)
{
    const puzzle_rules *rules = options->puzzle->rules;
    for (int row = 0, i = 0; row < rules->row_count; row++) {
        for (int left = rules->get_row_length(row, size); left > 0; left--, i++) {
            if (left > 1 ? span.cells[i].has_row_mark : !span.cells[i].ends_row && i < size - 1)
                return MATCH_REJECTED;
        }
    }
    /* A last row that is too short would take the next line's first cells, and seem wrapped. */
    const int last_length = rules->get_row_length(rules->row_count - 1, size);
    const cell_span last_row = {span.cells + size - last_length, last_length};
    const bool is_wrapped = take_rows(last_row, 1).count < last_length;
    if (span.cells[size - 1].ends_row)
        return is_wrapped && span.cells[size - 1].has_row_mark ? MATCH_REJECTED : MATCH_FOUND;
    const cell_span rest = {span.cells + size, span.count - size};
    const int next_row_length = find_row_mark(rest);
    if (next_row_length == 0)
        return rest.count > get_max_row_length(options->puzzle) ? MATCH_REJECTED
                                                                : wait_for_cells(options).status;
    /* The next board may have another size, but one more cell before a line end is a surplus. */
    const bool has_surplus = rest.cells[0].ends_row && next_row_length == last_length + 1;
    const bool may_differ =
        options->puzzle->facts.max_ranks > 0 && !has_surplus && (options->has_count || !is_wrapped);
    return next_row_length == rules->get_row_length(0, size) || may_differ ? MATCH_FOUND
                                                                           : MATCH_REJECTED;
}

static board_match match_unmarked(const match_options *options, cell_span span)
{
    const board_extent extent = get_unmarked_extent(options, span);
    const int size = extent.cell_count;
    const bool has_marks = has_inner_row_mark(span, size);
    if (!options->has_count && !has_marks)
        return rejected_match;
    if (span.count < size)
        return wait_for_cells(options);
    if (extent.continues_at_gap && !has_marks && !options->is_complete)
        return pending_match;
    text_draft result;
    read_unmarked_cells(options->puzzle, (cell_span){span.cells, size}, &result);
    if (!is_valid_draft(&result.draft))
        return rejected_match;
    return (board_match){has_marks ? check_row_marks(options, span, size) : MATCH_FOUND, size,
                         result.draft.board};
}

/* Sets `*is_final` if the rows are invalid in a way that rules out the unmarked reading too. */
static board_match match_rows(const match_options *options, cell_span rows, bool *is_final)
{
    text_draft result;
    const rows_status status = read_marked_rows(options->puzzle, rows, &result);
    const int size = result.draft.cell_count;
    const bool is_board =
        is_board_size(options->puzzle, size) && size > get_max_row_length(options->puzzle);
    *is_final |= status == ROWS_AMBIGUOUS || (status == ROWS_INVALID_GRID && is_board);
    if (status != ROWS_VALID || !has_expected_size(options, &result.draft.board))
        return rejected_match;
    return (board_match){MATCH_FOUND, rows.count, result.draft.board};
}

/* What the rows at the start of a span look like. */
typedef struct {
    int ended_count;  /* of at most as many as a board has */
    int first_length; /* empty cells not counted */
    int max_length;
} row_summary;

static row_summary summarize_rows(cell_span span, int row_count)
{
    row_summary summary = {};
    for (int i = 0, length = 0; i < span.count && summary.ended_count < row_count; i++) {
        length += !span.cells[i].is_empty;
        if (summary.ended_count == 0)
            summary.first_length = length;
        if (length > summary.max_length)
            summary.max_length = length;
        if (span.cells[i].ends_row) {
            summary.ended_count++;
            length = 0;
        }
    }
    return summary;
}

/* Returns whether the first row of `span`, which is the valid `board`, may start a larger board. */
static bool may_be_first_row(const match_options *options, cell_span span,
                             const fewest_board *board)
{
    return !is_size_fixed(options) && board->cell_count != options->previous_cell_count &&
           !has_second_board(span);
}

static board_match match_marked(const match_options *options, cell_span span, bool *is_final)
{
    const fewest_puzzle *puzzle = options->puzzle;
    const int row_count = puzzle->rules->row_count;
    const int max_size =
        puzzle->facts.max_ranks > 0 ? FEWEST_MAX_CELLS : get_unmarked_size(options, span);
    const row_summary rows = summarize_rows(span, row_count);
    if (rows.ended_count == 0)
        return rows.first_length > max_size ? rejected_match : wait_for_cells(options);

    const cell_span first_row = take_rows(span, 1);
    const bool may_be_flat =
        is_board_size(puzzle, first_row.count) || has_empty_cells(first_row, first_row.count);
    const board_match flat =
        may_be_flat ? match_rows(options, first_row, is_final) : rejected_match;
    if (rows.max_length > get_max_row_length(puzzle) || *is_final ||
        (flat.status == MATCH_FOUND && !may_be_first_row(options, span, &flat.board)))
        return flat;
    if (rows.ended_count < row_count) {
        const bool is_too_long = span.count >= max_size && puzzle->facts.max_ranks == 0 &&
                                 span.cells[span.count - 1].ends_row;
        return options->is_complete || is_too_long ? flat : pending_match;
    }
    const board_match whole = match_rows(options, take_rows(span, row_count), is_final);
    return whole.status == MATCH_FOUND ? whole : flat;
}

board_match match_board(const match_options *options, cell_span span)
{
    const board_match unmarked = match_unmarked(options, span);
    const int size = unmarked.span_count;
    if (unmarked.status == MATCH_FOUND && !has_empty_cells(span, size) &&
        (is_size_fixed(options) || span.cells[size - 1].ends_row || has_second_board(span)))
        return unmarked;

    bool is_final = false;
    const board_match marked = match_marked(options, span, &is_final);
    if (marked.status == MATCH_REJECTED)
        return is_final ? marked : unmarked;
    if (marked.status == MATCH_PENDING || unmarked.status == MATCH_REJECTED ||
        has_inner_row_mark(span, marked.span_count + 1))
        return marked;
    if (unmarked.status == MATCH_FOUND)
        return size > marked.span_count ? unmarked : marked;

    /* The cells still to come may extend the marked board to a valid unmarked one. */
    const bool is_usual_size = marked.board.cell_count == options->previous_cell_count &&
                               marked.board.cell_count < get_unmarked_size(options, (cell_span){});
    return is_usual_size || has_second_board(span) ? marked : pending_match;
}
