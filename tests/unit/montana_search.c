/* Montana's verdicts and optima, against the vectors and an unpruned breadth-first search. */
#include "solver/puzzles/deck/rules.h"
#include "solver/puzzles/free_suit/layered_search.h"
#include "tests/unit/support/montana_boards.h"

#include <stdlib.h>

static layered_result search_layers(const fewest_board *board, layered_query query)
{
    fewest_move moves[FEWEST_MAX_MOVES];
    search_context search = begin_search(solver, nullptr);
    const layered_result result = run_layered_search(&search, board, &query, moves);
    if (result.move_count >= 0) {
        const fewest_board end = replay_moves(board, moves, result.move_count);
        assert_int_equal(count_placed_cards(&end), result.placed);
        assert_true(query.min_placed || is_reference_goal(&end));
    }
    return result;
}

/* Each rule of the exhaustive search is in force in at least one of these queries. */
static void assert_direction_agrees(const fewest_board *board, int optimum, bool is_reversed)
{
    const layered_result counted =
        search_layers(board, (layered_query){SWAPS_COUNTED, 0, 254, .is_reversed = is_reversed});
    assert_true(counted.is_complete);
    assert_int_equal(counted.move_count, optimum);

    const layered_result any_win =
        search_layers(board, (layered_query){SWAPS_FREE, .is_reversed = is_reversed});
    assert_true(any_win.is_complete);
    assert_int_equal(any_win.move_count < 0, optimum == NO_SOLUTION);
    assert_int_equal(any_win.lower_bound == FEWEST_NO_LIMIT, optimum == NO_SOLUTION);
    if (optimum <= 0)
        return;
    assert_in_range(any_win.lower_bound, 0, optimum);
    assert_int_equal(
        search_layers(board, (layered_query){SWAPS_COUNTED, 0, optimum, .is_reversed = is_reversed})
            .move_count,
        optimum);
    const layered_result shorter = search_layers(
        board, (layered_query){SWAPS_COUNTED, 0, optimum - 1, .is_reversed = is_reversed});
    assert_int_equal(shorter.move_count, -1);
    assert_int_equal(shorter.lower_bound, optimum);

    const layered_result beam =
        search_layers(board, (layered_query){SWAPS_COUNTED, 2, 254, .is_reversed = is_reversed});
    assert_in_range(beam.lower_bound, 0, optimum);
    assert_true(beam.move_count == optimum || !beam.is_complete);
}

static void assert_searches_agree(const fewest_board *board, int optimum)
{
    assert_direction_agrees(board, optimum, false);
    assert_direction_agrees(board, optimum, true);
}

static void assert_solve_agrees(const fewest_board *board, int optimum)
{
    const fewest_board optimal = set_board_parameter(*board, "optimal");
    assert_int_equal(find_verified_optimum(&optimal), optimum);
    if (optimum != NO_SOLUTION)
        assert_step_limit_boundary(&optimal, optimum);

    fewest_move moves[FEWEST_MAX_MOVES];
    const fewest_outcome outcome = fewest_solve(solver, board, FEWEST_NO_LIMIT, nullptr, moves);
    assert_outcome_is_true(outcome, optimum);
    assert_int_equal(outcome.reason, FEWEST_NOT_STOPPED);
    const fewest_board end = replay_moves(board, moves, outcome.steps);
    assert_int_equal(is_reference_goal(&end), optimum != NO_SOLUTION);
}

TEST(pruning_keeps_the_optimum_for_every_arrangement_of_column_0)
{
    int unsolvable_count = 0;
    for (int i = 0; i < 10 * COLUMN_ARRANGEMENT_COUNT; i += SAMPLE_STRIDE) {
        const int ranks = choose_rank_count(i, 3, 4);
        const fewest_board board = make_column_board(ranks, i);
        const int optimum = find_reference_optimum(&board);
        unsolvable_count += optimum == NO_SOLUTION;
        assert_searches_agree(&board, optimum);
        assert_solve_agrees(&board, optimum);
    }
    assert_in_range(unsolvable_count * SAMPLE_STRIDE, 100, 5 * COLUMN_ARRANGEMENT_COUNT);
}

TEST(locked_twos_give_the_optimum_of_an_unpruned_search)
{
    for (int i = 0; i < 5 * COLUMN_ARRANGEMENT_COUNT; i++) {
        const fewest_board board =
            set_board_parameter(make_column_board(2 + (i % 4), i), "lock_twos");
        const int optimum = find_reference_optimum(&board);
        assert_int_equal(find_verified_optimum(&board), optimum);
        assert_int_equal(search_layers(&board, (layered_query){SWAPS_FORBIDDEN, 0, 254}).move_count,
                         optimum);
        if (optimum != NO_SOLUTION)
            assert_step_limit_boundary(&board, optimum);
    }
}

/* Without one of the rules that wake a row start, each of these gets a false result. */
TEST(row_starts_wake_when_they_must)
{
    static const char *const boards[] = {
        "12 13 14 23/0 43 34 42/22 33 44 0/32 0 24 0",
        "32 13 24 42/0 43 44 33/12 0 34 0/22 23 14 0",
        "44 43 32 0/42 33 24 0/0 13 34 0/22 23 14 12",
        "14 23 12 32/42 13 0 0/0 33 34 24/22 0 44 43",
    };
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        const fewest_board board = parse_test_board(montana, boards[i]);
        assert_searches_agree(&board, find_reference_optimum(&board));
    }
}

TEST(cycles_end_on_unsolvable_boards)
{
    static const char *const boards[] = {
        "43 0 0 0/42 24 33 32/0 23 12 22/44 14 34 13",
        "7S 3H 4H 5H 6H 6D 2H/2S - 2C 3C 4C 5C 6C/3D 4D 5D 7C - 2D -/7H - 3S 6S 4S 5S 7D",
    };
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        const fewest_board board = parse_test_board(montana, boards[i]);
        assert_searches_agree(&board, NO_SOLUTION);
        assert_solve_agrees(&board, NO_SOLUTION);
    }
}

static void assert_plan_places(const fewest_board *board, int expected_placed)
{
    fewest_move moves[FEWEST_MAX_MOVES];
    const fewest_plan_result plan = fewest_plan(solver, board, nullptr, moves);
    assert_true(plan.proven);
    assert_int_equal(plan.placed, expected_placed);
    const fewest_board end = replay_moves(board, moves, plan.move_count);
    assert_int_equal(count_placed_cards(&end), expected_placed);
}

static int find_reference_placement(fewest_board board)
{
    fewest_lay_out(&board);
    reference_search search = run_reference_bfs(&board, FEWEST_MAX_MOVES);
    int most_placed = 0;
    for (size_t i = 0; i < search.count; i++) {
        const fewest_board reached = get_reached_board(&search, i);
        const int placed = count_placed_cards(&reached);
        most_placed = placed > most_placed ? placed : most_placed;
    }
    free_reference_search(&search);
    return most_placed;
}

TEST(a_plan_places_as_many_cards_as_any_line)
{
    for (int i = 0; i < 3 * COLUMN_ARRANGEMENT_COUNT; i += SAMPLE_STRIDE) {
        const fewest_board boards[] = {
            make_column_board(choose_rank_count(i, 3, 4), i),
            set_board_parameter(make_column_board(3 + (i % 2), i), "lock_twos"),
            shuffle_test_board(cards, 2 + (i % 5), (uint64_t)i)};
        for (size_t j = 0; j < sizeof boards / sizeof *boards; j++)
            assert_plan_places(&boards[j], find_reference_placement(boards[j]));
    }
}

static bool advises_redeal(const char *text)
{
    fewest_move moves[FEWEST_MAX_MOVES];
    const fewest_board board = parse_test_board(montana, text);
    return fewest_plan(solver, &board, nullptr, moves).redeal_now;
}

TEST(a_plan_advises_a_redeal_only_if_its_line_spoils_a_fresh_deal)
{
    /* The line places 29 cards. */
    assert_true(advises_redeal(
        "5D 6C 7H 2H 9S QC 5S 6H 3C 3S 6S 7S 2C/8D TS JC 5H QD TH 4H TD QH JH 8H JS 7D/"
        "4D 9D 2S KH - - - KC 2D 4C - 8S KD/3H 8C JD KS 4S 6D 9C 9H QS 3D 7C TC 5C"));
    /* The line is a win. */
    assert_false(advises_redeal("pysolfc:1"));
    /* Two rows have a sequence already. */
    assert_false(advises_redeal(
        "2D 4H 7D 6C 9H 4C TD TC 4S 9D 2H 8H TH/2C 6S JD 5C 7C 7S JC KH - 5D - 6H 9C/"
        "3D 8S 8C 6D 5S 4D - 2S JH KD QC - QD/5H QS 8D 9S 3S JS KC 7H 3C 3H KS TS QH"));
}

TEST(every_small_vector_is_proven)
{
    FILE *file = open_vector("montana-small", ".txt");
    int count = 0;
    for (char line[256]; fgets(line, sizeof line, file); count++) {
        if (count % SAMPLE_STRIDE != 0)
            continue;
        char *rest = line;
        const int optimum = (int)strtol(rest, &rest, 10);
        const int placed = (int)strtol(rest, &rest, 10);
        const fewest_board board = set_board_parameter(parse_test_board(montana, rest), "optimal");
        assert_int_equal(find_verified_optimum(&board), optimum);
        assert_plan_places(&board, placed);
    }
    fclose(file);
    assert_int_equal(count, 414);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pruning_keeps_the_optimum_for_every_arrangement_of_column_0),
        cmocka_unit_test(locked_twos_give_the_optimum_of_an_unpruned_search),
        cmocka_unit_test(row_starts_wake_when_they_must),
        cmocka_unit_test(cycles_end_on_unsolvable_boards),
        cmocka_unit_test(a_plan_places_as_many_cards_as_any_line),
        cmocka_unit_test(a_plan_advises_a_redeal_only_if_its_line_spoils_a_fresh_deal),
        cmocka_unit_test(every_small_vector_is_proven),
    };
    return RUN_TESTS(tests);
}
