/* How a puzzle produces random boards. What each function draws from `random` is released: a seed
 * gives the same boards in every version. */
#pragma once

#include "solver/core/random.h"
#include "solver/core/search_context.h"

/* How fewest_generate treats one candidate. */
typedef struct {
    int max_steps;           /* an upper bound on its optimum, for the search */
    int exact_attempt_count; /* solvable candidates to reject before shortening one that is too long
                              */
} candidate_plan;

/* The optima of random solvable boards of one size. */
typedef struct {
    int usual_minimum, usual_maximum; /* about 98% lie between these */
    int practical_maximum;            /* a larger optimum is too rare to search for */
    int range_maximum; /* if not 0, a stricter limit for `min_steps` than for `steps` */
} optimum_distribution;

/* A `recipe` passed to a hook is normalized: `ranks` is set, and `has_range` is true exactly when
 * an optimum is requested, which is then from `min_steps` to `max_steps`. */
typedef struct {
    /* A uniformly random board, solvable or not. */
    void (*shuffle_board)(random_stream *random, int ranks, fewest_board *board);

    /* A board that is likely to have the optimum `steps`, which may be FEWEST_ANY_STEPS. */
    candidate_plan (*propose_candidate)(random_stream *random, int ranks, int steps,
                                        fewest_board *board);

    /* The largest optimum that a recipe may request. */
    int (*get_max_steps)(int ranks);

    /* Optional; without it, every optimum up to get_max_steps counts as usual. */
    optimum_distribution (*get_distribution)(int ranks);

    /* Optional: refuses a recipe that passed the generic checks. Sets `*field` and `error` as
     * fewest_check_recipe does; `field` is not nullptr. */
    bool (*check_recipe)(const fewest_recipe *recipe, const char **field, fewest_error *error);

    /* Optional: replaces puzzle_searches.solve for a candidate, which is laid out and carries the
     * recipe's parameters. It may also return FEWEST_SOLVABLE, which is rejected if the recipe has
     * a range, or FEWEST_UNDECIDED with no reason, which means "not evaluated" and which only
     * FEWEST_GENERATE_ANY accepts. Whether a candidate is accepted must depend only on `recipe` and
     * `layout`. `moves` may be nullptr. It may run on several threads at once. */
    fewest_outcome (*evaluate_candidate)(search_context *search, const fewest_recipe *recipe,
                                         const fewest_board *layout, fewest_move *moves);

    /* Optional: turns a shortened `layout` into a deal that fewest_lay_out turns back into it. */
    void (*restore_deal)(fewest_board *layout);
} puzzle_generator;
