/* The fast path for a board as programs write it. */
#include "solver/notation/fast_path.h"
#include "solver/core/puzzle.h"
#include "solver/notation/draft.h"
#include "solver/notation/puzzle_notation.h"

static bool is_delimiter(char byte)
{
    return byte == ',' || byte == ';' || byte == '\t';
}

static bool is_word_byte(char byte)
{
    return byte > '/' ? byte != ';' : byte == '-';
}

/* These two add the pieces of one row to `board`, and return where it ends or they gave up. */
static const char *read_digit_row(const char *next, const char *end, fewest_board *board)
{
    const unsigned limit = (unsigned)board->puzzle->notation->digit_piece_count;
    int count = board->cell_count;
    while (next < end && count < FEWEST_MAX_CELLS) {
        const unsigned digit = (unsigned)(*next - '0');
        if (digit < limit) {
            board->cells[count++] = (uint8_t)digit;
            next++;
            if (next == end || *next == '\n')
                break;
            if (*next == ' ')
                next++;
        } else if (*next == ' ' || is_delimiter(*next)) {
            next++;
        } else {
            break;
        }
    }
    board->cell_count = (uint8_t)count;
    return next;
}

static const char *read_word_row(const char *next, const char *end, fewest_board *board)
{
    const puzzle_notation *notation = board->puzzle->notation;
    for (;;) {
        while (next < end && *next == ' ')
            next++;
        const char *word = next;
        while (next < end && is_word_byte(*next))
            next++;
        if (next == word || board->cell_count == FEWEST_MAX_CELLS ||
            !notation->parse_piece(word, (size_t)(next - word), &board->cells[board->cell_count],
                                   &board->named))
            return word;
        board->cell_count++;
        if (end - next > 1 && is_delimiter(next[0]) && is_word_byte(next[1]))
            next++;
    }
}

plain_board_extent read_plain_board(const fewest_puzzle *puzzle, fewest_text text,
                                    fewest_board *board)
{
    const bool has_digits = puzzle->notation->digit_piece_count > 0;
    const int row_count = puzzle->rules->row_count;
    fewest_draft draft = {.board.puzzle = puzzle};
    plain_board_extent extent = {};
    const char *next = text.next;
    for (int row = 0;;) {
        const int row_start = draft.board.cell_count;
        next = has_digits ? read_digit_row(next, text.end, &draft.board)
                          : read_word_row(next, text.end, &draft.board);
        const int cell_count = draft.board.cell_count;
        next += text.end - next > 1 && next[0] == '\r' && next[1] == '\n';
        const bool is_text_end = next == text.end;
        if (is_text_end ? !text.last : *next != '\n' && *next != '/')
            return (plain_board_extent){};
        const bool is_line_end = is_text_end || *next++ == '\n';
        extent.line_count += is_line_end && !is_text_end;
        if (cell_count > row_start) {
            draft.row_ends |= get_cell_bit(cell_count);
            extent.last_row_length = cell_count - row_start;
            row++;
        } else if (cell_count == 0) {
            extent.blank_line_count = extent.line_count;
        }
        const bool is_flat = row == 1 && cell_count > get_max_row_length(puzzle);
        if (row < row_count && !is_flat && !is_text_end)
            continue;
        draft.cell_count = draft.board.cell_count;
        if (!is_line_end || !is_valid_draft(&draft))
            return (plain_board_extent){};
        *board = draft.board;
        extent.end = next;
        return extent;
    }
}
