/* Random deals of Montana. Whether a deal is accepted is a property of the deal, and never of what
 * a heuristic finds, so that a seed's deals do not change with the search. */
#include "solver/core/board.h"
#include "solver/core/error.h"
#include "solver/puzzles/deck/shuffle.h"
#include "solver/puzzles/montana/ace_orders.h"
#include "solver/puzzles/montana/portfolio.h"

/* Up to here, the optimum under free twos takes milliseconds. */
constexpr int MAX_EXACT_RANKS = 7;

/* By ranks, under lock_twos; free twos save a move or two. About one deal in a thousand reaches the
 * practical maximum. */
static const optimum_distribution distributions[MAX_RANKS + 1] = {
    [2] = {1, 4, 4},     [3] = {4, 9, 10},     [4] = {8, 16, 17},     [5] = {12, 24, 26},
    [6] = {18, 33, 36},  [7] = {23, 45, 48},   [8] = {30, 56, 60},    [9] = {37, 67, 74},
    [10] = {45, 81, 88}, [11] = {53, 96, 104}, [12] = {61, 111, 120}, [13] = {70, 128, 138},
};

static void shuffle_deal(random_stream *random, int ranks, fewest_board *board)
{
    shuffle_deck(random, &montana_puzzle, ranks, board);
}

static candidate_plan propose_deal(random_stream *random, int ranks, [[maybe_unused]] int steps,
                                   fewest_board *board)
{
    shuffle_deal(random, ranks, board);
    return (candidate_plan){.max_steps = FEWEST_NO_LIMIT};
}

static int get_max_steps(int ranks)
{
    return distributions[ranks].practical_maximum;
}

static optimum_distribution get_distribution(int ranks)
{
    return distributions[ranks];
}

static bool can_prove_optimum(const fewest_recipe *recipe)
{
    return recipe->parameters.values[MONTANA_LOCK_TWOS] || recipe->ranks <= MAX_EXACT_RANKS;
}

static bool check_recipe(const fewest_recipe *recipe, const char **field, fewest_error *error)
{
    *field = "status";
    if (recipe->status == FEWEST_GENERATE_UNSOLVABLE && recipe->ranks == MIN_RANKS &&
        !recipe->parameters.values[MONTANA_LOCK_TWOS])
        return set_error(error, "every board of %d ranks is solvable, unless lock_twos is set",
                         MIN_RANKS);
    if (can_prove_optimum(recipe) ||
        (!recipe->has_range && recipe->status != FEWEST_GENERATE_UNSOLVABLE))
        return true;
    *field = recipe->has_range ? "steps" : "status";
    return set_error(
        error, "%s needs a proof for each deal, so set lock_twos, or ranks to at most %d",
        recipe->has_range ? "a number of steps" : "status unsolvable", MAX_EXACT_RANKS);
}

/* Writes the first `count` moves of the shortest solution, of `steps` moves, that comes first in
 * the order of fewest_legal_moves. */
static void find_first_moves(search_context *search, fewest_board board, int steps, int count,
                             fewest_move *moves)
{
    for (int i = 0; i < count && !search->stop_reason; i++) {
        fewest_move options[FEWEST_MAX_OPTIONS];
        fewest_move solution[FEWEST_MAX_MOVES];
        const int option_count = fewest_legal_moves(&board, options);
        const step_query query = {steps - i - 1, steps - i - 1};
        for (int option = 0; option < option_count; option++) {
            fewest_board next = board;
            apply_move(&next, moves[i] = options[option]);
            const fewest_outcome outcome = run_portfolio(search, &next, query, solution);
            if (has_solution(outcome) && outcome.steps <= query.max_steps)
                break;
        }
        apply_move(&board, moves[i]);
    }
}

/* A large deck's deal counts as winnable if it is so under lock_twos. */
static fewest_outcome evaluate_deal(search_context *search, const fewest_recipe *recipe,
                                    const fewest_board *deal, fewest_move *moves)
{
    fewest_move solution[FEWEST_MAX_MOVES];
    const step_query query = {FEWEST_NO_LIMIT, NO_SUFFICIENT_STEPS};
    if (can_prove_optimum(recipe)) {
        const fewest_outcome outcome = run_portfolio(search, deal, query, moves ? moves : solution);
        if (moves && recipe->has_range && outcome.steps > recipe->max_steps &&
            !has_locked_twos(deal))
            find_first_moves(search, *deal, outcome.steps, outcome.steps - recipe->min_steps,
                             moves);
        return search->stop_reason ? make_undecided_outcome(search, 0) : outcome;
    }
    step_bounds bounds = get_initial_bounds(deal);
    if (recipe->status == FEWEST_GENERATE_SOLVABLE)
        bounds.upper = find_fixed_suit_win(search, deal, true, 0, solution);
    return make_bounds_outcome(search, query, bounds);
}

const puzzle_generator montana_generator = {
    .shuffle_board = shuffle_deal,
    .propose_candidate = propose_deal,
    .get_max_steps = get_max_steps,
    .get_distribution = get_distribution,
    .check_recipe = check_recipe,
    .evaluate_candidate = evaluate_deal,
};
