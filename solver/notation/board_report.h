/* An error about a board, with the locations of the cells at fault. */
#pragma once

#include "solver/fewest.h"

/* A set of indices into a board's cells, in reading order. */
typedef uint64_t cell_mask;

typedef struct {
    fewest_error *error; /* never nullptr */
    const fewest_draft *draft;
    const int64_t *lines; /* of each cell of `draft`, or nullptr if it did not come from lines */
    int64_t first_line;   /* of the first cell marked, or 0 */
} board_report;

static inline cell_mask get_cell_bit(int index)
{
    return (cell_mask)1 << index;
}

/* Returns the cells of `board` that hold `piece`. */
cell_mask find_piece_cells(const fewest_board *board, uint8_t piece);

/* Returns whether `cell_count` cells exactly fill the rows of a board of `puzzle`. */
bool is_board_size(const fewest_puzzle *puzzle, int cell_count);

/* Returns the length of the longest row that `puzzle` can have. */
int get_max_row_length(const fewest_puzzle *puzzle);

/* Clears `error`, and returns a report that writes to it. */
board_report begin_report(fewest_error *error, const fewest_draft *draft, const int64_t *lines);

/* Adds `cells` to the error's cells. */
void mark_cells(board_report *report, cell_mask cells);

/* Marks `cells`, and appends " (row 1, column 0; row 2, column 0)" to the message. A cell's line is
 * given if it differs from `first_line`, which the caller puts at the start of the message. */
void append_locations(board_report *report, cell_mask cells);

/* Returns whether the message has no room for another list of locations. */
bool is_report_full(const board_report *report);
