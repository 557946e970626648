/* Solving, hints and reviews: which search each of them runs. */
#include "solver/puzzles/triangle/searches.h"
#include "solver/puzzles/triangle/ida_star.h"
#include "solver/puzzles/triangle/problem.h"

#include <string.h>

/* The most moves of a game under review that one search may prove optimal. */
constexpr int MAX_LOOKAHEAD = 8;

static int get_source_index(fewest_move move)
{
    return get_triangle_index(move.from.row, move.from.column);
}

/* Returns the optimum of `start` if it is at most `max_steps`, or else a lower bound.
 * `lower_bound` is already proven. `path` may be nullptr. */
static fewest_outcome find_path(ida_star *ida, packed_board start, int lower_bound, int max_steps,
                                uint8_t *path)
{
    const base_tables *tables = get_base_tables(ida->search);
    if (!tables)
        return make_undecided_outcome(ida->search, lower_bound);
    if (lower_bound <= MAX_BIDIRECTIONAL_STEPS) {
        const int limit = max_steps < MAX_BIDIRECTIONAL_STEPS ? max_steps : MAX_BIDIRECTIONAL_STEPS;
        lower_bound =
            search_bidirectionally(ida->search, &tables->bidirectional, start, limit, path);
        if (lower_bound <= limit)
            return make_solved_outcome(lower_bound);
    }
    if (lower_bound > max_steps)
        return make_undecided_outcome(ida->search, lower_bound);
    return run_ida_star(ida, tables, start, lower_bound, max_steps, path);
}

/* As find_path, with the forced move included. */
static fewest_outcome solve_problem(ida_star *ida, const search_problem *problem, int max_steps,
                                    uint8_t *path)
{
    if (!problem->is_solvable)
        return make_unsolvable_outcome();
    const int forced = problem->forced_move_count;
    if (path)
        path[0] = problem->start.flagship;
    const fewest_outcome outcome =
        find_path(ida, problem->start, 0, max_steps - forced, path ? path + forced : nullptr);
    return outcome.status == FEWEST_SOLVED
               ? make_solved_outcome(outcome.steps + forced)
               : make_undecided_outcome(ida->search, outcome.lower_bound + forced);
}

fewest_outcome solve_triangle(search_context *search, const fewest_board *board, int max_steps,
                              fewest_move *moves)
{
    const search_problem problem = create_problem(board);
    ida_star ida = {.search = search};
    uint8_t path[MAX_OPTIMUM];
    const fewest_outcome outcome = solve_problem(&ida, &problem, max_steps, moves ? path : nullptr);
    finish_ida_star(&ida);
    if (moves && outcome.steps > 0)
        convert_path(board, path, outcome.steps, moves);
    return outcome;
}

/* Returns the outcome of the board after the flagship of `parent`, whose optimum is `steps`, has
 * moved to `cell`. It is one nearer or one further, so a single iteration decides. `path`, unless
 * nullptr, is written only if it is nearer. */
static fewest_outcome evaluate_child(ida_star *ida, packed_board parent, int steps, int cell,
                                     uint8_t *path)
{
    const fewest_outcome outcome =
        find_path(ida, move_flagship(parent, cell), steps - 1, steps - 1, path);
    return outcome.lower_bound >= steps ? make_solved_outcome(steps + 1) : outcome;
}

/* `first_cell` starts the first shortest path, so the moves before it need no search. */
static fewest_outcome evaluate_option(ida_star *ida, packed_board start, int steps, int first_cell,
                                      fewest_move move)
{
    const int index = get_source_index(move);
    if (steps == 0 || is_corner(index) || pack_cell(index) < first_cell)
        return make_solved_outcome(steps + 1);
    if (pack_cell(index) == first_cell)
        return make_solved_outcome(steps - 1);
    return evaluate_child(ida, start, steps, pack_cell(index), nullptr);
}

static void evaluate_options(search_context *search, const fewest_board *board, int max_steps,
                             fewest_hints *hints)
{
    const search_problem problem = create_problem(board);
    ida_star ida = {.search = search};
    uint8_t path[MAX_OPTIMUM];
    /* A board one move past the limit still has options within it. */
    const int limit = max_steps < FEWEST_NO_LIMIT ? max_steps + 1 : max_steps;
    const fewest_outcome outcome = hints->outcome = solve_problem(&ida, &problem, limit, path);

    for (int i = 0; i < hints->option_count; i++) {
        fewest_option *option = &hints->options[i];
        if (outcome.status == FEWEST_SOLVED)
            option->outcome =
                evaluate_option(&ida, problem.start, outcome.steps, path[0], option->move);
        else if (outcome.status == FEWEST_UNDECIDED)
            option->outcome =
                make_undecided_outcome(search, outcome.lower_bound - (outcome.lower_bound > 0));
        else
            option->outcome = outcome;
    }
    finish_ida_star(&ida);
}

/* A shortest path in reverse, since a move changes only its start. */
typedef struct {
    uint8_t cells[MAX_OPTIMUM];
    int length;
} path_stack;

static void load_path(path_stack *stack, const uint8_t *path, int length)
{
    for (stack->length = 0; stack->length < length; stack->length++)
        stack->cells[stack->length] = path[length - 1 - stack->length];
}

/* Returns whether positions[index] repeats an earlier position whose optimum is `steps`. */
static bool is_repetition(const game_position *positions, int index, int steps)
{
    for (int i = index - 2; i >= 0; i -= 2)
        if (positions[i].outcome.steps == steps &&
            memcmp(positions[i].board.cells, positions[index].board.cells, TRIANGLE_CELLS) == 0)
            return true;
    return false;
}

/* Returns whether two or more of the `move_count` moves played from `positions` start a shortest
 * path of `start`, whose optimum is `steps`, and if so writes it. The board after them is nearer
 * to the goal, so it is cheaper to search, and a refutation is reused by the next search. */
static bool find_played_path(ida_star *ida, const game_position *positions, int move_count,
                             packed_board start, int steps, uint8_t *path)
{
    packed_board boards[MAX_LOOKAHEAD + 1] = {start};
    int length = 0;
    for (; length < MAX_LOOKAHEAD && length < move_count && length < steps; length++) {
        const int index = get_source_index(positions[length].played);
        if (is_corner(index) || pack_cell(index) == boards[length].previous_cell)
            break;
        path[length] = (uint8_t)pack_cell(index);
        boards[length + 1] = move_flagship(boards[length], path[length]);
    }
    for (; length > 1; length--)
        if (find_path(ida, boards[length], steps - length, steps - length, path + length).status ==
            FEWEST_SOLVED)
            return true;
    return false;
}

/* Evaluates positions[position_index], of `count`, and turns `stack` from a shortest path of the
 * previous position into one of this. */
static fewest_outcome follow_move(ida_star *ida, const game_position *positions, int count,
                                  int position_index, path_stack *stack)
{
    const game_position *previous = &positions[position_index - 1];
    const packed_board parent = create_problem(&previous->board).start;
    const int index = get_source_index(previous->played);
    const int steps = stack->length;
    if (steps > 0 && !is_corner(index) && !is_repetition(positions, position_index, steps + 1)) {
        if (pack_cell(index) == stack->cells[steps - 1])
            return make_solved_outcome(--stack->length);
        uint8_t path[MAX_OPTIMUM] = {};
        const fewest_outcome outcome =
            find_played_path(ida, previous, count - position_index, parent, steps, path)
                ? make_solved_outcome(steps - 1)
                : evaluate_child(ida, parent, steps, pack_cell(index), path + 1);
        if (outcome.steps < steps) {
            load_path(stack, path + 1, outcome.steps);
            return outcome;
        }
    }
    /* The position is further from the goal, so undoing the move starts a shortest path. */
    assert(steps < MAX_OPTIMUM);
    stack->cells[steps] = parent.flagship;
    return make_solved_outcome(++stack->length);
}

/* Each position is decided at a single bound, and the shared transposition table confines its
 * search to the boards that earlier ones did not refute. */
static void evaluate_game(search_context *search, game_position *positions, int count)
{
    const search_problem problem = create_problem(&positions[0].board);
    ida_star ida = {.search = search};
    uint8_t path[MAX_OPTIMUM] = {};
    positions[0].outcome = solve_problem(&ida, &problem, FEWEST_NO_LIMIT, path);
    path_stack stack;
    load_path(&stack, path, positions[0].outcome.steps);

    for (int i = 0; i < count && positions[i].outcome.status == FEWEST_SOLVED; i++) {
        if (stack.length > 0)
            convert_path(&positions[i].board, &stack.cells[stack.length - 1], 1,
                         &positions[i].best);
        if (i + 1 < count)
            positions[i + 1].outcome = follow_move(&ida, positions, count, i + 1, &stack);
    }
    finish_ida_star(&ida);
}

const puzzle_searches triangle_searches = {
    .solve = solve_triangle,
    .evaluate_options = evaluate_options,
    .evaluate_game = evaluate_game,
    .create_tables = create_triangle_tables,
    .prepare_tables = prepare_triangle_tables,
    .free_tables = free_triangle_tables,
};
