/* Finding where the next board of a file ends. */
#pragma once

#include "solver/notation/marked_rows.h"

typedef struct {
    const fewest_puzzle *puzzle;
    int ranks;               /* 0 unless the user gave it */
    int previous_cell_count; /* of the file's previous board, or 0 */
    bool has_count;
    bool is_complete; /* no more cells will be added to the span */
} match_options;

typedef enum { MATCH_PENDING, MATCH_FOUND, MATCH_REJECTED } match_status;

typedef struct {
    match_status status;
    int span_count; /* if found: the cells of the span that the board takes */
    fewest_board board;
} board_match;

/* Reads the board at the start of `span`, which is not empty. */
board_match match_board(const match_options *options, cell_span span);

/* Returns whether match_board finds the valid `board` at once, if it is written in marked rows
 * without empty cells. */
bool is_routine_board(const match_options *options, const fewest_board *board);

/* Returns the size that the board at the start of `span` has if its rows are not marked. It may be
 * more than the span has. */
int get_unmarked_size(const match_options *options, cell_span span);

/* Returns whether a row mark lies strictly inside the first `count` cells of `span`. */
bool has_inner_row_mark(cell_span span, int count);

/* Returns the number of cells of `span` whose card also occurs earlier. */
int count_repeated_cards(cell_span span);

/* Returns whether the valid `board` has the number of ranks that the user gave, if any. */
bool has_expected_size(const match_options *options, const fewest_board *board);
