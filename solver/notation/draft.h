/* The board builder's functions beyond the public ones. */
#pragma once

#include "solver/notation/board_report.h"

/* A draft counts more cells than a board holds, so that it can name the row that is too long. */
enum { MAX_DRAFT_CELLS = 63 };

static inline void add_draft_piece(fewest_draft *draft, uint8_t piece)
{
    if (draft->cell_count < FEWEST_MAX_CELLS)
        draft->board.cells[draft->board.cell_count++] = piece;
    if (draft->cell_count < MAX_DRAFT_CELLS)
        draft->cell_count++;
}

/* Adds a cell whose `word` is not a piece. */
void add_invalid_word(fewest_draft *draft, const char *word, size_t length);

/* Returns whether `word` is one piece or more of `puzzle` as digits that run together. */
bool is_digit_run(const fewest_puzzle *puzzle, const char *word, size_t length);

/* Returns whether `word` starts with the `deal_prefix` of `puzzle`. */
bool has_deal_prefix(const fewest_puzzle *puzzle, const char *word, size_t length);

/* Returns whether the letters that start `word` are the `deal_prefix` of `puzzle`, or a misspelling
 * of it. */
bool resembles_deal_prefix(const fewest_puzzle *puzzle, const char *word, size_t length);

/* Appends how to write the game whose number is `digits`, if `puzzle` has such a game. */
void append_deal_advice(const fewest_puzzle *puzzle, const char *digits, size_t length,
                        fewest_error *error);

/* Returns whether `word` is written in the notation of `puzzle`, and is not a gap. */
bool is_in_notation(const fewest_puzzle *puzzle, const char *word, size_t length);

/* The functions below take a draft whose last row has ended. */

[[nodiscard]] bool is_valid_draft(const fewest_draft *draft);

/* Returns the number of rows that are as long as on a board of `cell_count` cells. */
int count_fitting_rows(const fewest_draft *draft, int cell_count);

/* Returns the first puzzle that has boards with the rows of `draft`, or nullptr. */
const fewest_puzzle *find_puzzle_by_shape(const fewest_draft *draft);

/* Returns the board size that the most rows fit. */
int estimate_board_size(const fewest_draft *draft);

/* Reports the first row that does not fit a board of `cell_count` cells. Returns false if all do.
 */
bool explain_row_length(board_report *report, int cell_count);

/* Reports why the report's draft is not valid. */
void explain_invalid_draft(board_report *report);
