/* The fast path for a board as programs write it. It only ever accepts what the tokenizer would
 * read in the same way, and leaves everything else, all errors included, to the tokenizer. */
#pragma once

#include "solver/fewest.h"

typedef struct {
    const char *end; /* after the line end of the board's last row; nullptr if there is no board */
    int64_t blank_line_count; /* before the board */
    int64_t line_count;       /* before `end` */
    int last_row_length;
} plain_board_extent;

/* Reads into `board` the valid board at the start of `text`, if it has only pieces that are split
 * by spaces or one delimiter, in one line or in rows that end with '/' or a line end. */
plain_board_extent read_plain_board(const fewest_puzzle *puzzle, fewest_text text,
                                    fewest_board *board);
