/* Montana's searches as a series of stages of growing cost, each of which may tighten the bounds.
 */
#pragma once

#include "solver/puzzles/deck/card.h"
#include "solver/puzzles/montana/rules.h"

/* lower <= optimum <= upper. FEWEST_NO_LIMIT is infinity: as `upper` it means that no solution is
 * known, and as `lower` that none exists. */
typedef struct {
    int lower, upper;
} step_bounds;

/* What a caller needs to know of a board. */
typedef struct {
    int max_steps;        /* longer solutions are of no interest */
    int sufficient_steps; /* a solution this short ends the search, shortest or not */
} step_query;

/* As `sufficient_steps`: only a proven optimum will do. */
constexpr int NO_SUFFICIENT_STEPS = -1;

static inline bool has_locked_twos(const fewest_board *board)
{
    return board->parameters.values[MONTANA_LOCK_TWOS];
}

/* Returns the query that `board`'s parameters and `max_steps` amount to. */
step_query make_step_query(const fewest_board *board, int max_steps);

/* Returns the bounds that need no search. */
step_bounds get_initial_bounds(const fewest_board *board);

bool is_query_answered(step_query query, step_bounds bounds);

/* Returns whether `stage` exists and `search` may run it. Stages count from 0. The exhaustive
 * stage fails only for its memory or its limits on depth, so past the last one the search stops
 * with FEWEST_MEMORY. */
bool begin_stage(search_context *search, const fewest_board *board, int stage);

/* Tightens `bounds`. Returns whether it lowered `upper`, and then `moves` is that solution. The
 * effect depends only on the arguments, unless time or memory runs out. */
bool run_stage(search_context *search, const fewest_board *board, int stage, step_query query,
               step_bounds *bounds, fewest_move *moves);

/* The outcome has the search's stop reason unless `bounds` answer `query`. */
fewest_outcome make_bounds_outcome(const search_context *search, step_query query,
                                   step_bounds bounds);

/* The same for the board that was asked about. A solution that is not proven shortest also gets a
 * reason if any stage was cut short, since that stage might have given another. */
fewest_outcome make_final_outcome(const search_context *search, step_query query,
                                  step_bounds bounds);

/* Runs stages until `query` is answered or the search stops. `moves` must not be nullptr. */
fewest_outcome run_portfolio(search_context *search, const fewest_board *board, step_query query,
                             fewest_move *moves);
