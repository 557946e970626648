/* The fixed-suit search, against the reference search and the vectors. */
#include "solver/puzzles/fixed_suit/relaxed_reachability.h"
#include "solver/puzzles/fixed_suit/search.h"
#include "tests/unit/support/unit_test.h"

/* Returns shuffle `index`, laid out, after up to `move_count` random moves. */
static fewest_board play_random_moves(int ranks, uint64_t index, int move_count)
{
    fewest_board board = shuffle_test_board(cards, ranks, index);
    fewest_lay_out(&board);
    random_stream random = create_random_stream(1, index);
    fewest_move moves[FEWEST_MAX_OPTIONS];
    for (int count; move_count > 0 && (count = list_reference_moves(&board, moves)) > 0;
         move_count--)
        apply_reference_move(&board, moves[draw_random_index(&random, count)]);
    return board;
}

/* Returns a sorted deal after `swap_count` random swaps, laid out. Many of its cards start at home
 * without their predecessors, which the heuristic and the key treat specially. */
static fewest_board swap_random_cards(int ranks, uint64_t index, int swap_count)
{
    fewest_board board = shuffle_test_board(cards, ranks, index);
    for (int i = 0; i < board.cell_count; i++)
        board.cells[i] = make_card((i / ranks) + 1, ((i + 1) % ranks) + 1);
    random_stream random = create_random_stream(2, index);
    for (int i = 0; i < swap_count; i++) {
        uint8_t *first = &board.cells[draw_random_index(&random, board.cell_count)];
        uint8_t *second = &board.cells[draw_random_index(&random, board.cell_count)];
        const uint8_t card = *first;
        *first = *second;
        *second = card;
    }
    fewest_lay_out(&board);
    return board;
}

static fewest_board make_varied_layout(int ranks, uint64_t index)
{
    if (index % 3 == 2)
        return swap_random_cards(ranks, index, 1 + (int)(index / 3 % (uint64_t)ranks));
    return play_random_moves(ranks, index, index % 3 ? 0 : (int)(index % 13));
}

TEST(solves_the_vectors)
{
    assert_int_equal(check_judge_file(cards, "cards-sample"), 4);
    assert_int_equal(check_judge_file(cards, "cards-traps"), 29);
    assert_int_equal(check_judge_file(cards, "cards"), 5000);
    assert_int_equal(check_listed_optima(cards, "cards-decks.txt"), 720);
    assert_int_equal(check_listed_optima(cards, "cards-13.txt"), 100);
}

TEST(solves_hard_deal_in_64_mib)
{
    FILE *file = open_vector("../inputs/hard-deal", ".txt");
    char text[256] = {};
    assert_true(fread(text, 1, sizeof text - 1, file) > 0);
    fclose(file);
    const fewest_board deal = parse_test_board(cards, strchr(text, '\n') + 1);
    const fewest_budget budget = {.memory = 64 << 20};
    assert_int_equal(fewest_solve(solver, &deal, FEWEST_NO_LIMIT, &budget, nullptr).steps, 79);
}

/* Without the rule that each names, these take over half a million states. */
TEST(prunes_degenerate_deals)
{
    static const struct {
        const char *text;
        int optimum;
    } cases[] = {/* Resolving ties between paths of equal length. */
                 {"AH 4H 3C 7D JC 6C 9S 4S TH TC 6S/3H 2D 4C 4D 2C 6D 8S 8D 3D 7S 3S/"
                  "7H 2H 2S 5D 9H 8H AD 6H 8C JS JH/AS AC TD 7C 5S 5C 9D JD 5H TS 9C",
                  NO_SOLUTION},
                 {"AC 8D AD 4C 3S 6C 8S 4H 7S TD JS/7H 2D AS 3D 3C 6D 2C AH 9D 6H 3H/"
                  "7D 2H 4D 5D JH 6S 9H 8H 5S 4S TS/TC 2S 5C 5H 9C 8C 9S 7C JD JC TH",
                  65},
                 /* Testing a bucket for dead ends when it keeps growing. */
                 {"3H 2C 4H 6S 5C AC 9S 4C JH TC TD/AD 2D 3D 4D 5D 6D 7D 5H 8C TS JS/"
                  "7H AS 5S 7C 9H 6H AH 8H 3C TH JD/3S 2S 4S 2H 8D 6C 9C 8S 9D 7S JC",
                  NO_SOLUTION}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const fewest_board deal = parse_test_board(cards, cases[i].text);
        const uint64_t initial_states = fewest_states_searched(solver);
        assert_int_equal(find_verified_optimum(&deal), cases[i].optimum);
        assert_in_range(fewest_states_searched(solver) - initial_states, 1, 100'000);
    }
}

TEST(agrees_with_the_reference_search)
{
    static const uint64_t board_counts[] = {[2] = 2000, 4000, 4000, 3000, 1500, 800, 200, 50};
    for (int ranks = 2; ranks <= 9; ranks++) {
        uint64_t solvable_count = 0;
        for (uint64_t i = 0; i < board_counts[ranks]; i++) {
            const fewest_board board = make_varied_layout(ranks, i);
            const int optimum = find_reference_optimum(&board);
            assert_int_equal(find_verified_optimum(&board), optimum);
            solvable_count += optimum != NO_SOLUTION;
        }
        assert_true(solvable_count > board_counts[ranks] / 10);
    }
}

/* Shortened boards follow the solution, so seeds depend on it. The hash comes from fewest 1.0.0. */
TEST(returns_the_released_solutions)
{
    static const uint64_t board_counts[] = {[2] = 200, 200, 500, 1000, 2000, 2000,
                                            1000,      500, 200, 100,  50,   50};
    uint64_t hash = 0;
    for (int ranks = 2; ranks <= MAX_RANKS; ranks++) {
        for (uint64_t i = 0; i < board_counts[ranks]; i++) {
            const fewest_board deal = shuffle_test_board(cards, ranks, i);
            fewest_move moves[FEWEST_MAX_MOVES];
            const int steps = fewest_solve(solver, &deal, FEWEST_NO_LIMIT, nullptr, moves).steps;
            for (int step = 0; step < steps; step++)
                hash = (hash * 1099511628211U) + moves[step].piece;
        }
    }
    assert_int_equal(hash, 0x571ef74953c3a1e3);
}

/* Returns whether the relaxation prunes the initial layout of `problem`, in every one of `count`
 * lanes. */
static bool is_pruned(packed_problem *problem, size_t count)
{
    uint32_t indices[LANE_COUNT] = {};
    size_t kept_count = count;
    search_context search = begin_search(solver, nullptr);
    assert_true(prune_dead_ends(&search, &solver->scratch[0], problem, &problem->initial, indices,
                                &kept_count));
    assert_true(kept_count == 0 || kept_count == count);
    return kept_count == 0;
}

/* The search tests only large chunks, so small decks rarely reach the relaxation through it. */
TEST(relaxation_prunes_only_unsolvable_layouts)
{
    int unsolvable_count = 0;
    int pruned_count = 0;
    for (uint64_t i = 0; i < 4000; i++) {
        const int ranks = 3 + (int)(i % 6);
        const fewest_board board = play_random_moves(ranks, i, ranks + (int)(i % 17));
        static packed_problem problem;
        pack_problem(&board, 1, &problem);
        const bool is_dead_end = is_pruned(&problem, 1 + (i % LANE_COUNT));
        const bool is_unsolvable = find_reference_optimum(&board) == NO_SOLUTION;
        assert_true(is_unsolvable || !is_dead_end);
        unsolvable_count += is_unsolvable;
        pruned_count += is_dead_end;
    }
    assert_true(pruned_count > unsolvable_count / 2);
}

/* A move that makes a solvable layout unsolvable can be asleep in every solution. */
TEST(relaxation_keeps_layouts_whose_losing_move_sleeps)
{
    int tested_count = 0;
    for (uint64_t i = 0; i < 4000; i++) {
        const fewest_board board = make_varied_layout(3 + (int)(i % 4), i);
        fewest_move moves[FEWEST_MAX_OPTIONS];
        const int move_count =
            find_reference_optimum(&board) == NO_SOLUTION ? 0 : list_reference_moves(&board, moves);
        for (int k = 0; k < move_count; k++) {
            fewest_board child = board;
            apply_reference_move(&child, moves[k]);
            if (find_reference_optimum(&child) != NO_SOLUTION)
                continue;
            static packed_problem problem;
            pack_problem(&board, 1, &problem);
            problem.initial.awake_gaps ^=
                make_bit((moves[k].to.row * problem.stride) + moves[k].to.column);
            assert_false(is_pruned(&problem, 1));
            tested_count++;
        }
    }
    assert_true(tested_count > 100);
}

static fewest_outcome search_within(const fewest_board *layout, int max_steps)
{
    search_context search = begin_search(solver, nullptr);
    return search_fixed_suit(&search, layout, max_steps, nullptr);
}

TEST(heuristic_and_step_limit_keep_the_optimum)
{
    int tight_count = 0;
    for (uint64_t i = 0; i < 6000; i++) {
        const fewest_board board = make_varied_layout(2 + (int)(i / 3 % 5), i);
        const int optimum = find_reference_optimum(&board);
        const int limit = optimum == NO_SOLUTION ? 20 : optimum - 1 - (int)(i % 4);
        const fewest_outcome refuted = search_within(&board, limit);
        if (optimum == NO_SOLUTION) {
            assert_true(refuted.status == FEWEST_UNSOLVABLE || refuted.lower_bound > limit);
            continue;
        }
        assert_int_equal(refuted.status, FEWEST_UNDECIDED);
        assert_int_equal(refuted.reason, FEWEST_NOT_STOPPED);
        assert_true(refuted.lower_bound > limit && refuted.lower_bound <= optimum);
        const fewest_outcome found = search_within(&board, optimum + (int)(i % 2));
        assert_int_equal(found.status, FEWEST_SOLVED);
        assert_int_equal(found.steps, optimum);
        tight_count += search_within(&board, -1).lower_bound == optimum;
    }
    assert_true(tight_count > 100);
}

TEST(weighted_search_finds_a_solution_if_one_exists)
{
    for (uint64_t i = 0; i < 3000; i++) {
        fewest_board board = make_varied_layout(i < 2940 ? 2 + (int)(i / 3 % 9) : MAX_RANKS, i);
        const int optimum = find_verified_optimum(&board);
        fewest_move moves[FEWEST_MAX_MOVES];
        search_context search = begin_search(solver, nullptr);
        const fewest_outcome outcome = search_any_solution(&search, &board, moves);
        if (optimum == NO_SOLUTION) {
            assert_int_equal(outcome.status, FEWEST_UNSOLVABLE);
            continue;
        }
        assert_true(has_solution(outcome) && outcome.steps >= optimum);
        for (int step = 0; step < outcome.steps; step++)
            assert_true(fewest_play(&board, moves[step], nullptr));
        assert_true(is_reference_goal(&board));
    }
}

/* In a layout the aces keep their rows, so this also covers aces in any order. */
TEST(permuting_suits_keeps_the_optimum)
{
    static const uint8_t permutations[][5] = {{0, 2, 1, 3, 4}, {0, 4, 3, 2, 1}, {0, 3, 4, 2, 1}};
    for (uint64_t i = 0; i < 600; i++) {
        const fewest_board board = play_random_moves(2 + (int)(i % 11), i, (int)(i % 4));
        fewest_board permuted = board;
        for (int cell = 0; cell < board.cell_count; cell++)
            permuted.cells[cell] = make_card(permutations[i % 3][get_suit(board.cells[cell])],
                                             get_rank(board.cells[cell]));
        assert_int_equal(find_verified_optimum(&permuted), find_verified_optimum(&board));
    }
}

TEST(hints_and_max_steps_agree_with_solve)
{
    for (uint64_t i = 0; i < 3000; i++) {
        const fewest_board board = play_random_moves(2 + (int)(i % 8), i, (int)(i % 7));
        const int optimum = find_verified_optimum(&board);
        assert_hint_agrees_with_solve(&board, FEWEST_NO_LIMIT);
        assert_hint_agrees_with_solve(&board, optimum > 2 ? optimum - (int)(i % 3) : 1);
        if (optimum != NO_SOLUTION)
            assert_step_limit_boundary(&board, optimum);
        else
            assert_int_equal(fewest_solve(solver, &board, 1, nullptr, nullptr).status,
                             FEWEST_UNSOLVABLE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solves_the_vectors),
        cmocka_unit_test(solves_hard_deal_in_64_mib),
        cmocka_unit_test(prunes_degenerate_deals),
        cmocka_unit_test(agrees_with_the_reference_search),
        cmocka_unit_test(returns_the_released_solutions),
        cmocka_unit_test(relaxation_prunes_only_unsolvable_layouts),
        cmocka_unit_test(relaxation_keeps_layouts_whose_losing_move_sleeps),
        cmocka_unit_test(heuristic_and_step_limit_keep_the_optimum),
        cmocka_unit_test(weighted_search_finds_a_solution_if_one_exists),
        cmocka_unit_test(permuting_suits_keeps_the_optimum),
        cmocka_unit_test(hints_and_max_steps_agree_with_solve),
    };
    return RUN_TESTS(tests);
}
