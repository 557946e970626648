/* Deciding whether the number that starts a file is its count or the first piece of a board. */
#pragma once

#include "solver/notation/board_match.h"

typedef struct {
    int64_t value;
    int cell_count; /* the cells that its digits were read as */
} leading_number;

/* Returns whether `number`, whose cells start at `first_cell`, could be a board's first piece. */
bool may_number_be_piece(const fewest_puzzle *puzzle, const text_cell *first_cell,
                         leading_number number);

typedef enum {
    NUMBER_PENDING,
    NUMBER_IS_COUNT,
    NUMBER_IS_PIECE,
    NUMBER_IS_AMBIGUOUS /* both readings start with a valid board, and fail at the same later one */
} number_role;

/* Returns the role of `number`, which starts `span`. `options` are those of a file without a count.
 */
number_role classify_number(const match_options *options, cell_span span, leading_number number);
