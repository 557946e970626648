/* Boards and moves as JSON. Each function appends one value, with pieces spelled as on `board`. */
#pragma once

#include "api/string_buffer.h"

/* The most bytes that one move takes, with a comma. */
constexpr size_t MAX_MOVE_JSON_SIZE = sizeof "{'piece':'AS','from':[3,13],'to':[3,13]},";

void write_board(string_buffer *out, const fewest_board *board);
void write_move(string_buffer *out, const fewest_board *board, fewest_move move);
void write_moves(string_buffer *out, const fewest_board *board, const fewest_move *moves,
                 int count);
