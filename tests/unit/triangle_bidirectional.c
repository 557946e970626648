/* The triangle near its goal, against a reference BFS of every board there. */
#include "solver/puzzles/triangle/bidirectional_search.h"
#include "tests/unit/support/unit_test.h"

constexpr int DEPTH = 21;

static reference_search from_goal;

TEST(every_board_within_21_moves)
{
    const fewest_board goal = parse_test_board(triangle, "0/11/222/3333/44444/555555");
    from_goal = run_reference_bfs(&goal, DEPTH);
    for (size_t i = 0; i < from_goal.count; i += (size_t)SAMPLE_STRIDE * SAMPLE_STRIDE) {
        const fewest_board board = get_reached_board(&from_goal, i);
        const int depth = from_goal.depths[i];
        const fewest_outcome outcome = fewest_solve(solver, &board, 20, nullptr, nullptr);
        assert_int_equal(outcome.status, depth <= 20 ? FEWEST_SOLVED : FEWEST_TOO_DIFFICULT);
        assert_int_equal(depth <= 20 ? outcome.steps
                                     : fewest_solve(solver, &board, DEPTH, nullptr, nullptr).steps,
                         depth);
    }
    size_t count_within_20 = 0;
    for (size_t i = 0; i < from_goal.count; i++)
        count_within_20 += from_goal.depths[i] <= 20;
    assert_int_equal(count_within_20, 2348086);
    assert_int_equal(from_goal.count - count_within_20, 1978488);
}

/* The boards are in order of depth, so a growing stride samples every depth. */
TEST(moves_limits_and_hints_at_every_depth)
{
    for (size_t i = 0; i < from_goal.count; i += 1 + i / 400) {
        const fewest_board board = get_reached_board(&from_goal, i);
        assert_step_limit_boundary(&board, from_goal.depths[i]);
        assert_hint_agrees_with_solve(&board, 20);
        assert_hint_agrees_with_solve(&board, (int)(i % 24));
    }
}

/* Joins the reference BFS from the goal with one of `depth` moves from `board`. */
static int find_bidirectional_optimum(const fewest_board *board, int depth)
{
    reference_search from_board = run_reference_bfs(board, depth);
    int optimum = NO_SOLUTION;
    for (size_t i = 0; i < from_board.count && optimum == NO_SOLUTION; i++) {
        const fewest_board reached = get_reached_board(&from_board, i);
        const int remaining_steps = get_reference_depth(&from_goal, &reached);
        optimum =
            remaining_steps == NO_SOLUTION ? NO_SOLUTION : from_board.depths[i] + remaining_steps;
    }
    free_reference_search(&from_board);
    return optimum;
}

TEST(ida_star_agrees_with_the_reference_with_and_without_databases)
{
    for (int round = 0; round < 2; round++) {
        for (int steps = 22; steps <= (round ? 34 : 27); steps++) {
            for (uint64_t i = 0; i < 6; i++) {
                const fewest_board board = generate_test_board(triangle, 0, steps, i);
                assert_int_equal(find_verified_optimum(&board),
                                 find_bidirectional_optimum(&board, steps - DEPTH));
            }
        }
        const fewest_board hard_board = parse_test_board(triangle, hard_triangle);
        assert_int_equal(find_verified_optimum(&hard_board), HARD_TRIANGLE_STEPS);
    }
}

TEST(max_forward_nodes_exceeds_the_number_of_walks)
{
    constexpr int MAX_LENGTH = MAX_BIDIRECTIONAL_STEPS - PERIMETER_DEPTH;
    for (int cell = 0; cell < PACKED_CELL_COUNT; cell++) {
        int walk_counts[MAX_LENGTH + 1][ARC_COUNT] = {}; /* by length and last arc */
        int total = walk_counts[0][get_arc_index(NO_CELL, cell)] = 1;
        for (int length = 1; length <= MAX_LENGTH; length++) {
            for (int arc = 0; arc < ARC_COUNT; arc++) {
                uint8_t cells[MAX_NEIGHBOURS];
                for (int i = list_successor_cells(arc, cells) - 1; i >= 0; i--) {
                    walk_counts[length][get_arc_index(get_arc_head(arc), cells[i])] +=
                        walk_counts[length - 1][arc];
                    total += walk_counts[length - 1][arc];
                }
            }
        }
        assert_in_range(total, 100, MAX_FORWARD_NODES - 1);
    }
}

TEST(the_judge_files_get_their_answers)
{
    assert_int_equal(check_judge_file(triangle, "triangle-sample"), 1);
    assert_int_equal(check_judge_file(triangle, "triangle"), 24578);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_board_within_21_moves),
        cmocka_unit_test(moves_limits_and_hints_at_every_depth),
        cmocka_unit_test(ida_star_agrees_with_the_reference_with_and_without_databases),
        cmocka_unit_test(max_forward_nodes_exceeds_the_number_of_walks),
        cmocka_unit_test(the_judge_files_get_their_answers),
    };
    const int failure_count = RUN_TESTS(tests);
    free_reference_search(&from_goal);
    return failure_count;
}
