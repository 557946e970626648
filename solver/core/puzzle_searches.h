/* A puzzle's searches. Each takes a valid board that is laid out. */
#pragma once

#include "solver/core/search_context.h"

/* One position of a game under review. */
typedef struct {
    fewest_board board;
    fewest_move played;     /* leads to the next position; unset in the last */
    fewest_outcome outcome; /* undecided until it is evaluated */
    fewest_move best;       /* starts a solution of outcome.steps moves; piece 0 if none is known */
} game_position;

typedef struct {
    /* May return an optimum or a lower bound above `max_steps`. `moves` may be nullptr. */
    fewest_outcome (*solve)(search_context *search, const fewest_board *board, int max_steps,
                            fewest_move *moves);

    /* `hints` arrives with the legal moves. Fills in every outcome as `solve` would. */
    void (*evaluate_options)(search_context *search, const fewest_board *board, int max_steps,
                             fewest_hints *hints);

    /* Fills in `outcome` and `best` of as many of the `count` consecutive `positions` as the
     * budget allows, with no limit on moves. */
    void (*evaluate_game)(search_context *search, game_position *positions, int count);

    /* If facts.has_redeal: see fewest_plan. */
    fewest_plan_result (*plan)(search_context *search, const fewest_board *board,
                               fewest_move *moves);

    /* Optional: tables that all threads share. */
    void *(*create_tables)(fewest_engine *engine);
    void (*prepare_tables)(search_context *search);
    void (*free_tables)(fewest_engine *engine, void *tables);
} puzzle_searches;
