/* Hints for Montana. All options get each stage of the portfolio before any gets the next.
 *
 * Solutions that are not shortest need not agree from one board to the next, so a player who always
 * takes the best option could go round a cycle. To prevent that, an option that stays within the
 * board's strongly connected component is not searched. The component's representative is, and
 * such an option is rated by its distance from the exit that the representative's solution takes.
 * Every board of the component finds the same exit, so the best option either comes nearer to it
 * or leaves the component, which can happen only finitely often.
 *
 * `optimal` and max_steps need more than that. All options are then solved exactly, and optima
 * cannot cycle either; but if that is stopped, the component is rated by its exit after all. */
#include "solver/puzzles/montana/hint.h"
#include "solver/core/board.h"
#include "solver/puzzles/montana/lateral_moves.h"
#include "solver/puzzles/montana/portfolio.h"
#include "solver/puzzles/montana/solution.h"

typedef struct {
    fewest_move move;
    fewest_board board;
    step_bounds bounds;
    bool is_in_component;
    int exit_steps; /* if so: the length of its solution through the exit, or FEWEST_NO_LIMIT */
} option_state;

typedef struct {
    search_context *search;
    const fewest_board *board;
    step_query query; /* for the options */
    fewest_board representative;
    step_bounds representative_bounds;
    int option_count;
    option_state options[FEWEST_MAX_OPTIONS];
    fewest_move moves[FEWEST_MAX_MOVES];
} hint_search;

static void tighten_upper_bound(step_bounds *bounds, int steps)
{
    bounds->upper = steps < bounds->upper ? steps : bounds->upper;
}

static void find_component(hint_search *hint)
{
    lateral_set sources;
    hint->representative = *hint->board;
    if (has_locked_twos(hint->board) ||
        !find_lateral_sources(hint->search, hint->board, &sources) ||
        !find_representative(hint->search, hint->board, &sources, &hint->representative))
        return;
    for (option_state *option = hint->options; option < hint->options + hint->option_count;
         option++)
        option->is_in_component = get_lateral_distance(&sources, &option->board) >= 0;
}

/* Sets `*exit_board` to the last board of the component on the representative's solution, and
 * returns the number of moves before it, or -1 if the search has stopped. */
static int find_exit(hint_search *hint, fewest_board *exit_board, lateral_set *sources)
{
    *exit_board = hint->representative;
    if (!find_lateral_sources(hint->search, exit_board, sources))
        return -1;
    int index = 0;
    for (fewest_board next = *exit_board; index < hint->representative_bounds.upper; index++) {
        apply_move(&next, hint->moves[index]);
        if (get_lateral_distance(sources, &next) < 0)
            break;
        *exit_board = next;
    }
    return find_lateral_sources(hint->search, exit_board, sources) ? index : -1;
}

static void apply_representative_solution(hint_search *hint)
{
    fewest_board exit_board = *hint->board;
    lateral_set sources = {};
    const int exit_index =
        has_locked_twos(hint->board) ? 0 : find_exit(hint, &exit_board, &sources);
    if (exit_index < 0)
        return;
    const int exit_steps = hint->representative_bounds.upper - exit_index;
    for (option_state *option = hint->options; option < hint->options + hint->option_count;
         option++) {
        if (option->is_in_component) {
            option->exit_steps = get_lateral_distance(&sources, &option->board) + exit_steps;
            tighten_upper_bound(&option->bounds, option->exit_steps);
        } else if (has_same_cells(&exit_board, hint->board) &&
                   remove_commuting_move(&exit_board, hint->moves + exit_index, exit_steps,
                                         option->move, nullptr)) {
            tighten_upper_bound(&option->bounds, exit_steps - 1);
        }
    }
}

/* The representative reaches every option, and if it is the board, in one move. */
static void apply_representative_bound(hint_search *hint)
{
    const int bound = hint->representative_bounds.lower;
    if (bound != FEWEST_NO_LIMIT && !has_same_cells(&hint->representative, hint->board))
        return;
    for (option_state *option = hint->options; option < hint->options + hint->option_count;
         option++)
        if (bound - 1 > option->bounds.lower)
            option->bounds.lower = bound == FEWEST_NO_LIMIT ? bound : bound - 1;
}

static void search_representative(hint_search *hint, int stage)
{
    const step_query query = {FEWEST_NO_LIMIT,
                              has_locked_twos(hint->board) ? NO_SUFFICIENT_STEPS : FEWEST_NO_LIMIT};
    step_bounds *bounds = &hint->representative_bounds;
    if (is_query_answered(query, *bounds))
        return;
    if (run_stage(hint->search, &hint->representative, stage, query, bounds, hint->moves))
        apply_representative_solution(hint);
    apply_representative_bound(hint);
}

static bool has_unanswered_option(const hint_search *hint)
{
    for (int i = 0; i < hint->option_count; i++)
        if (!is_query_answered(hint->query, hint->options[i].bounds))
            return true;
    return false;
}

static void search_options(hint_search *hint, int stage)
{
    const bool is_any_win_enough = hint->query.sufficient_steps == FEWEST_NO_LIMIT;
    for (option_state *option = hint->options; option < hint->options + hint->option_count;
         option++)
        if (!is_query_answered(hint->query, option->bounds) && !hint->search->stop_reason &&
            !(option->is_in_component && is_any_win_enough))
            run_stage(hint->search, &option->board, stage, hint->query, &option->bounds,
                      hint->moves);
}

static step_bounds get_board_bounds(const hint_search *hint)
{
    if (fewest_is_goal(hint->board))
        return (step_bounds){0, 0};
    step_bounds bounds = {FEWEST_NO_LIMIT, FEWEST_NO_LIMIT};
    for (const option_state *option = hint->options; option < hint->options + hint->option_count;
         option++) {
        if (option->bounds.lower < bounds.lower)
            bounds.lower = option->bounds.lower + 1;
        if (option->bounds.upper < bounds.upper)
            bounds.upper = option->bounds.upper + 1;
    }
    return bounds;
}

static int choose_sufficient_steps(const hint_search *hint)
{
    const int steps = hint->query.sufficient_steps;
    if (steps == FEWEST_NO_LIMIT || steps == NO_SUFFICIENT_STEPS)
        return steps;
    for (int i = 0; i < hint->option_count; i++)
        if (hint->options[i].is_in_component)
            return NO_SUFFICIENT_STEPS;
    /* The board's own solution is one move longer than an option's. */
    return steps - 1;
}

void evaluate_montana_options(search_context *search, const fewest_board *board, int max_steps,
                              fewest_hints *hints)
{
    const step_query board_query = make_step_query(board, max_steps);
    hint_search hint = {search, board, board_query, .option_count = hints->option_count};
    for (int i = 0; i < hint.option_count; i++) {
        option_state *option = &hint.options[i];
        *option = (option_state){hints->options[i].move, *board, .exit_steps = FEWEST_NO_LIMIT};
        apply_move(&option->board, option->move);
        option->bounds = get_initial_bounds(&option->board);
    }
    find_component(&hint);
    hint.query.sufficient_steps = choose_sufficient_steps(&hint);
    hint.representative_bounds = get_initial_bounds(&hint.representative);

    for (int stage = 0; has_unanswered_option(&hint) && begin_stage(search, board, stage);
         stage++) {
        search_representative(&hint, stage);
        search_options(&hint, stage);
    }
    release_scratch_memory(search);
    for (int i = 0; i < hint.option_count; i++)
        if (search->stop_reason && hint.options[i].is_in_component)
            hint.options[i].bounds.upper = hint.options[i].exit_steps;
    hints->outcome = make_final_outcome(search, board_query, get_board_bounds(&hint));
    for (int i = 0; i < hint.option_count; i++)
        hints->options[i].outcome =
            make_bounds_outcome(search, board_query, hint.options[i].bounds);
}
