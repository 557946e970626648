/* Explaining why the next cells of a file are not a board. */
#pragma once

#include "solver/notation/board_match.h"

/* Returns how many rows at the start of `span` have the length that a board needs. A first row that
 * is as long as a whole board counts for all. */
int score_row_lengths(const fewest_puzzle *puzzle, cell_span span);

/* Sets `error` for a `span` that match_board rejected, and returns the line of the fault. */
int64_t explain_rejected_match(const match_options *options, cell_span span, fewest_error *error);
