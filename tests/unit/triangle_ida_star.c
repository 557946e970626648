/* Solving, hints and reviews of triangles at any distance from the goal. */
#include "solver/core/random.h"
#include "tests/unit/support/unit_test.h"

#include <stdlib.h>

TEST(twenty_moves_build_no_large_table)
{
    const fewest_board board = parse_test_board(triangle, hard_triangle);
    for (int i = 0; i < 1000; i++) {
        assert_int_equal(fewest_solve(solver, &board, 20, nullptr, nullptr).status,
                         FEWEST_TOO_DIFFICULT);
        const fewest_board near_board = generate_test_board(triangle, 0, 20, (uint64_t)i);
        assert_int_equal(fewest_hint(solver, &near_board, 20, nullptr).outcome.steps, 20);
    }
    assert_in_range(fewest_memory_used(engine), 0, 2 << 20);
}

TEST(the_moves_do_not_depend_on_the_tables)
{
    constexpr int BOARD_COUNT = 8;
    fewest_board boards[BOARD_COUNT];
    static fewest_move unprepared_moves[BOARD_COUNT][FEWEST_MAX_MOVES];
    static fewest_move prepared_moves[BOARD_COUNT][FEWEST_MAX_MOVES];
    for (int i = 0; i < BOARD_COUNT; i++) {
        boards[i] = generate_test_board(triangle, 0, 22 + 3 * i, 0);
        fewest_solve(solver, &boards[i], FEWEST_NO_LIMIT, nullptr, unprepared_moves[i]);
    }
    const size_t initial_size = fewest_memory_used(engine);
    assert_int_equal(fewest_prepare(solver, nullptr), FEWEST_NOT_STOPPED);
    assert_in_range(fewest_memory_used(engine), initial_size + (16 << 20), 128 << 20);
    for (int i = 0; i < BOARD_COUNT; i++)
        assert_int_equal(
            fewest_solve(solver, &boards[i], FEWEST_NO_LIMIT, nullptr, prepared_moves[i]).steps,
            22 + 3 * i);
    assert_memory_equal(unprepared_moves, prepared_moves, sizeof unprepared_moves);
}

TEST(the_vectors_get_their_optima)
{
    assert_int_equal(check_listed_optima(triangle, "triangle-any.txt"), 800);
    assert_int_equal(check_listed_optima(triangle, "triangle-hardest.txt"), 71);
}

static fewest_board mirror_board(const fewest_board *board)
{
    fewest_board mirror = *board;
    for (int row = 0, first = 0; row < 6; first += ++row)
        for (int column = 0; column <= row; column++)
            mirror.cells[first + column] = board->cells[first + row - column];
    return mirror;
}

TEST(a_mirrored_board_has_the_same_optimum)
{
    int solvable_count = 0;
    for (uint64_t i = 0; i < 1500; i++) {
        const fewest_board board = shuffle_test_board(triangle, 0, i);
        const fewest_board mirror = mirror_board(&board);
        const int optimum = find_verified_optimum(&board);
        assert_int_equal(find_verified_optimum(&mirror), optimum);
        solvable_count += optimum != NO_SOLUTION;
    }
    assert_in_range(solvable_count, 80, 170);
}

TEST(a_move_changes_the_optimum_by_exactly_one)
{
    for (uint64_t i = 0; i < 600; i++) {
        const fewest_board board = shuffle_test_board(triangle, 0, i);
        const int optimum = find_verified_optimum(&board);
        fewest_move moves[FEWEST_MAX_OPTIONS];
        for (int k = list_reference_moves(&board, moves) - 1; k >= 0; k--) {
            fewest_board next = board;
            apply_reference_move(&next, moves[k]);
            assert_int_equal(abs(find_verified_optimum(&next) - optimum), optimum != NO_SOLUTION);
        }
    }
}

TEST(step_limits_and_hints_agree_with_solve)
{
    for (uint64_t i = 0; i < 400; i++) {
        const fewest_board board = shuffle_test_board(triangle, 0, i);
        const int optimum = find_verified_optimum(&board);
        assert_hint_agrees_with_solve(&board, FEWEST_NO_LIMIT);
        if (optimum == NO_SOLUTION)
            continue;
        assert_step_limit_boundary(&board, optimum);
        assert_hint_agrees_with_solve(&board, optimum - (int)(i % 3));
    }
}

/* Seeds depend on this order, since the generator shortens a board along its solution. */
TEST(the_solution_is_the_first_in_reading_order)
{
    for (uint64_t i = 0; i < 30; i++) {
        fewest_board board = generate_test_board(triangle, 0, 22 + (int)i, i);
        fewest_move solution[FEWEST_MAX_MOVES];
        const int steps = fewest_solve(solver, &board, FEWEST_NO_LIMIT, nullptr, solution).steps;
        for (int step = 0; step < steps; step++) {
            fewest_move moves[FEWEST_MAX_OPTIONS];
            fewest_legal_moves(&board, moves);
            for (int k = 0; memcmp(&moves[k], &solution[step], sizeof *moves) != 0; k++) {
                fewest_board child = board;
                apply_reference_move(&child, moves[k]);
                assert_int_equal(find_verified_optimum(&child), steps - step + 1);
            }
            apply_reference_move(&board, solution[step]);
        }
    }
}

constexpr int GAME_LENGTH = 60;

typedef struct {
    fewest_board boards[GAME_LENGTH + 1];
    int optima[GAME_LENGTH + 1];
    fewest_move moves[GAME_LENGTH];
} test_game;

/* Each move is random with probability `random_percent` / 100, or at the goal, and else best. */
static test_game play_game(fewest_board board, int random_percent, uint64_t seed)
{
    test_game game;
    random_stream random = create_random_stream(seed, 0);
    for (int i = 0;; i++) {
        fewest_move moves[FEWEST_MAX_MOVES];
        game.boards[i] = board;
        game.optima[i] = fewest_solve(solver, &board, FEWEST_NO_LIMIT, nullptr, moves).steps;
        if (i == GAME_LENGTH)
            return game;
        const bool is_random = draw_random_index(&random, 100) < random_percent || !game.optima[i];
        const int index =
            is_random ? draw_random_index(&random, fewest_legal_moves(&board, moves)) : 0;
        apply_reference_move(&board, game.moves[i] = moves[index]);
    }
}

/* Returns the number of moves whose outcome is `solved`; the others must have true bounds. */
static int check_review(const test_game *game, const fewest_budget *budget)
{
    fewest_reviewed_move reviewed[GAME_LENGTH];
    fewest_review(solver, game->boards, game->moves, GAME_LENGTH, budget, reviewed, nullptr);
    int solved_count = 0;
    for (int i = 0; i < GAME_LENGTH; i++) {
        if (reviewed[i].outcome.status == FEWEST_UNDECIDED) {
            assert_int_equal(reviewed[i].outcome.reason, FEWEST_CANCELLED);
            assert_in_range(reviewed[i].outcome.lower_bound, 0, game->optima[i + 1]);
            continue;
        }
        solved_count++;
        assert_int_equal(reviewed[i].outcome.status, FEWEST_SOLVED);
        assert_int_equal(reviewed[i].outcome.steps, game->optima[i + 1]);
        fewest_board board = game->boards[i];
        assert_int_equal(reviewed[i].best.piece == 0, game->optima[i] == 0);
        if (game->optima[i] > 0) {
            assert_true(fewest_play(&board, reviewed[i].best, nullptr));
            assert_int_equal(find_verified_optimum(&board), game->optima[i] - 1);
        }
    }
    return solved_count;
}

TEST(a_review_agrees_with_solving_each_position)
{
    for (int i = 0; i < 48; i++) {
        const test_game game =
            play_game(generate_test_board(triangle, 0, i, i), 100 - i % 4 * 25, i);
        assert_int_equal(check_review(&game, nullptr), GAME_LENGTH);
    }
}

static bool count_down(void *remaining_polls)
{
    return --*(int *)remaining_polls < 0;
}

TEST(a_cancelled_review_keeps_what_it_has_proven)
{
    const test_game game = play_game(generate_test_board(triangle, 0, 44, 0), 100, 0);
    int partial_count = 0;
    for (int poll_limit = 0, solved_count = 0; solved_count < GAME_LENGTH;
         poll_limit += 1 + poll_limit / 2) {
        int remaining_polls = poll_limit;
        solved_count = check_review(
            &game, &(fewest_budget){.cancelled = count_down, .context = &remaining_polls});
        partial_count += solved_count > 0 && solved_count < GAME_LENGTH;
    }
    assert_true(partial_count >= 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twenty_moves_build_no_large_table),
        cmocka_unit_test(the_moves_do_not_depend_on_the_tables),
        cmocka_unit_test(the_vectors_get_their_optima),
        cmocka_unit_test(a_mirrored_board_has_the_same_optimum),
        cmocka_unit_test(a_move_changes_the_optimum_by_exactly_one),
        cmocka_unit_test(step_limits_and_hints_agree_with_solve),
        cmocka_unit_test(the_solution_is_the_first_in_reading_order),
        cmocka_unit_test(a_review_agrees_with_solving_each_position),
        cmocka_unit_test(a_cancelled_review_keeps_what_it_has_proven),
    };
    return RUN_TESTS(tests);
}
