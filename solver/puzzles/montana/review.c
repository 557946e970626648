/* Reviewing a game of Montana. A win carries back to earlier positions and a loss on to later ones,
 * so after a first stage for all, each stage works inwards from both ends of what is still
 * unanswered. */
#include "solver/puzzles/montana/review.h"
#include "solver/core/board.h"
#include "solver/puzzles/montana/portfolio.h"
#include "solver/puzzles/montana/solution.h"

typedef struct {
    search_context *search;
    step_query query;
    game_position *positions;
    int count;
    step_bounds *bounds; /* of each position */
    int *first_visits;   /* for each position, the first with the same board */
    fewest_move moves[FEWEST_MAX_MOVES];
} game_review;

/* Lowers the upper bound of position `index` to `steps`, with `best` as the first move. Returns
 * whether that is an improvement. */
static bool improve_position(game_review *review, int index, int steps, fewest_move best)
{
    if (steps >= review->bounds[index].upper)
        return false;
    review->bounds[index].upper = steps;
    review->positions[index].best = best;
    return true;
}

/* One sweep from the last position. Repeated boards share their solutions, or a cycle in the game
 * would look like progress. Returns whether another sweep is needed. */
static bool propagate_solutions(game_review *review)
{
    const step_bounds *bounds = review->bounds;
    const game_position *positions = review->positions;
    for (int i = review->count - 1; i >= 0; i--) {
        if (i + 1 < review->count && bounds[i + 1].upper != FEWEST_NO_LIMIT)
            improve_position(review, i, bounds[i + 1].upper + 1, positions[i].played);
        improve_position(review, review->first_visits[i], bounds[i].upper, positions[i].best);
    }
    bool has_changed = false;
    for (int i = 0; i < review->count; i++) {
        const int first = review->first_visits[i];
        has_changed |= improve_position(review, i, bounds[first].upper, positions[first].best);
    }
    return has_changed;
}

/* A move lowers the optimum by at most 1. */
static void propagate_bounds(game_review *review)
{
    for (int i = 1; i < review->count; i++) {
        const int previous = review->bounds[i - 1].lower;
        if (previous - 1 > review->bounds[i].lower)
            review->bounds[i].lower = previous - (previous != FEWEST_NO_LIMIT);
    }
    while (propagate_solutions(review))
        continue;
}

/* Gives the solution just found for position `index` to those that follow it, as far as the moves
 * played are its own. */
static void share_solution(game_review *review, int index)
{
    review->positions[index].best =
        review->bounds[index].upper > 0 ? review->moves[0] : (fewest_move){};
    for (int steps = review->bounds[index].upper; steps >= 0; steps--, index++) {
        const game_position *current = &review->positions[index];
        improve_position(review, index, steps, steps > 0 ? review->moves[0] : (fewest_move){});
        if (index + 1 == review->count ||
            !remove_commuting_move(&current->board, review->moves, steps, current->played,
                                   review->moves))
            return;
    }
}

static bool is_position_unanswered(const game_review *review, int index)
{
    return !is_query_answered(review->query, review->bounds[index]);
}

/* Returns whether position `index` is answered after `stage`. */
static bool search_position(game_review *review, int index, int stage)
{
    if (review->search->stop_reason)
        return false;
    if (is_position_unanswered(review, index)) {
        if (run_stage(review->search, &review->positions[index].board, stage, review->query,
                      &review->bounds[index], review->moves))
            share_solution(review, index);
        propagate_bounds(review);
    }
    return !is_position_unanswered(review, index);
}

void evaluate_montana_game(search_context *search, game_position *positions, int count)
{
    const fewest_board *start = &positions[0].board;
    step_bounds bounds[FEWEST_MAX_MOVES + 1] = {};
    int first_visits[FEWEST_MAX_MOVES + 1] = {};
    game_review review = {
        search, make_step_query(start, FEWEST_NO_LIMIT), positions, count, bounds, first_visits};
    for (int i = 0; i < count; i++) {
        bounds[i] = get_initial_bounds(&positions[i].board);
        while (!has_same_cells(&positions[first_visits[i]].board, &positions[i].board))
            first_visits[i]++;
    }
    for (int i = 0; i < count; i++)
        search_position(&review, i, 0);

    int first = 0;
    while (first < count && !is_position_unanswered(&review, first))
        first++;
    for (int stage = 1; first < count && begin_stage(search, start, stage); stage++) {
        while (first < count && search_position(&review, first, stage))
            first++;
        for (int last = count - 1; last > first && search_position(&review, last, stage); last--)
            continue;
        while (first < count && !is_position_unanswered(&review, first))
            first++;
    }
    positions[0].outcome = make_final_outcome(search, review.query, bounds[0]);
    for (int i = 1; i < count; i++)
        positions[i].outcome = make_bounds_outcome(search, review.query, review.bounds[i]);
}
