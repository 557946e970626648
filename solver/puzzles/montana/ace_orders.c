/* Trying the 24 orders of the aces with the fixed-suit search.
 *
 * A move of `cards` is a move of Montana, so each win found is one. Conversely, if no two leaves
 * column 0, the twos' final rows are an order under which the whole game is one of `cards`. */
#include "solver/puzzles/montana/ace_orders.h"
#include "solver/puzzles/fixed_suit/search.h"
#include "solver/puzzles/free_suit/suit_order.h"

/* Returns whether the twos in column 0 agree with `order`. */
static bool add_aces(const fewest_board *board, int order, fewest_board *layout)
{
    const size_t width = (size_t)get_column_count(board);
    uint8_t rows[SUIT_COUNT];
    get_order_rows(order, rows);
    *layout = (fewest_board){.cell_count = (uint8_t)(board->cell_count + SUIT_COUNT)};
    bool is_consistent = true;
    for (int suit = 1; suit <= SUIT_COUNT; suit++) {
        const uint8_t *source = &board->cells[rows[suit - 1] * width];
        uint8_t *target = &layout->cells[rows[suit - 1] * (width + 1)];
        target[0] = make_card(suit, ACE);
        memcpy(target + 1, source, width);
        is_consistent &= get_rank(source[0]) != TWO || get_suit(source[0]) == suit;
    }
    return is_consistent;
}

static void remove_ace_column(const fewest_move *layout_moves, int count, fewest_move *moves)
{
    for (int i = 0; i < count; i++) {
        moves[i] = layout_moves[i];
        moves[i].from.column--;
        moves[i].to.column--;
    }
}

int find_fixed_suit_win(search_context *search, const fewest_board *board, bool lock_twos,
                        uint64_t max_states, fewest_move *moves)
{
    for (int order = 0; order < ORDER_COUNT && !search->stop_reason; order++) {
        fewest_board layout;
        if (!add_aces(board, order, &layout) && lock_twos)
            continue;
        search_context subsearch = begin_subsearch(search, max_states);
        const fewest_outcome outcome = search_any_solution(&subsearch, &layout, moves);
        if (has_solution(outcome)) {
            remove_ace_column(moves, outcome.steps, moves);
            return outcome.steps;
        }
        if (!max_states && outcome.reason)
            stop_search(search, outcome.reason);
        else
            end_subsearch(search, &subsearch);
    }
    return FEWEST_NO_LIMIT;
}

int find_shortest_locked_win(search_context *search, const fewest_board *board, int max_steps,
                             int *steps, fewest_move *moves)
{
    int lower_bound = FEWEST_NO_LIMIT;
    for (int order = 0; order < ORDER_COUNT; order++) {
        fewest_board layout;
        fewest_move layout_moves[FEWEST_MAX_MOVES];
        if (!add_aces(board, order, &layout))
            continue;
        const fewest_outcome outcome = search_fixed_suit(search, &layout, max_steps, layout_moves);
        if (outcome.reason)
            return 0;
        if (outcome.status == FEWEST_UNSOLVABLE)
            continue;
        const int bound = outcome.status == FEWEST_SOLVED ? outcome.steps : outcome.lower_bound;
        lower_bound = bound < lower_bound ? bound : lower_bound;
        if (outcome.status == FEWEST_SOLVED && outcome.steps <= max_steps) {
            remove_ace_column(layout_moves, outcome.steps, moves);
            *steps = outcome.steps;
            max_steps = outcome.steps - 1;
        }
    }
    return lower_bound;
}
