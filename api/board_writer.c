/* Boards and moves as JSON. A solution is most of its reply, so each public function reserves its
 * maximum size once, and the format_ functions write at `end` unchecked and return the new end. */
#include "api/board_writer.h"

constexpr size_t MAX_PIECE_JSON_SIZE = sizeof "null,";

#define COPY_LITERAL(end, literal) ((char *)mempcpy(end, literal, sizeof(literal) - 1))

static char *format_piece(char *end, const fewest_board *board, uint8_t piece)
{
    if (!board->named)
        return end + fewest_format_piece(board, piece, end);
    if (!piece)
        return COPY_LITERAL(end, "null");
    end = COPY_LITERAL(end, "\"");
    end += fewest_format_piece(board, piece, end);
    return COPY_LITERAL(end, "\"");
}

static char *format_cell(char *end, fewest_cell cell)
{
    *end++ = (char)('0' + cell.row);
    *end++ = ',';
    if (cell.column >= 10)
        *end++ = (char)('0' + (cell.column / 10));
    *end++ = (char)('0' + (cell.column % 10));
    return end;
}

static char *format_move(char *end, const fewest_board *board, fewest_move move)
{
    end = format_piece(COPY_LITERAL(end, "{\"piece\":"), board, move.piece);
    end = format_cell(COPY_LITERAL(end, ",\"from\":["), move.from);
    end = format_cell(COPY_LITERAL(end, "],\"to\":["), move.to);
    return COPY_LITERAL(end, "]}");
}

void write_board(string_buffer *out, const fewest_board *board)
{
    const int row_count = fewest_row_count(board);
    char *end = reserve_bytes(out, (size_t)(board->cell_count + row_count) * MAX_PIECE_JSON_SIZE);
    if (!end)
        return;
    const uint8_t *cell = board->cells;
    *end++ = '[';
    for (int row = 0; row < row_count; row++) {
        *end++ = '[';
        for (int remaining = fewest_row_length(board, row); remaining > 0; remaining--) {
            end = format_piece(end, board, *cell++);
            *end++ = remaining > 1 ? ',' : ']';
        }
        *end++ = row + 1 < row_count ? ',' : ']';
    }
    out->length = (size_t)(end - out->bytes);
}

void write_move(string_buffer *out, const fewest_board *board, fewest_move move)
{
    char *end = reserve_bytes(out, MAX_MOVE_JSON_SIZE);
    if (end)
        out->length = (size_t)(format_move(end, board, move) - out->bytes);
}

void write_moves(string_buffer *out, const fewest_board *board, const fewest_move *moves, int count)
{
    char *end = reserve_bytes(out, ((size_t)count * MAX_MOVE_JSON_SIZE) + sizeof "[]");
    if (!end)
        return;
    *end++ = '[';
    for (int i = 0; i < count; i++) {
        if (i > 0)
            *end++ = ',';
        end = format_move(end, board, moves[i]);
    }
    *end++ = ']';
    out->length = (size_t)(end - out->bytes);
}
