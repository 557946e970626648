/* Montana's hints, reviews and generated deals, and its searches on full decks and small budgets.
 */
#include "solver/puzzles/deck/rules.h"
#include "tests/unit/support/montana_boards.h"

#include <stdlib.h>

static fewest_board play_move(fewest_board board, fewest_move move)
{
    return replay_moves(&board, &move, 1);
}

static void assert_hint_is_true(const fewest_board *board, int max_steps,
                                const fewest_budget *budget)
{
    const fewest_hints hints = fewest_hint(solver, board, max_steps, budget);
    fewest_move legal[FEWEST_MAX_OPTIONS];
    assert_int_equal(hints.option_count, list_reference_moves(board, legal));
    for (int i = -1; i < hints.option_count; i++) {
        const fewest_outcome outcome = i < 0 ? hints.outcome : hints.options[i].outcome;
        const fewest_board subject = i < 0 ? *board : play_move(*board, hints.options[i].move);
        const int optimum = find_reference_optimum(&subject);
        assert_true(budget || outcome.status != FEWEST_UNDECIDED);
        assert_in_range(outcome.steps, 0, max_steps);
        if (outcome.status == FEWEST_TOO_DIFFICULT)
            assert_true(optimum == NO_SOLUTION || optimum > max_steps);
        else
            assert_outcome_is_true(outcome, optimum);
    }
}

static bool count_down_polls(void *polls_left)
{
    return --*(int *)polls_left < 0;
}

TEST(a_hint_claims_only_what_is_true)
{
    for (int i = 0; i < COLUMN_ARRANGEMENT_COUNT; i += SAMPLE_STRIDE) {
        const fewest_board board = make_column_board(i % 16 ? 3 : 4, i);
        const fewest_board optimal = set_board_parameter(board, "optimal");
        const fewest_board locked = set_board_parameter(board, "lock_twos");
        int polls_left = i % 4;
        assert_hint_is_true(&board, i % 2 ? FEWEST_NO_LIMIT : i % 16, nullptr);
        assert_hint_is_true(
            &board, FEWEST_NO_LIMIT,
            &(fewest_budget){.cancelled = count_down_polls, .context = &polls_left});
        assert_hint_agrees_with_solve(&optimal, FEWEST_NO_LIMIT);
        assert_hint_agrees_with_solve(&locked, i % 2 ? FEWEST_NO_LIMIT : i % 16);
    }
}

TEST(four_gaps_in_column_0_give_16_options)
{
    const fewest_board board = parse_test_board(montana, "- 3C 2D/- 3D 2H/- 3H 2S/- 3S 2C");
    assert_int_equal(fewest_hint(solver, &board, FEWEST_NO_LIMIT, nullptr).option_count, 16);
    assert_hint_is_true(&board, FEWEST_NO_LIMIT, nullptr);
}

/* These boards are too large for the first stage to find their optima. */
TEST(the_first_option_reaches_the_goal_without_a_cycle)
{
    int unproven_count = 0;
    int swap_count = 0;
    for (int i = 0; i < 30; i++) {
        fewest_board board = make_column_board(7, (14 * i) + 1);
        if (fewest_solve(solver, &board, FEWEST_NO_LIMIT, nullptr, nullptr).steps == 0)
            continue;
        for (int move_count = 0; !is_reference_goal(&board); move_count++) {
            assert_in_range(move_count, 0, 100);
            const fewest_option best =
                fewest_hint(solver, &board, FEWEST_NO_LIMIT, nullptr).options[0];
            assert_true(best.outcome.status == FEWEST_SOLVED ||
                        best.outcome.status == FEWEST_SOLVABLE);
            unproven_count += best.outcome.status == FEWEST_SOLVABLE;
            swap_count += best.move.from.column == 0 && best.move.to.column == 0;
            board = play_move(board, best.move);
        }
    }
    assert_true(unproven_count >= 50 && swap_count >= 10);
}

TEST(hints_that_are_stopped_do_not_cycle)
{
    static const char *const boards[] = {
        "22 23 33 0/0 13 34 0/32 0 24 14/12 42 44 43",
        "42 43 44 0/24 22 23 0/12 13 34 33/32 0 14 0",
        "0 42 43 45 46 47 0/12 13 36 37 23 24 14/25 26 27 35 15 0 44/22 16 17 0 32 33 34",
    };
    int win_count = 0;
    for (int i = 0; i < 3 * 16; i++) {
        fewest_board board = parse_test_board(montana, boards[i % 3]);
        for (int move_count = 0; !is_reference_goal(&board); move_count++) {
            int polls_left = i / 3;
            const fewest_budget budget = {.cancelled = count_down_polls, .context = &polls_left};
            const fewest_option best =
                fewest_hint(solver, &board, FEWEST_NO_LIMIT, &budget).options[0];
            if (best.outcome.status == FEWEST_UNDECIDED)
                break;
            assert_in_range(move_count, 0, 100);
            board = play_move(board, best.move);
        }
        win_count += is_reference_goal(&board);
    }
    assert_true(win_count >= 16);
}

TEST(a_hint_needs_memory_only_for_the_swaps_that_are_possible)
{
    const fewest_board board = parse_test_board(
        montana, "12 0 14 15 16 13/22 23 0 25 26 24/32 33 34 0 36 35/42 43 44 45 0 46");
    const fewest_budget budget = {.memory = 4 << 20};
    assert_int_equal(fewest_hint(solver, &board, FEWEST_NO_LIMIT, &budget).outcome.steps, 4);
}

TEST(a_solution_that_depends_on_memory_has_a_reason)
{
    int changed_count = 0;
    for (uint64_t i = 0; i < 12; i++) {
        const fewest_board board = shuffle_test_board(montana, 11, i);
        for (size_t memory = 600 << 10; memory <= 1 << 20; memory += 200 << 10) {
            const fewest_outcome limited = fewest_solve(
                solver, &board, FEWEST_NO_LIMIT, &(fewest_budget){.memory = memory}, nullptr);
            if (limited.status != FEWEST_SOLVABLE ||
                limited.steps ==
                    fewest_solve(solver, &board, FEWEST_NO_LIMIT, nullptr, nullptr).steps)
                continue;
            assert_int_equal(limited.reason, FEWEST_MEMORY);
            changed_count++;
        }
    }
    assert_true(changed_count > 0);
}

TEST(a_review_does_not_take_a_cycle_for_progress)
{
    constexpr int swap_count = 20;
    const fewest_board board = parse_test_board(montana, "pysolfc:4");
    fewest_move moves[FEWEST_MAX_MOVES];
    fewest_reviewed_move reviewed[FEWEST_MAX_MOVES];
    const int count = fewest_solve(solver, &board, FEWEST_NO_LIMIT, nullptr, moves).steps;
    int first = 0;
    while (first < count && (moves[first].from.column != 0 || moves[first].to.column != 0))
        first++;
    assert_true(first < count);
    memmove(&moves[first + swap_count], &moves[first], (size_t)(count - first) * sizeof *moves);
    for (int i = first + 1; i < first + swap_count; i++)
        moves[i] = (fewest_move){moves[i - 1].piece, moves[i - 1].to, moves[i - 1].from};

    fewest_review(solver, &board, moves, count + swap_count, nullptr, reviewed, nullptr);
    for (int i = first; i + 2 <= first + swap_count; i++) {
        assert_int_equal(reviewed[i].outcome.steps, reviewed[i + 2].outcome.steps);
        assert_in_range(reviewed[i].outcome.steps, 1, count - first);
    }
}

/* Returns the length of a game in which every `mistake_interval`-th move is arbitrary. */
static int record_game(fewest_board board, int mistake_interval, fewest_move *moves)
{
    int count = 0;
    for (; count < 30; count++) {
        const fewest_hints hints = fewest_hint(solver, &board, FEWEST_NO_LIMIT, nullptr);
        if (hints.option_count == 0)
            break;
        moves[count] = hints.options[count % mistake_interval ? 0 : hints.option_count - 1].move;
        board = play_move(board, moves[count]);
    }
    return count;
}

TEST(a_review_agrees_with_an_unpruned_search)
{
    int lost_count = 0;
    for (int i = 0; i < 45; i++) {
        fewest_board board = make_column_board(4, 14 * i);
        if (i % 3)
            board = set_board_parameter(board, i % 3 == 1 ? "optimal" : "lock_twos");
        fewest_move moves[FEWEST_MAX_MOVES];
        fewest_reviewed_move reviewed[FEWEST_MAX_MOVES];
        const int count = record_game(board, 2 + (i % 7), moves);
        const fewest_review_result result =
            fewest_review(solver, &board, moves, count, nullptr, reviewed, nullptr);
        int optimum = find_reference_optimum(&board);
        int first_losing_move = -1;
        assert_outcome_is_true(result.outcome, optimum);
        assert_int_equal(result.reason, FEWEST_NOT_STOPPED);
        for (int j = 0; j < count; j++) {
            const fewest_outcome before = j > 0 ? reviewed[j - 1].outcome : result.outcome;
            assert_int_equal(reviewed[j].best.piece != 0, optimum != NO_SOLUTION);
            if (optimum != NO_SOLUTION) {
                const fewest_board after_best = play_move(board, reviewed[j].best);
                assert_in_range(find_reference_optimum(&after_best), 0, before.steps - 1);
            }
            board = play_move(board, moves[j]);
            const int next_optimum = find_reference_optimum(&board);
            assert_outcome_is_true(reviewed[j].outcome, next_optimum);
            if (optimum != NO_SOLUTION && next_optimum == NO_SOLUTION)
                first_losing_move = j;
            optimum = next_optimum;
        }
        assert_int_equal(result.first_losing_move, first_losing_move);
        lost_count += first_losing_move >= 0;
    }
    assert_true(lost_count >= 5);
}

static bool is_over_state_limit(void *context)
{
    return fewest_states_searched(solver) > *(uint64_t *)context;
}

TEST(full_deals_get_the_vectors_verdicts_and_the_same_moves_each_time)
{
    FILE *file = open_vector("montana-13", ".txt");
    int win_count = 0;
    int loss_count = 0;
    for (char line[256]; fgets(line, sizeof line, file);) {
        const fewest_board board = parse_test_board(montana, strchr(strchr(line, ' ') + 1, ' '));
        uint64_t limit = fewest_states_searched(solver) +
                         (line[0] == '-' && loss_count == 0 ? 4'000'000 : 250'000);
        const fewest_budget budget = {.cancelled = is_over_state_limit, .context = &limit};
        fewest_move moves[2][FEWEST_MAX_MOVES];
        const fewest_outcome outcome =
            fewest_solve(solver, &board, FEWEST_NO_LIMIT, &budget, moves[0]);
        loss_count += outcome.status == FEWEST_UNSOLVABLE;
        assert_false(outcome.status == FEWEST_UNSOLVABLE && line[0] == 'w');
        if (outcome.steps == 0 || outcome.reason)
            continue;
        win_count++;
        assert_int_not_equal(line[0], '-');
        const fewest_board end = replay_moves(&board, moves[0], outcome.steps);
        assert_true(is_reference_goal(&end));
        fewest_solve(solver, &board, FEWEST_NO_LIMIT, nullptr, moves[1]);
        assert_memory_equal(moves[0], moves[1], (size_t)outcome.steps * sizeof(fewest_move));
    }
    fclose(file);
    assert_true(win_count >= 20 && loss_count >= 1);
}

/* Its exhaustive search keeps over a million steps, so the trail is compacted on the way. */
TEST(a_full_deal_is_proven_shortest)
{
    const fewest_board board = set_board_parameter(
        parse_test_board(
            montana,
            "3H JC 2H 4H 5C 4C QC 3C 5S TD QH 7D TH/4S 2S 3S 7H 8S - TC 8H JD 9S 7S 6C 6S/9C 3D QS "
            "QD KD 6D 6H 5H 8C KS - 9H 2D/8D - 4D 2C 7C KC KH TS 5D - 9D JS JH"),
        "optimal");
    assert_int_equal(find_verified_optimum(&board), 110);

    const fewest_outcome outcome =
        fewest_solve(solver, &board, FEWEST_NO_LIMIT, &(fewest_budget){.memory = 2 << 20}, nullptr);
    assert_int_equal(outcome.reason, FEWEST_MEMORY);
    assert_outcome_is_true(outcome, 110);
}

static fewest_outcome generate_deal(fewest_recipe recipe, fewest_board *board)
{
    recipe.puzzle = montana;
    return fewest_generate(solver, &recipe, nullptr, board);
}

TEST(generated_deals_have_the_optimum_or_status_requested)
{
    for (int i = 0; i < 40; i++) {
        fewest_recipe recipe = {.ranks = 4, .steps = i % 16, .seed = 5, .index = (uint64_t)i};
        assert_true(
            fewest_set_parameter(montana, &recipe.parameters, "lock_twos", i % 3 == 0, nullptr));
        fewest_board board;
        assert_int_equal(generate_deal(recipe, &board).steps, recipe.steps);
        assert_int_equal(find_reference_optimum(&board), recipe.steps);

        recipe.steps = FEWEST_ANY_STEPS;
        recipe.status = FEWEST_GENERATE_UNSOLVABLE;
        assert_int_equal(generate_deal(recipe, &board).status, FEWEST_UNSOLVABLE);
        assert_int_equal(find_reference_optimum(&board), NO_SOLUTION);
    }
    const fewest_recipe unprovable = {montana, 13, 90};
    assert_false(fewest_check_recipe(&unprovable, nullptr, nullptr));
    const fewest_recipe impossible = {montana, 2, FEWEST_ANY_STEPS,
                                      .status = FEWEST_GENERATE_UNSOLVABLE};
    assert_false(fewest_check_recipe(&impossible, nullptr, nullptr));
}

TEST(a_seed_always_gives_the_same_winnable_deals)
{
    static const struct {
        int ranks, steps;
        bool lock_twos;
        const char *expected;
    } cases[] = {
        {13, FEWEST_ANY_STEPS, false,
         "QS 4S KH 6S 8D JD QH JS 7H - - 6C 8C/JH 5D 8S TD 2H - 3C 6H QC 2S QD 9C 9S/KD 2C 5C KS "
         "2D 7C - 7D 3H 4H 3S JC 6D/KC 9H 3D TS 4C 8H 5S TH 9D TC 7S 5H 4D"},
        {9, 30, true,
         "32 29 27 28 45 46 47 17 18/22 34 35 0 33 23 14 15 16/12 13 36 42 37 38 0 43 44/24 25 26 "
         "0 39 0 48 49 19"},
        {6, FEWEST_ANY_STEPS, false,
         "44 24 34 0 46 42/35 0 26 13 45 0/25 16 14 12 0 36/33 23 15 43 32 22"},
        {6, 12, false, "12 24 34 35 46 0/42 43 44 13 45 0/25 26 14 15 0 36/33 23 0 16 32 22"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fewest_recipe recipe = {.ranks = cases[i].ranks, .steps = cases[i].steps, .seed = 2027};
        assert_true(fewest_set_parameter(montana, &recipe.parameters, "lock_twos",
                                         cases[i].lock_twos, nullptr));
        fewest_board board;
        const fewest_outcome outcome = generate_deal(recipe, &board);
        assert_true(outcome.steps > 0);
        assert_true(fewest_solve(solver, &board, outcome.steps, nullptr, nullptr).steps > 0);
        const fewest_board expected = parse_test_board(montana, cases[i].expected);
        assert_memory_equal(board.cells, expected.cells, expected.cell_count);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hint_claims_only_what_is_true),
        cmocka_unit_test(four_gaps_in_column_0_give_16_options),
        cmocka_unit_test(the_first_option_reaches_the_goal_without_a_cycle),
        cmocka_unit_test(hints_that_are_stopped_do_not_cycle),
        cmocka_unit_test(a_hint_needs_memory_only_for_the_swaps_that_are_possible),
        cmocka_unit_test(a_solution_that_depends_on_memory_has_a_reason),
        cmocka_unit_test(a_review_does_not_take_a_cycle_for_progress),
        cmocka_unit_test(a_review_agrees_with_an_unpruned_search),
        cmocka_unit_test(full_deals_get_the_vectors_verdicts_and_the_same_moves_each_time),
        cmocka_unit_test(a_full_deal_is_proven_shortest),
        cmocka_unit_test(generated_deals_have_the_optimum_or_status_requested),
        cmocka_unit_test(a_seed_always_gives_the_same_winnable_deals),
    };
    return RUN_TESTS(tests);
}
