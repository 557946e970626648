/* Validating a board, and moves for callers that know them to be legal. */
#pragma once

#include "solver/fewest.h"

uint8_t get_piece(const fewest_board *board, fewest_cell cell);
void apply_move(fewest_board *board, fewest_move move);

bool has_same_cells(const fewest_board *first, const fewest_board *second);

/* Returns a laid-out copy of `board`. */
fewest_board get_layout(const fewest_board *board);

/* Returns whether `board`, which may be nullptr, has rows that can be read, whatever they hold. */
bool has_board_shape(const fewest_board *board);

/* Returns whether a public function may use `board`, which may be nullptr. */
bool is_valid_board(const fewest_board *board);

/* Returns whether the `count` `moves` are legal from `board` and reach the goal. */
bool is_solution(const fewest_board *board, const fewest_move *moves, int count);
