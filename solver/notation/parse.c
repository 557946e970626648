/* Reading a text that holds one board. */
#include "solver/notation/fast_path.h"
#include "solver/notation/marked_rows.h"
#include "solver/notation/title.h"

#include <inttypes.h>
#include <string.h>

/* Returns whether it skipped a title. */
static bool fill_buffer(cell_buffer *buffer, const fewest_puzzle *puzzle, fewest_text text,
                        bool allow_title)
{
    init_cell_buffer(buffer, puzzle);
    bool has_title = false;
    while (buffer->count < MAX_LOOKAHEAD) {
        const text_token token = read_token(&buffer->tokenizer, &text);
        if (token.type == NO_TOKEN)
            break;
        append_token(buffer, &token);
        if (token.type != LINE_END_TOKEN || !allow_title || buffer->count == 0)
            continue;
        allow_title = is_title(puzzle, get_cell_span(buffer, 0));
        if (allow_title) {
            has_title = true;
            buffer->count = 0;
        }
    }
    return has_title;
}

bool fewest_parse_bytes(const fewest_puzzle *puzzle, const char *text, size_t length,
                        fewest_board *board, fewest_error *error)
{
    if (!puzzle || !text || !board)
        return set_error(error, "puzzle, text and board must not be NULL");
    const fewest_text whole_text = {text, text + length, true};
    fewest_board plain_board;
    if (read_plain_board(puzzle, whole_text, &plain_board).end == whole_text.end) {
        *board = plain_board;
        return true;
    }
    cell_buffer buffer;
    /* With no board below it, a title is the board that the user meant. */
    if (fill_buffer(&buffer, puzzle, whole_text, true) && buffer.count == 0)
        fill_buffer(&buffer, puzzle, whole_text, false);
    if (buffer.count >= MAX_LOOKAHEAD)
        for (int i = 0; i < buffer.count; i++)
            buffer.cells[i].is_empty = false; /* so that no reading of a truncated text is valid */

    text_draft result;
    const rows_status status = read_marked_rows(puzzle, get_cell_span(&buffer, 0), &result);
    if (status == ROWS_VALID) {
        *board = result.draft.board;
        return true;
    }
    if (!error)
        return false;
    const bool has_lines = buffer.count > 0 && buffer.cells[buffer.count - 1].line > 1;
    board_report report = begin_report(error, &result.draft, has_lines ? result.lines : nullptr);
    explain_rows_status(&report, status);
    append_gap_advice(&report, get_cell_span(&buffer, 0));
    if (buffer.count == 1) {
        text_tokenizer tokenizer = {};
        fewest_text rest = whole_text;
        const text_token token = read_token(&tokenizer, &rest);
        append_deal_advice(puzzle, token.word, token.length, error);
    }
    return report.first_line && prefix_error(error, "line %" PRId64, report.first_line);
}

bool fewest_parse(const fewest_puzzle *puzzle, const char *text, fewest_board *board,
                  fewest_error *error)
{
    return fewest_parse_bytes(puzzle, text, text ? strlen(text) : 0, board, error);
}
