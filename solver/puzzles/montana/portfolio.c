/* The order of Montana's searches. Any stage may supply a solution. A lower bound comes only from
 * the layers in which a search dropped nothing without proof. */
#include "solver/puzzles/montana/portfolio.h"
#include "solver/core/board.h"
#include "solver/puzzles/free_suit/layered_search.h"
#include "solver/puzzles/montana/ace_orders.h"

#include <assert.h>

typedef struct {
    enum { BEAM, REVERSED_BEAM, FIXED_SUITS, EXHAUSTIVE } strategy;
    uint32_t size; /* a beam's width, or a limit on states; 0 for none. FIXED_SUITS has it for each
                      order */
} portfolio_stage;

/* Most deals that survive the beam of 4096 are unsolvable, and most of those take under 50 million
 * states to refute. */
static const portfolio_stage stages[] = {
    {BEAM, 320},
    {REVERSED_BEAM, 384},
    {BEAM, 768},
    {REVERSED_BEAM, 1024},
    {FIXED_SUITS, 200'000},
    {BEAM, 4096},
    {EXHAUSTIVE, 5'000'000},
    {REVERSED_BEAM, 24'576},
    {EXHAUSTIVE, 0},
    {BEAM, 1 << 17},
    {REVERSED_BEAM, 1 << 20},
};

/* As for `cards`, lock_twos searches to the end whatever max_steps is, so that a board with no
 * solution is always reported as unsolvable. */
step_query make_step_query(const fewest_board *board, int max_steps)
{
    if (has_locked_twos(board))
        return (step_query){FEWEST_NO_LIMIT, NO_SUFFICIENT_STEPS};
    return (step_query){max_steps, board->parameters.values[MONTANA_OPTIMAL] ? NO_SUFFICIENT_STEPS
                                                                             : max_steps};
}

/* Every card outside its goal column must move. */
step_bounds get_initial_bounds(const fewest_board *board)
{
    step_bounds bounds = {0, FEWEST_NO_LIMIT};
    const int width = get_column_count(board);
    for (int i = 0; i < board->cell_count; i++)
        bounds.lower += board->cells[i] != GAP && get_rank(board->cells[i]) != TWO + (i % width);
    return bounds;
}

bool is_query_answered(step_query query, step_bounds bounds)
{
    return bounds.lower == bounds.upper || bounds.lower > query.max_steps ||
           (bounds.upper <= query.sufficient_steps && bounds.upper != FEWEST_NO_LIMIT);
}

bool begin_stage(search_context *search, const fewest_board *board, int stage)
{
    const int stage_count = has_locked_twos(board) ? 1 : (int)(sizeof stages / sizeof *stages);
    if (stage == stage_count && !search->stop_reason)
        stop_search(search, FEWEST_MEMORY);
    return !search->stop_reason;
}

static int get_step_limit(step_query query, step_bounds bounds)
{
    return bounds.upper != FEWEST_NO_LIMIT && bounds.upper <= query.max_steps ? bounds.upper - 1
                                                                              : query.max_steps;
}

static void tighten_bounds(search_context *search, const fewest_board *board, layered_query query,
                           step_bounds *bounds, fewest_move *moves)
{
    const layered_result result = run_layered_search(search, board, &query, moves);
    if (result.move_count >= 0)
        bounds->upper = result.move_count;
    if (result.lower_bound > bounds->lower)
        bounds->lower = result.lower_bound;
}

/* Without a limit to prune by, the search for any win is much the cheaper, so it comes first. */
static void search_exhaustively(search_context *search, const fewest_board *board, step_query query,
                                step_bounds *bounds, fewest_move *moves)
{
    if (bounds->upper == FEWEST_NO_LIMIT && query.max_steps > MAX_COUNTED_STEPS)
        tighten_bounds(search, board, (layered_query){SWAPS_FREE}, bounds, moves);
    if (!is_query_answered(query, *bounds) && !search->stop_reason)
        tighten_bounds(search, board,
                       (layered_query){SWAPS_COUNTED, .max_steps = get_step_limit(query, *bounds)},
                       bounds, moves);
}

bool run_stage(search_context *search, const fewest_board *board, int stage, step_query query,
               step_bounds *bounds, fewest_move *moves)
{
    const int previous_upper = bounds->upper;
    const int step_limit = get_step_limit(query, *bounds);
    const portfolio_stage current = stages[stage];
    search_context subsearch =
        begin_subsearch(search, current.strategy == EXHAUSTIVE ? current.size : 0);
    if (has_locked_twos(board)) {
        const int lower_bound =
            find_shortest_locked_win(&subsearch, board, step_limit, &bounds->upper, moves);
        bounds->lower = lower_bound > bounds->lower ? lower_bound : bounds->lower;
    } else if (current.strategy == EXHAUSTIVE) {
        search_exhaustively(&subsearch, board, query, bounds, moves);
    } else if (current.strategy != FIXED_SUITS) {
        const layered_query beam = {SWAPS_COUNTED, current.size, step_limit,
                                    .is_reversed = current.strategy == REVERSED_BEAM};
        tighten_bounds(&subsearch, board, beam, bounds, moves);
    } else if (previous_upper == FEWEST_NO_LIMIT) {
        bounds->upper = find_fixed_suit_win(&subsearch, board, false, current.size, moves);
    }
    assert(bounds->lower <= bounds->upper && bounds->upper <= previous_upper);
    end_subsearch(search, &subsearch);
    if (bounds->upper < previous_upper && !is_solution(board, moves, bounds->upper)) {
        assert(false && "a solution failed its replay");
        *bounds = get_initial_bounds(board);
    }
    return bounds->upper < previous_upper;
}

fewest_outcome make_bounds_outcome(const search_context *search, step_query query,
                                   step_bounds bounds)
{
    if (bounds.lower == FEWEST_NO_LIMIT)
        return make_unsolvable_outcome();
    if (bounds.lower == bounds.upper)
        return make_solved_outcome(bounds.upper);
    fewest_outcome outcome = make_undecided_outcome(search, bounds.lower);
    if (bounds.upper != FEWEST_NO_LIMIT) {
        outcome.status = FEWEST_SOLVABLE;
        outcome.steps = bounds.upper;
    }
    if (is_query_answered(query, bounds))
        outcome.reason = FEWEST_NOT_STOPPED;
    return outcome;
}

fewest_outcome make_final_outcome(const search_context *search, step_query query,
                                  step_bounds bounds)
{
    fewest_outcome outcome = make_bounds_outcome(search, query, bounds);
    if (outcome.status == FEWEST_SOLVABLE && search->stop_reason)
        outcome.reason = search->stop_reason;
    else if (outcome.status == FEWEST_SOLVABLE && search->has_lacked_memory)
        outcome.reason = FEWEST_MEMORY;
    return outcome;
}

fewest_outcome run_portfolio(search_context *search, const fewest_board *board, step_query query,
                             fewest_move *moves)
{
    step_bounds bounds = get_initial_bounds(board);
    for (int stage = 0; !is_query_answered(query, bounds) && begin_stage(search, board, stage);
         stage++)
        run_stage(search, board, stage, query, &bounds, moves);
    return make_final_outcome(search, query, bounds);
}
