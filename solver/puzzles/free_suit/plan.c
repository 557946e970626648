/* Branch and bound on the number of cards in sequence, with beam searches for early bounds. */
#include "solver/puzzles/free_suit/plan.h"
#include "solver/puzzles/deck/rules.h"
#include "solver/puzzles/free_suit/layered_search.h"

typedef struct {
    size_t beam_width;   /* 0 for an exhaustive search */
    uint64_t max_states; /* 0 for no limit */
} plan_stage;

static const plan_stage stages[] = {
    {64, 0}, {1024, 0}, {0, 500'000}, {16'384, 0}, {0, 0}, {262'144, 0},
};

/* A search for a win prunes far more than one for a few more cards, so it comes first, with half
 * of the time. */
static fewest_outcome search_for_win(search_context *search, fewest_board board, fewest_move *moves)
{
    search_context subsearch = begin_subsearch(search, 0);
    if (search->budget.deadline)
        subsearch.budget.deadline -= (search->budget.deadline - fewest_now()) / 2;
    const fewest_outcome outcome =
        board.puzzle->searches->solve(&subsearch, &board, FEWEST_NO_LIMIT, moves);
    end_subsearch(search, &subsearch);
    return outcome;
}

fewest_plan_result find_plan(search_context *search, const fewest_board *board, swap_rule rule,
                             fewest_move *moves)
{
    const int card_count = SUIT_COUNT * (get_rank_count(board) - 1);
    const fewest_outcome win = search_for_win(search, *board, moves);
    if (has_solution(win))
        return (fewest_plan_result){win.steps, card_count, .proven = true};

    const int max_placed = win.status == FEWEST_UNSOLVABLE ? card_count - 1 : card_count;
    fewest_plan_result plan = {.placed = count_placed_cards(board)};
    for (size_t i = 0; i < sizeof stages / sizeof *stages && !search->stop_reason; i++) {
        const layered_query query = {rule, stages[i].beam_width, .min_placed = plan.placed + 1};
        search_context subsearch = begin_subsearch(search, stages[i].max_states);
        const layered_result result = run_layered_search(&subsearch, board, &query, moves);
        if (result.move_count >= 0)
            plan = (fewest_plan_result){result.move_count, result.placed};
        plan.proven = result.is_complete || plan.placed == max_placed;
        if (plan.proven)
            return plan;
        end_subsearch(search, &subsearch);
    }
    plan.reason = search->stop_reason ? search->stop_reason : FEWEST_MEMORY;
    return plan;
}

fewest_plan_result plan_cards(search_context *search, const fewest_board *layout,
                              fewest_move *moves)
{
    return find_plan(search, layout, ORDER_FIXED, moves);
}
