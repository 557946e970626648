/* Reading a file of boards that arrives in pieces: its titles, its count and its end. */
#include "solver/core/puzzle.h"
#include "solver/notation/count_match.h"
#include "solver/notation/fast_path.h"
#include "solver/notation/match_error.h"
#include "solver/notation/puzzle_notation.h"
#include "solver/notation/title.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { NO_COUNT = -1, MAX_COUNT_DIGITS = 15, MAX_TITLE_LINES = 100 };

/* The index of "ranks" among the parameters of a puzzle that has it. */
enum { RANKS_PARAMETER = 0 };

/* It holds no pointer into itself, so a fewest_reader can be copied. */
typedef struct {
    match_options options;
    fewest_parameters parameters;
    int min_cell_count; /* of a board whose rows are not marked */

    /* Until the first board, a number at the start of the buffer may be the count or pieces. */
    leading_number number; /* its cell_count is 0 if there is none */

    bool allows_title;
    int title_line_count;
    int line_start;        /* while allows_title: the index of the current line's first cell */
    text_cell first_title; /* its first word; `line` is 0 if there is none */

    bool needs_match; /* the buffer has changed in a way that may complete a board */
    bool has_failed;
    cell_buffer buffer;
} reader_state;

static_assert(sizeof(reader_state) <= sizeof(fewest_reader){}.state);

static reader_state *get_state(fewest_reader *reader)
{
    return (reader_state *)&reader->state;
}

static void set_ranks(reader_state *state, int ranks)
{
    const fewest_puzzle *puzzle = state->options.puzzle;
    if (!puzzle)
        return;
    state->options.ranks = puzzle->facts.max_ranks > 0 ? ranks : 0;
    const int min_ranks = ranks >= puzzle->facts.min_ranks && ranks <= puzzle->facts.max_ranks
                              ? ranks
                              : puzzle->facts.default_ranks;
    state->min_cell_count =
        puzzle->notation->get_extent(&(fewest_board){.puzzle = puzzle}, min_ranks).cell_count;
}

void fewest_reader_start(fewest_reader *reader, const fewest_puzzle *puzzle, int ranks)
{
    if (!reader)
        return;
    *reader = (fewest_reader){.expected = NO_COUNT};
    reader_state *state = get_state(reader);
    *state = (reader_state){.options.puzzle = puzzle, .allows_title = true};
    init_cell_buffer(&state->buffer, puzzle);
    set_ranks(state, ranks);
}

void fewest_reader_set_parameters(fewest_reader *reader, fewest_parameters parameters)
{
    if (!reader)
        return;
    get_state(reader)->parameters = parameters;
    if (parameters.values[RANKS_PARAMETER])
        set_ranks(get_state(reader), parameters.values[RANKS_PARAMETER]);
}

/* ---- The start of the file ---- */

/* Returns the value of a word of digits, or NO_COUNT. */
static int64_t parse_count(const text_token *token)
{
    int64_t count = 0;
    for (size_t i = 0; i < token->length; i++) {
        if (token->word[i] < '0' || token->word[i] > '9' || i == MAX_COUNT_DIGITS)
            return NO_COUNT;
        count = count * 10 + (token->word[i] - '0');
    }
    return count;
}

static void accept_count(fewest_reader *reader)
{
    reader_state *state = get_state(reader);
    remove_first_cells(&state->buffer, state->number.cell_count);
    reader->expected = state->number.value;
    state->options.has_count = true;
    state->number.cell_count = 0;
}

static void end_header_line(fewest_reader *reader)
{
    reader_state *state = get_state(reader);
    cell_buffer *buffer = &state->buffer;
    const cell_span line = get_cell_span(buffer, state->line_start);
    if (state->title_line_count < MAX_TITLE_LINES && is_title(buffer->puzzle, line)) {
        state->title_line_count++;
        for (int i = 0; i < line.count && !state->first_title.line; i++)
            if (line.cells[i].is_invalid)
                state->first_title = line.cells[i];
        buffer->count = state->line_start;
        if (buffer->count == 0)
            state->number.cell_count = 0;
    } else if (buffer->count > state->number.cell_count) {
        state->allows_title = false;
    } else if (buffer->count > 0 &&
               !may_number_be_piece(buffer->puzzle, buffer->cells, state->number)) {
        accept_count(reader);
    }
    state->line_start = buffer->count;
}

static void append_header_token(fewest_reader *reader, const text_token *token)
{
    reader_state *state = get_state(reader);
    cell_buffer *buffer = &state->buffer;
    const bool is_first_word = token->type == WORD_TOKEN && buffer->count == 0;
    const bool follows_number = buffer->count == state->number.cell_count && state->line_start == 0;
    const int previous_count = buffer->count;
    append_token(buffer, token);
    if (is_first_word && reader->expected == NO_COUNT && buffer->tokenizer.bracket_depth == 0 &&
        (state->number.value = parse_count(token)) != NO_COUNT)
        state->number.cell_count = buffer->count;
    if (token->type == ROW_MARK_TOKEN && follows_number)
        state->number.cell_count = 0;
    const bool has_changed = buffer->count != previous_count || !token->starts_row;
    if (token->type == LINE_END_TOKEN)
        end_header_line(reader);
    if (buffer->count >= MAX_LOOKAHEAD ||
        (has_changed &&
         !may_become_title(buffer->puzzle, get_cell_span(buffer, state->line_start))))
        state->allows_title = false;
}

/* ---- Boards and errors ---- */

static fewest_read_status fail_on_line(fewest_reader *reader, int64_t line, fewest_error *error)
{
    get_state(reader)->has_failed = true;
    prefix_error(error, "line %" PRId64, line);
    return FEWEST_READ_ERROR;
}

static fewest_read_status reject_surplus(fewest_reader *reader, fewest_error *error)
{
    const cell_buffer *buffer = &get_state(reader)->buffer;
    const text_cell *cell = &buffer->cells[0];
    char name[FEWEST_NAME_SIZE];
    const size_t length = buffer->puzzle->notation->format_piece(cell->piece, cell->is_named, name);
    char quoted[QUOTE_SIZE];
    set_error(error, "the count is %" PRId64 ", but more follows the last board: %s",
              reader->expected,
              cell->is_invalid ? quote_word(cell->word, cell->word_length, quoted)
                               : quote_word(name, length, quoted));
    return fail_on_line(reader, cell->line, error);
}

static fewest_read_status reject_number(fewest_reader *reader, fewest_error *error)
{
    const reader_state *state = get_state(reader);
    set_error(error,
              "%" PRId64 " may be the count or the first card, and a later board is invalid either "
              "way; put the count on a line of its own",
              state->number.value);
    return fail_on_line(reader, state->buffer.cells[0].line, error);
}

static fewest_read_status reject_board(fewest_reader *reader, fewest_error *error)
{
    const reader_state *state = get_state(reader);
    const cell_span span = get_cell_span(&state->buffer, 0);
    reader->line = span.cells[0].line;
    const int64_t line = error ? explain_rejected_match(&state->options, span, error) : 0;
    if (span.count == 1 && span.cells[0].is_invalid)
        append_deal_advice(state->options.puzzle, span.cells[0].word, span.cells[0].word_length,
                           error);
    prefix_error(error, "board %" PRId64, reader->boards + 1);
    return fail_on_line(reader, line, error);
}

static fewest_read_status end_file(fewest_reader *reader, fewest_error *error)
{
    const reader_state *state = get_state(reader);
    const text_cell *title = &state->first_title;
    char quoted[QUOTE_SIZE];
    if (reader->boards == reader->expected || (reader->expected == NO_COUNT && reader->boards > 0))
        return FEWEST_READ_END;
    if (reader->expected != NO_COUNT) {
        set_error(error, "the count is %" PRId64 ", but the input ends after %" PRId64 " board%s",
                  reader->expected, reader->boards, get_plural_suffix(reader->boards));
        char digits[MAX_COUNT_DIGITS + 1];
        const int length = snprintf(digits, sizeof digits, "%" PRId64, reader->expected);
        if (reader->boards == 0)
            append_deal_advice(state->options.puzzle, digits, (size_t)length, error);
    } else if (title->line) {
        set_error(error, "expected a board, found only the title %s",
                  quote_word(title->word, title->word_length, quoted));
        return fail_on_line(reader, title->line, error);
    } else {
        set_error(error, "the input is empty; expected a board");
    }
    return fail_on_line(reader, state->buffer.tokenizer.line, error);
}

static fewest_read_status return_board(fewest_reader *reader, int64_t line, fewest_board *board)
{
    reader_state *state = get_state(reader);
    board->parameters = state->parameters;
    state->options.previous_cell_count = board->cell_count;
    state->allows_title = false;
    reader->line = line;
    reader->boards++;
    return FEWEST_READ_BOARD;
}

/* Returns FEWEST_READ_MORE if the buffer does not yet decide what comes next. */
static fewest_read_status take_board(fewest_reader *reader, fewest_board *board,
                                     fewest_error *error)
{
    reader_state *state = get_state(reader);
    cell_buffer *buffer = &state->buffer;
    state->options.is_complete = buffer->tokenizer.has_ended || buffer->count >= MAX_LOOKAHEAD;
    if (state->number.cell_count > 0) {
        const number_role role =
            classify_number(&state->options, get_cell_span(buffer, 0), state->number);
        if (role == NUMBER_PENDING)
            return FEWEST_READ_MORE;
        if (role == NUMBER_IS_AMBIGUOUS)
            return reject_number(reader, error);
        if (role == NUMBER_IS_COUNT)
            accept_count(reader);
        state->number.cell_count = 0;
        state->options.is_complete = buffer->tokenizer.has_ended || buffer->count >= MAX_LOOKAHEAD;
    }
    if (buffer->count == 0)
        return buffer->tokenizer.has_ended ? end_file(reader, error) : FEWEST_READ_MORE;
    if (reader->boards == reader->expected)
        return reject_surplus(reader, error);

    const board_match match = match_board(&state->options, get_cell_span(buffer, 0));
    if (match.status == MATCH_FOUND) {
        const int64_t line = buffer->cells[0].line;
        remove_first_cells(buffer, match.span_count);
        *board = match.board;
        return return_board(reader, line, board);
    }
    /* An error waits for the end of the row, so that it can give the row's length. */
    const bool can_explain = state->options.is_complete || get_last_cell(buffer)->ends_row;
    return match.status == MATCH_REJECTED && can_explain ? reject_board(reader, error)
                                                         : FEWEST_READ_MORE;
}

static bool take_plain_board(fewest_reader *reader, fewest_text *text, fewest_board *board)
{
    reader_state *state = get_state(reader);
    cell_buffer *buffer = &state->buffer;
    if (buffer->count > 0 || reader->boards == 0 || reader->boards == reader->expected ||
        !is_tokenizer_idle(&buffer->tokenizer))
        return false;
    const plain_board_extent extent = read_plain_board(buffer->puzzle, *text, board);
    if (!extent.end || !is_routine_board(&state->options, board))
        return false;
    return_board(reader, buffer->tokenizer.line + extent.blank_line_count, board);
    skip_lines(&buffer->tokenizer, extent.line_count);
    buffer->field_count = 0;
    buffer->previous_field_count = (size_t)extent.last_row_length;
    text->next = extent.end;
    return true;
}

/* Adds `token` to the buffer, and returns whether that may decide what comes next. */
static bool accept_token(fewest_reader *reader, const text_token *token)
{
    reader_state *state = get_state(reader);
    cell_buffer *buffer = &state->buffer;
    const int previous_count = buffer->count;
    const bool had_row_end = get_last_cell(buffer)->ends_row;
    const bool had_row_mark = get_last_cell(buffer)->has_row_mark;
    if (state->allows_title) {
        append_header_token(reader, token);
        return !state->allows_title;
    }
    append_token(buffer, token);
    if (token->type == WORD_TOKEN)
        return had_row_end || get_last_cell(buffer)->ends_row ||
               buffer->count >= state->min_cell_count || reader->boards == reader->expected;
    return buffer->count != previous_count || get_last_cell(buffer)->ends_row != had_row_end ||
           get_last_cell(buffer)->has_row_mark != had_row_mark;
}

static bool check_arguments(fewest_reader *reader, const fewest_text *text,
                            const fewest_board *board, fewest_error *error)
{
    if (!reader || !text || !board || !get_state(reader)->options.puzzle)
        return set_error(error, "reader, its puzzle, text and board must not be NULL");
    const reader_state *state = get_state(reader);
    const fewest_facts *facts = &state->options.puzzle->facts;
    const int ranks = state->options.ranks;
    if (ranks != 0 && (ranks < facts->min_ranks || ranks > facts->max_ranks))
        return set_error(error, "ranks must be from %d to %d, not %d", facts->min_ranks,
                         facts->max_ranks, ranks);
    if (!text->next && text->end)
        return set_error(error, "text.next must not be NULL");
    return !state->has_failed || set_error(error, "the reader has already reported an error");
}

fewest_read_status fewest_read(fewest_reader *reader, fewest_text *text, fewest_board *board,
                               fewest_error *error)
{
    if (!check_arguments(reader, text, board, error))
        return FEWEST_READ_ERROR;
    if (take_plain_board(reader, text, board))
        return FEWEST_READ_BOARD;
    reader_state *state = get_state(reader);
    cell_buffer *buffer = &state->buffer;
    for (;;) {
        if (state->needs_match || buffer->tokenizer.has_ended) {
            const fewest_read_status status = take_board(reader, board, error);
            if (status != FEWEST_READ_MORE)
                return status;
            state->needs_match = false;
        }
        const text_token token = read_token(&buffer->tokenizer, text);
        if (token.type == NO_TOKEN)
            return FEWEST_READ_MORE;
        state->needs_match = accept_token(reader, &token);
    }
}
