/* How a puzzle's boards are written. */
#pragma once

#include "solver/notation/board_report.h"

/* The size of a board in a file whose rows are not marked. */
typedef struct {
    int cell_count;
    bool continues_at_gap; /* if the next cell is a gap, the board is larger */
} board_extent;

struct puzzle_notation {
    int digit_piece_count;  /* the pieces below this are single digits, which may run together */
    int gap_count;          /* the most gaps on a board; if 0, empty cells are ignored */
    bool has_gap_rows;      /* a short row may hold nothing but gaps */
    const char *piece_help; /* follows "'x' is not a ship; " */

    /* Sets `*is_named` if the word is a name, and otherwise leaves it. `length` may be 0. */
    bool (*parse_piece)(const char *word, size_t length, uint8_t *piece, bool *is_named);

    /* Returns the length written, without a terminator. */
    size_t (*format_piece)(uint8_t piece, bool is_named, char *name);

    /* Returns the extent of the board of `ranks` ranks that starts with the cells of `prefix`. */
    board_extent (*get_extent)(const fewest_board *prefix, int ranks);

    /* Appends to `report` why the cells of `board`, each a piece, are not valid. */
    void (*explain_invalid_board)(const fewest_board *board, board_report *report);

    /* Optional: a word that starts with `deal_prefix`, in either case, stands for a whole board.
     * `parse_deal` gets the rest of the word, and a `board` with only its puzzle set. */
    const char *deal_prefix, *deal_help;
    bool (*parse_deal)(const char *text, size_t length, fewest_board *board);
};
