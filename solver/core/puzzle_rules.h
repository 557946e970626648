/* A puzzle's geometry and moves. Unless noted, a function takes a valid board that is laid out. */
#pragma once

#include "solver/fewest.h"

typedef struct {
    int row_count;
    int (*get_row_length)(int row, int cell_count);

    /* Takes any bytes in `cells`, with a `cell_count` of at most FEWEST_MAX_CELLS. */
    bool (*has_valid_cells)(const fewest_board *board);

    /* If facts.has_layout. Takes any valid board, and leaves a layout unchanged. */
    void (*lay_out_deal)(fewest_board *board);

    int (*list_moves)(const fewest_board *board, fewest_move *moves);
    void (*explain_illegal_move)(const fewest_board *board, fewest_move move, fewest_error *error);
    bool (*is_goal)(const fewest_board *board);

    /* If facts.has_redeal: see fewest_redeal. */
    void (*redeal_cards)(fewest_board *board, uint64_t seed, fewest_gap_placement gaps);
} puzzle_rules;
