/* Turning tokens into cells. */
#include "solver/notation/cell_buffer.h"
#include "solver/core/puzzle.h"
#include "solver/notation/draft.h"
#include "solver/notation/puzzle_notation.h"

#include <assert.h>
#include <string.h>

/* A longer run of empty cells is shortened to this, which is still too long for any row. */
constexpr int MAX_EMPTY_RUN = 16;
static_assert(MAX_EMPTY_RUN + MAX_WORD_LENGTH <= FEWEST_MAX_CELLS);

void init_cell_buffer(cell_buffer *buffer, const fewest_puzzle *puzzle)
{
    buffer->puzzle = puzzle;
    buffer->tokenizer = (text_tokenizer){.line = 1};
    buffer->field_count = buffer->previous_field_count = 0;
    buffer->deal_length = 0;
    buffer->count = 0;
}

static text_cell *append_cell(cell_buffer *buffer, uint8_t piece, int64_t line)
{
    assert(buffer->count < MAX_LOOKAHEAD + FEWEST_MAX_CELLS);
    text_cell *cell = &buffer->cells[buffer->count++];
    *cell = (text_cell){.piece = piece, .line = line};
    return cell;
}

static void append_gaps(cell_buffer *buffer, const text_token *token)
{
    for (int i = 0; i < token->empty_cells.count && i < MAX_EMPTY_RUN; i++)
        append_cell(buffer, 0, token->line)->is_empty =
            !token->empty_cells.is_explicit && !token->starts_row;
}

/* Replaces the last cell, a game number, by its board if the number is valid. */
static void expand_deal(cell_buffer *buffer)
{
    const fewest_puzzle *puzzle = buffer->puzzle;
    const size_t prefix_length = strlen(puzzle->notation->deal_prefix);
    fewest_board board = {.puzzle = puzzle};
    if (!puzzle->notation->parse_deal(buffer->deal + prefix_length,
                                      buffer->deal_length - prefix_length, &board))
        return;
    const int64_t line = buffer->cells[--buffer->count].line;
    const uint8_t *piece = board.cells;
    for (int row = 0; row < puzzle->rules->row_count; row++) {
        for (int left = puzzle->rules->get_row_length(row, board.cell_count); left > 0; left--) {
            text_cell *cell = append_cell(buffer, *piece++, line);
            cell->is_named = true;
            cell->ends_row = cell->has_row_mark = left == 1;
        }
    }
}

static void append_word(cell_buffer *buffer, const text_token *token)
{
    const puzzle_notation *notation = buffer->puzzle->notation;
    if (notation->digit_piece_count > 0 &&
        is_digit_run(buffer->puzzle, token->word, token->length)) {
        for (size_t i = 0; i < token->length; i++)
            append_cell(buffer, (uint8_t)(token->word[i] - '0'), token->line);
        return;
    }
    uint8_t piece = 0;
    bool is_named = false;
    const bool is_piece = notation->parse_piece(token->word, token->length, &piece, &is_named);
    if (!is_piece && has_deal_prefix(buffer->puzzle, token->word, token->length)) {
        memcpy(buffer->deal, token->word, token->length);
        buffer->deal_length = (uint8_t)token->length;
    }

    const empty_cell_run run = token->empty_cells;
    const bool has_empty_cells = notation->gap_count > 0 && run.count > 0 && !buffer->deal_length;
    const bool is_edge = token->starts_row && !run.is_explicit;
    if (has_empty_cells && !is_edge)
        append_gaps(buffer, token);
    text_cell *cell = append_cell(buffer, is_piece ? piece : 0, token->line);
    cell->is_named = is_piece && is_named;
    if (has_empty_cells && is_edge) {
        cell->leading_empty_count = run.count;
        cell->has_quoted_edge = run.is_quoted;
    }
    if (!is_piece) {
        cell->is_invalid = true;
        cell->word_length =
            (uint8_t)(token->length < sizeof cell->word ? token->length : sizeof cell->word);
        memcpy(cell->word, token->word, cell->word_length);
    }
}

/* Returns whether a row of only the empty cells of `run` is a row of gaps, and not a blank row. A
 * line of tabs is taken as blank unless an earlier row shows its width. */
static bool is_gap_row(const cell_buffer *buffer, empty_cell_run run)
{
    const puzzle_notation *notation = buffer->puzzle->notation;
    return notation->has_gap_rows && run.count <= notation->gap_count &&
           (buffer->previous_field_count ? buffer->previous_field_count == run.count
                                         : !run.is_tab_delimited);
}

static void append_row_end(cell_buffer *buffer, const text_token *token)
{
    const empty_cell_run run = token->empty_cells;
    const bool has_gaps = buffer->puzzle->notation->gap_count > 0;
    if (has_gaps && (run.is_explicit || (token->starts_row && is_gap_row(buffer, run))))
        append_gaps(buffer, token);
    if (!token->starts_row && buffer->field_count > 1)
        buffer->previous_field_count = buffer->field_count;
    buffer->field_count = 0;
    if (buffer->count == 0)
        return;
    text_cell *cell = &buffer->cells[buffer->count - 1];
    if (has_gaps && !run.is_explicit && !token->starts_row && !cell->ends_row) {
        cell->trailing_empty_count = run.count;
        cell->has_quoted_edge |= run.is_quoted;
    }
    cell->ends_row = true;
    cell->precedes_comment |= token->follows_comment;
    cell->has_row_mark |= token->type == ROW_MARK_TOKEN;
}

void append_token(cell_buffer *buffer, const text_token *token)
{
    assert(buffer->count < MAX_LOOKAHEAD && token->type != NO_TOKEN);
    buffer->field_count += (size_t)token->empty_cells.count + (token->type == WORD_TOKEN);
    if (buffer->deal_length > 0 &&
        (token->type == WORD_TOKEN ? has_deal_prefix(buffer->puzzle, token->word, token->length)
                                   : !token->empty_cells.is_explicit))
        expand_deal(buffer);
    buffer->deal_length = 0;
    if (token->type == WORD_TOKEN)
        append_word(buffer, token);
    else
        append_row_end(buffer, token);
}

void remove_first_cells(cell_buffer *buffer, int count)
{
    assert(count <= buffer->count);
    buffer->count -= count;
    memmove(buffer->cells, buffer->cells + count, (size_t)buffer->count * sizeof(text_cell));
}
