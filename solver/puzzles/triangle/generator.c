/* Random triangles that are likely to have a requested optimum. */
#include "solver/core/board.h"
#include "solver/puzzles/triangle/ida_star.h"
#include "solver/puzzles/triangle/problem.h"
#include "solver/puzzles/triangle/searches.h"

#include <string.h>

/* A random walk of up to this many moves is often a shortest path. */
constexpr int MAX_WALK_STEPS = 28;

/* The median optimum of a shuffle, and the most that selecting among shuffles reaches quickly. */
constexpr int MEDIAN_STEPS = 50;
constexpr int MAX_SELECTION_STEPS = 64;

constexpr int METROPOLIS_SWAP_COUNT = 1000;
constexpr int MIN_ACCEPTANCE_PERCENT = 10;

static int get_max_steps(int /*ranks*/)
{
    return MAX_OPTIMUM;
}

static optimum_distribution get_distribution(int /*ranks*/)
{
    return (optimum_distribution){35, 61, MAX_OPTIMUM};
}

static void shuffle_board(random_stream *random, int /*ranks*/, fewest_board *board)
{
    *board = make_triangle_goal();
    shuffle_bytes(random, board->cells, TRIANGLE_CELLS);
}

/* Shuffles all but the corners, which is what makes a board solvable. */
static void shuffle_solvable_board(random_stream *random, fewest_board *board)
{
    *board = make_triangle_goal();
    shuffle_bytes(random, board->cells, TRIANGLE_CELLS - 2);
    board->cells[TRIANGLE_CELLS - 2] = board->cells[LEFT_CORNER];
    board->cells[LEFT_CORNER] = 5;
}

/* A non-backtracking random walk, so only its last move may enter a corner. */
static void walk_from_goal(random_stream *random, int steps, fewest_board *board)
{
    *board = make_triangle_goal();
    fewest_cell previous = {0, 0};
    while (steps > 0) {
        fewest_move moves[FEWEST_MAX_OPTIONS];
        const fewest_move move =
            moves[draw_random_index(random, triangle_puzzle.rules->list_moves(board, moves))];
        const bool enters_corner =
            move.from.row == TRIANGLE_ROWS - 1 && move.from.column % move.from.row == 0;
        if (memcmp(&move.from, &previous, sizeof previous) == 0 || (enters_corner && steps > 1))
            continue;
        apply_move(board, move);
        previous = move.to;
        steps--;
    }
}

/* The squared distances of the ships from their goal rows, which correlate with the optimum. */
static int sum_squared_displacements(const fewest_board *board)
{
    int sum = 0;
    for (int i = 0; i < TRIANGLE_CELLS; i++) {
        const int rows = board->cells[i] - triangle_cells[i].row;
        sum += board->cells[i] ? rows * rows : 0;
    }
    return sum;
}

/* Each move above the median is about twice as rare, so it doubles the number of shuffles. */
static void select_displaced_shuffle(random_stream *random, int steps, fewest_board *board)
{
    shuffle_solvable_board(random, board);
    int largest_sum = sum_squared_displacements(board);
    for (int count = steps > MEDIAN_STEPS ? 1 << (steps - MEDIAN_STEPS) : 0; count > 0; count--) {
        fewest_board shuffle;
        shuffle_solvable_board(random, &shuffle);
        const int sum = sum_squared_displacements(&shuffle);
        if (sum > largest_sum) {
            largest_sum = sum;
            *board = shuffle;
        }
    }
}

static void swap_cells(fewest_board *board, int first, int second)
{
    const uint8_t ship = board->cells[first];
    board->cells[first] = board->cells[second];
    board->cells[second] = ship;
}

static int draw_inner_cell(random_stream *random)
{
    return unpack_cell(draw_random_index(random, PACKED_CELL_COUNT));
}

/* The Metropolis algorithm, towards large squared displacements. A swap that lowers their sum by
 * 2k is accepted with probability (`percent` / 100)^k. The flagship and the corners stay. */
static void displace_ships(random_stream *random, int percent, fewest_board *board)
{
    for (int i = 0; i < METROPOLIS_SWAP_COUNT; i++) {
        const int first = draw_inner_cell(random);
        const int second = draw_inner_cell(random);
        if (!board->cells[first] || !board->cells[second])
            continue;
        int loss = (board->cells[first] - board->cells[second]) *
                   (triangle_cells[second].row - triangle_cells[first].row);
        while (loss > 0 && draw_random_index(random, 100) < percent)
            loss--;
        if (loss <= 0)
            swap_cells(board, first, second);
    }
}

/* The larger `steps` is, the closer the board is to the goal turned upside down. The few boards
 * with the very largest optima mostly have the flagship at the top or at a bottom corner. */
static void sample_distant_board(random_stream *random, int steps, fewest_board *board)
{
    shuffle_solvable_board(random, board);
    if (steps < MAX_OPTIMUM - 1) {
        displace_ships(random, MIN_ACCEPTANCE_PERCENT + 5 * (MAX_OPTIMUM - 2 - steps), board);
        return;
    }
    const int corner = draw_random_index(random, 2) ? LEFT_CORNER : RIGHT_CORNER;
    const bool is_at_top = steps < MAX_OPTIMUM && draw_random_index(random, 2);
    const int flagship = is_at_top ? 0 : get_index_above_corner(corner);
    swap_cells(board, find_flagship_index(board), flagship);
    displace_ships(random, MIN_ACCEPTANCE_PERCENT, board);
    if (steps == MAX_OPTIMUM)
        swap_cells(board, flagship, corner);
}

static candidate_plan propose_candidate(random_stream *random, int /*ranks*/, int steps,
                                        fewest_board *board)
{
    if (steps != FEWEST_ANY_STEPS && steps <= MAX_WALK_STEPS)
        walk_from_goal(random, steps, board);
    else if (steps <= MAX_SELECTION_STEPS)
        select_displaced_shuffle(random, steps, board);
    else
        sample_distant_board(random, steps, board);
    return (candidate_plan){.max_steps = FEWEST_NO_LIMIT};
}

/* Most candidates for a large optimum are too short, which any short solution proves. Whether one
 * is found depends on the tables, but such a candidate is rejected either way. */
static fewest_outcome evaluate_candidate(search_context *search, const fewest_recipe *recipe,
                                         const fewest_board *layout, fewest_move *moves)
{
    if (recipe->has_range && recipe->min_steps > MEDIAN_STEPS) {
        const search_problem problem = create_problem(layout);
        const base_tables *tables = get_base_tables(search);
        if (tables && has_short_solution(search, tables, problem.start,
                                         recipe->min_steps - 1 - problem.forced_move_count))
            return (fewest_outcome){.status = FEWEST_SOLVABLE, .steps = recipe->min_steps - 1};
        if (search->stop_reason)
            return make_undecided_outcome(search, 0);
    }
    const bool is_walk = recipe->has_range && recipe->max_steps <= MAX_WALK_STEPS;
    return solve_triangle(search, layout, is_walk ? recipe->max_steps : FEWEST_NO_LIMIT, moves);
}

const puzzle_generator triangle_generator = {
    .shuffle_board = shuffle_board,
    .propose_candidate = propose_candidate,
    .get_max_steps = get_max_steps,
    .get_distribution = get_distribution,
    .evaluate_candidate = evaluate_candidate,
};
