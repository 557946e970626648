/* Random deals of `cards`. */
#include "solver/puzzles/deck/card.h"
#include "solver/puzzles/deck/shuffle.h"
#include "solver/puzzles/fixed_suit/search.h"

#include <string.h>

/* In a smaller deck, weighted A* loses as much on unsolvable deals as it gains on the others. */
constexpr int MIN_GREEDY_RANKS = 11;

static void shuffle_deal(random_stream *random, int ranks, fewest_board *board)
{
    shuffle_deck(random, &cards_puzzle, ranks, board);
}

/* A random deal with exactly the optimum `steps` is preferred to a shortened one, unless random
 * deals are hardly ever that short. Large decks take longer to solve, so they get fewer attempts.
 */
static candidate_plan propose_deal(random_stream *random, int ranks, int steps, fewest_board *board)
{
    shuffle_deal(random, ranks, board);
    const int shortest_likely_steps = ranks * (ranks + 17) / 5 - 10;
    const int exact_attempt_count = ranks <= 10 ? 2000 : 300;
    return (candidate_plan){FEWEST_NO_LIMIT,
                            steps < shortest_likely_steps ? 0 : exact_attempt_count};
}

/* A card moves at most once for each lower card of its suit. */
static int get_max_steps(int ranks)
{
    return SUIT_COUNT * ranks * (ranks - 1) / 2;
}

/* Sampled, with the tails extrapolated. Reaching range_maximum takes about ten seconds of CPU, and
 * reaching practical_maximum about half an hour. */
static optimum_distribution get_distribution(int ranks)
{
    static const optimum_distribution distributions[MAX_RANKS + 1] = {
        [2] = {1, 4, 4, 4},        [3] = {5, 11, 12, 12},      [4] = {9, 18, 24, 22},
        [5] = {14, 27, 39, 34},    [6] = {20, 36, 53, 46},     [7] = {26, 47, 68, 58},
        [8] = {33, 58, 83, 72},    [9] = {40, 70, 101, 86},    [10] = {48, 84, 115, 100},
        [11] = {57, 96, 132, 114}, [12] = {66, 111, 148, 127}, [13] = {75, 125, 165, 140}};
    return distributions[ranks];
}

/* If most solvable deals are too short for the recipe, any short solution rejects one, and that is
 * cheaper to find than the shortest. */
static fewest_outcome evaluate_deal(search_context *search, const fewest_recipe *recipe,
                                    const fewest_board *layout, fewest_move *moves)
{
    const optimum_distribution optima = get_distribution(recipe->ranks);
    if (recipe->ranks >= MIN_GREEDY_RANKS && recipe->has_range &&
        2 * recipe->min_steps > optima.usual_minimum + optima.usual_maximum) {
        const fewest_outcome outcome = search_any_solution(search, layout, nullptr);
        if (outcome.status != FEWEST_SOLVABLE || outcome.steps < recipe->min_steps)
            return outcome;
    }
    return search_fixed_suit(search, layout, FEWEST_NO_LIMIT, moves);
}

/* The aces fill the gaps in the order of column 0, which either `ace_order` then restores. */
static void restore_deal(fewest_board *board)
{
    const fewest_board layout = *board;
    const int column_count = get_column_count(&layout);
    int ace_index = -column_count;
    memset(board->cells, GAP, sizeof board->cells);
    board->cell_count = 0;
    for (int i = 0; i < layout.cell_count; i++)
        if (i % column_count != 0)
            board->cells[board->cell_count++] =
                layout.cells[layout.cells[i] == GAP ? ace_index += column_count : i];
}

const puzzle_generator cards_generator = {
    .shuffle_board = shuffle_deal,
    .propose_candidate = propose_deal,
    .get_max_steps = get_max_steps,
    .get_distribution = get_distribution,
    .evaluate_candidate = evaluate_deal,
    .restore_deal = restore_deal,
};
