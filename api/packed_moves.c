/* A solution in two bytes a move. */
#include "api/packed_moves.h"

#include <assert.h>
#include <string.h>

constexpr int ROW_STRIDE = 16;
constexpr int MAX_ROW_COUNT = 8;

static uint8_t pack_cell(fewest_cell cell)
{
    assert(cell.row < MAX_ROW_COUNT && cell.column < ROW_STRIDE);
    return (uint8_t)((cell.row * ROW_STRIDE) + cell.column);
}

static fewest_cell unpack_cell(uint8_t cell)
{
    return (fewest_cell){cell / ROW_STRIDE, cell % ROW_STRIDE};
}

void pack_moves(const fewest_move *moves, int count, packed_move *packed)
{
    for (int i = 0; i < count; i++)
        packed[i] = (packed_move){pack_cell(moves[i].from), pack_cell(moves[i].to)};
}

void unpack_moves(const fewest_board *board, const packed_move *packed, int count,
                  fewest_move *moves)
{
    fewest_board layout = *board;
    fewest_lay_out(&layout);
    uint8_t pieces[MAX_ROW_COUNT * ROW_STRIDE] = {};
    const uint8_t *cells = layout.cells;
    for (int row = 0; row < fewest_row_count(&layout); row++) {
        const size_t length = (size_t)fewest_row_length(&layout, row);
        memcpy(&pieces[row * ROW_STRIDE], cells, length);
        cells += length;
    }
    for (int i = 0; i < count; i++) {
        const uint8_t piece = pieces[packed[i].from];
        pieces[packed[i].to] = piece;
        moves[i] = (fewest_move){piece, unpack_cell(packed[i].from), unpack_cell(packed[i].to)};
    }
}
