/* Reading a board whose rows are marked, and deciding which of its empty cells are gaps. */
#pragma once

#include "solver/notation/cell_buffer.h"
#include "solver/notation/draft.h"

typedef struct {
    fewest_draft draft;
    int64_t lines[MAX_DRAFT_CELLS]; /* of its cells */
} text_draft;

typedef enum {
    ROWS_VALID,
    ROWS_INVALID,
    ROWS_INVALID_GRID, /* invalid, and its empty cells are evidently meant as gaps */
    ROWS_AMBIGUOUS     /* valid in two ways */
} rows_status;

/* Returns the cells of the first `row_count` rows of `span`. The last row need not have ended. */
cell_span take_rows(cell_span span, int row_count);

/* Builds `result` from `span` as one row, without the empty cells at the ends of its lines. */
void read_unmarked_cells(const fewest_puzzle *puzzle, cell_span span, text_draft *result);

/* Builds `result` from all of `span`. Unless it is valid, it is the reading to report. */
rows_status read_marked_rows(const fewest_puzzle *puzzle, cell_span span, text_draft *result);

/* Appends how to write a gap, if the report's draft, read from `span`, seems to have lost some. */
void append_gap_advice(board_report *report, cell_span span);

/* Reports why read_marked_rows gave `status` for the report's draft. */
void explain_rows_status(board_report *report, rows_status status);
