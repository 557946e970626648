/* Reading a board whose rows are marked.
 *
 * The rows form a grid, from the first column that holds a word to the last. An empty cell inside
 * it is a gap. The empty columns around it are padding, unless they hold the gaps; so each way of
 * taking some of them in is tried, and exactly one must give a valid board. */
#include "solver/notation/marked_rows.h"
#include "solver/core/puzzle.h"
#include "solver/notation/puzzle_notation.h"

#include <limits.h>
#include <string.h>

typedef struct {
    int start, end;
} column_range;

typedef struct {
    int row_count;
    column_range columns;
    int min_field_count, max_field_count; /* of a row, with all its empty cells */
    int word_count, inner_empty_count;
    bool has_quoted_edge;
} row_grid;

/* As a range, this takes in no empty cell at either end of a row. */
static const column_range no_columns = {INT_MAX, 0};

static int get_minimum(int a, int b)
{
    return a < b ? a : b;
}

static int get_maximum(int a, int b)
{
    return a > b ? a : b;
}

cell_span take_rows(cell_span span, int row_count)
{
    int count = 0;
    while (count < span.count && row_count > 0)
        row_count -= span.cells[count++].ends_row;
    return (cell_span){span.cells, count};
}

static row_grid measure_grid(cell_span span)
{
    row_grid grid = {.columns = no_columns, .min_field_count = INT_MAX};
    for (int start = 0, end = 1; end <= span.count; end++) {
        const text_cell *last = &span.cells[end - 1];
        grid.inner_empty_count += last->is_empty;
        if (!last->ends_row && end < span.count)
            continue;
        const text_cell *first = &span.cells[start];
        const int end_column = first->leading_empty_count + end - start;
        const int field_count = end_column + last->trailing_empty_count;
        grid.row_count++;
        grid.columns.start = get_minimum(grid.columns.start, first->leading_empty_count);
        grid.columns.end = get_maximum(grid.columns.end, end_column);
        grid.min_field_count = get_minimum(grid.min_field_count, field_count);
        grid.max_field_count = get_maximum(grid.max_field_count, field_count);
        grid.has_quoted_edge |= first->has_quoted_edge || last->has_quoted_edge;
        start = end;
    }
    grid.word_count = span.count - grid.inner_empty_count;
    return grid;
}

static void add_text_cell(text_draft *result, const text_cell *cell)
{
    fewest_draft *draft = &result->draft;
    if (draft->cell_count < MAX_DRAFT_CELLS)
        result->lines[draft->cell_count] = cell->line;
    draft->board.named |= cell->is_named;
    if (cell->is_invalid)
        add_invalid_word(draft, cell->word, cell->word_length);
    else
        add_draft_piece(draft, cell->piece);
}

static void add_gaps(text_draft *result, int count, int64_t line)
{
    for (; count > 0; count--)
        add_text_cell(result, &(text_cell){.line = line});
}

/* Takes the empty cells at the ends of the rows as gaps where they lie within `columns`. */
static void build_draft(const fewest_puzzle *puzzle, cell_span span, column_range columns,
                        bool skip_inner_empty_cells, text_draft *result)
{
    result->draft = (fewest_draft){.board.puzzle = puzzle};
    int column = 0;
    for (int i = 0; i < span.count; i++) {
        const text_cell *cell = &span.cells[i];
        if (column == 0) {
            column = cell->leading_empty_count;
            add_gaps(result, column - columns.start, cell->line);
        }
        column++;
        if (!cell->is_empty || !skip_inner_empty_cells)
            add_text_cell(result, cell);
        if (cell->ends_row || i == span.count - 1) {
            add_gaps(result, get_minimum(cell->trailing_empty_count, columns.end - column),
                     cell->line);
            fewest_draft_end_row(&result->draft);
            column = 0;
        }
    }
}

void read_unmarked_cells(const fewest_puzzle *puzzle, cell_span span, text_draft *result)
{
    result->draft = (fewest_draft){.board.puzzle = puzzle};
    for (int i = 0; i < span.count; i++)
        add_text_cell(result, &span.cells[i]);
    fewest_draft_end_row(&result->draft);
}

static bool has_same_cells(const fewest_board *a, const fewest_board *b)
{
    return a->cell_count == b->cell_count && memcmp(a->cells, b->cells, a->cell_count) == 0;
}

/* `result` arrives as the reading of the grid alone. Tries the empty columns around it as gaps. */
static rows_status try_edge_columns(cell_span span, const row_grid *grid, text_draft *result)
{
    const fewest_puzzle *puzzle = result->draft.board.puzzle;
    const int limit = puzzle->notation->gap_count / get_maximum(1, grid->row_count);
    const int max_left = get_minimum(limit, grid->columns.start);
    const int max_right = get_maximum(0, grid->min_field_count - grid->columns.end);
    bool is_valid = is_valid_draft(&result->draft);
    bool has_edge_gaps = false;
    for (int left = 0; left <= max_left; left++) {
        for (int right = left == 0; right <= get_minimum(limit - left, max_right); right++) {
            const column_range columns = {grid->columns.start - left, grid->columns.end + right};
            text_draft wider;
            build_draft(puzzle, span, columns, false, &wider);
            if (!is_valid_draft(&wider.draft)) {
                if (!is_board_size(puzzle, result->draft.cell_count) &&
                    is_board_size(puzzle, wider.draft.cell_count))
                    *result = wider;
                continue;
            }
            /* Between gaps and padding, "" decides for gaps. */
            const bool is_ambiguous = is_valid && (has_edge_gaps || !grid->has_quoted_edge) &&
                                      !has_same_cells(&result->draft.board, &wider.draft.board);
            *result = wider;
            if (is_ambiguous)
                return ROWS_AMBIGUOUS;
            is_valid = has_edge_gaps = true;
        }
    }
    return is_valid ? ROWS_VALID : ROWS_INVALID;
}

/* Returns whether the empty cells are too many to be gaps, and as many as a repeated delimiter
 * between all words gives. */
static bool has_repeated_delimiters(const row_grid *grid, int gap_count)
{
    const int boundary_count = grid->word_count - grid->row_count;
    return grid->inner_empty_count > gap_count && boundary_count > 0 &&
           grid->inner_empty_count % boundary_count == 0;
}

rows_status read_marked_rows(const fewest_puzzle *puzzle, cell_span span, text_draft *result)
{
    const int gap_count = puzzle->notation->gap_count;
    if (gap_count == 0 || span.count == 0) {
        build_draft(puzzle, span, no_columns, false, result);
        return is_valid_draft(&result->draft) ? ROWS_VALID : ROWS_INVALID;
    }
    const row_grid grid = measure_grid(span);
    build_draft(puzzle, span, grid.columns, false, result);
    const rows_status status = try_edge_columns(span, &grid, result);
    if (status != ROWS_INVALID)
        return status;

    const bool is_rectangle = grid.min_field_count == grid.max_field_count;
    const int grid_size = grid.row_count * (grid.columns.end - grid.columns.start);
    if (is_rectangle && grid_size - grid.word_count == gap_count)
        return ROWS_INVALID_GRID;

    /* The delimiters may be uneven indentation or alignment. */
    text_draft trimmed;
    build_draft(puzzle, span, no_columns, has_repeated_delimiters(&grid, gap_count), &trimmed);
    const bool is_valid = is_valid_draft(&trimmed.draft);
    if (is_valid || !is_rectangle)
        *result = trimmed;
    return is_valid ? ROWS_VALID : ROWS_INVALID;
}

/* A deal of `cards` has no gaps, so there only a whole deck in uneven rows suggests any. */
static bool lacks_gaps(const fewest_draft *draft, bool has_wrong_rows)
{
    const fewest_puzzle *puzzle = draft->board.puzzle;
    const int gap_count = __builtin_popcountll(find_piece_cells(&draft->board, 0));
    if (!puzzle->notation->has_gap_rows)
        return gap_count == 0 && has_wrong_rows && is_board_size(puzzle, draft->cell_count);
    return gap_count == 0 || (has_wrong_rows && gap_count < puzzle->notation->gap_count) ||
           __builtin_popcountll(draft->row_ends) == puzzle->rules->row_count - 1;
}

void append_gap_advice(board_report *report, cell_span span)
{
    const fewest_draft *draft = report->draft;
    if (draft->board.puzzle->notation->gap_count == 0 || draft->invalid_cells ||
        draft->cell_count <= 1)
        return;
    bool has_comment = false;
    for (int i = 0; i < span.count; i++)
        has_comment |= span.cells[i].precedes_comment;
    const bool has_wrong_rows =
        __builtin_popcountll(draft->row_ends) > 1 && !find_puzzle_by_shape(draft);
    const bool is_short_of_gaps = lacks_gaps(draft, has_wrong_rows);
    if (has_comment && (is_short_of_gaps || has_wrong_rows ||
                        !is_board_size(draft->board.puzzle, draft->cell_count)))
        append_error(report->error, "; # starts a comment, so write - for each gap");
    else if (is_short_of_gaps)
        append_error(report->error, "; write - for each gap, as spaces and blank rows are skipped");
}

void explain_rows_status(board_report *report, rows_status status)
{
    if (status != ROWS_AMBIGUOUS) {
        explain_invalid_draft(report);
        return;
    }
    append_error(report->error, "the empty cells");
    append_locations(report, find_piece_cells(&report->draft->board, 0));
    append_error(report->error, " may be gaps or padding, and both readings give a valid board; "
                                "write - in each gap, and remove any other empty cells");
}
