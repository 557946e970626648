/* Searches that run out of time or memory, or are cancelled. */
#include "tests/unit/support/unit_test.h"

static bool count_down_polls(void *remaining_polls)
{
    return --*(int *)remaining_polls < 0;
}

static void assert_undecided(fewest_outcome outcome, fewest_stop reason, int optimum)
{
    assert_int_equal(outcome.status, FEWEST_UNDECIDED);
    assert_int_equal(outcome.reason, reason);
    assert_in_range(outcome.lower_bound, 20, optimum);
}

static void assert_each_budget_stops(const fewest_board *board, int optimum)
{
    const fewest_budget expired = {.deadline = 1};
    const fewest_budget small = {.memory = 100000};
    int polls = 5;
    const fewest_budget cancelled = {.cancelled = count_down_polls, .context = &polls};
    assert_undecided(fewest_solve(solver, board, FEWEST_NO_LIMIT, &expired, nullptr),
                     FEWEST_TIMEOUT, optimum);
    assert_undecided(fewest_solve(solver, board, FEWEST_NO_LIMIT, &small, nullptr), FEWEST_MEMORY,
                     optimum);
    const uint64_t states = fewest_states_searched(solver);
    assert_undecided(fewest_solve(solver, board, FEWEST_NO_LIMIT, &cancelled, nullptr),
                     FEWEST_CANCELLED, optimum);
    assert_int_equal(polls, -1);
    assert_in_range(fewest_states_searched(solver) - states, 1, 5000);
}

TEST(each_budget_stops_each_search)
{
    const fewest_board ships = parse_test_board(triangle, hard_triangle);
    const fewest_board deal = parse_test_board(cards, hard_deal);
    assert_each_budget_stops(&ships, HARD_TRIANGLE_STEPS);
    assert_each_budget_stops(&deal, HARD_DEAL_STEPS);
}

/* Montana may have a solution by then, which is not claimed to be the shortest. */
TEST(each_budget_stops_montana)
{
    fewest_board deal = shuffle_test_board(montana, 13, 0);
    assert_true(fewest_set_parameter(montana, &deal.parameters, "optimal", true, nullptr));
    int polls = 5;
    const struct {
        fewest_budget budget;
        fewest_stop reason;
    } cases[] = {{{.deadline = 1}, FEWEST_TIMEOUT},
                 {{.memory = 100000}, FEWEST_MEMORY},
                 {{.cancelled = count_down_polls, .context = &polls}, FEWEST_CANCELLED}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const fewest_outcome outcome =
            fewest_solve(solver, &deal, FEWEST_NO_LIMIT, &cases[i].budget, nullptr);
        assert_true(outcome.status == FEWEST_UNDECIDED || outcome.status == FEWEST_SOLVABLE);
        assert_int_equal(outcome.reason, cases[i].reason);
    }
}

/* The bound rises as the search goes on, and never passes the optimum. */
TEST(stopped_deal_has_a_valid_lower_bound)
{
    const fewest_board deal = parse_test_board(cards, hard_deal);
    int lower_bound = 0;
    for (int poll_limit = 0;; poll_limit += 1 + (poll_limit / 2)) {
        int polls = poll_limit;
        const fewest_budget budget = {.cancelled = count_down_polls, .context = &polls};
        const fewest_outcome outcome =
            fewest_solve(solver, &deal, FEWEST_NO_LIMIT, &budget, nullptr);
        if (outcome.status == FEWEST_SOLVED)
            break;
        assert_in_range(outcome.lower_bound, lower_bound, HARD_DEAL_STEPS);
        lower_bound = outcome.lower_bound;
    }
    assert_true(lower_bound > HARD_DEAL_STEPS * 3 / 4);
}

static bool exceeds_8_mib([[maybe_unused]] void *context)
{
    return fewest_memory_used(engine) > 8 << 20;
}

TEST(stopped_search_frees_its_memory)
{
    const fewest_board deal = parse_test_board(cards, hard_deal);
    const fewest_budget budget = {.cancelled = exceeds_8_mib};
    assert_int_equal(fewest_solve(solver, &deal, FEWEST_NO_LIMIT, &budget, nullptr).reason,
                     FEWEST_CANCELLED);
    assert_in_range(fewest_memory_used(engine), 0, 2 << 20);
}

static void assert_consistent(fewest_outcome outcome, int optimum)
{
    if (outcome.status == FEWEST_UNDECIDED) {
        assert_int_equal(outcome.reason, FEWEST_CANCELLED);
        assert_true(optimum == NO_SOLUTION || outcome.lower_bound <= optimum);
    } else {
        assert_int_equal(outcome.status,
                         optimum == NO_SOLUTION ? FEWEST_UNSOLVABLE : FEWEST_SOLVED);
        assert_int_equal(outcome.steps, optimum == NO_SOLUTION ? 0 : optimum);
    }
}

static int find_optimum_after(fewest_board board, fewest_move move)
{
    assert_true(fewest_play(&board, move, nullptr));
    return find_verified_optimum(&board);
}

/* Cancels a hint at ever later polls, until one completes. */
static void cancel_hint_at_each_poll(const fewest_board *board)
{
    const int optimum = find_verified_optimum(board);
    for (int poll_limit = 0, polls = -1; polls < 0; poll_limit += 1 + poll_limit / 3) {
        polls = poll_limit;
        const fewest_budget budget = {.cancelled = count_down_polls, .context = &polls};
        const fewest_hints hints = fewest_hint(solver, board, FEWEST_NO_LIMIT, &budget);
        assert_consistent(hints.outcome, optimum);
        for (int i = 0; i < hints.option_count; i++) {
            const fewest_option *option = &hints.options[i];
            assert_consistent(option->outcome, find_optimum_after(*board, option->move));
            assert_true(i == 0 || option[-1].outcome.status <= option->outcome.status);
        }
    }
}

TEST(stopped_hint_claims_only_what_is_true)
{
    for (uint64_t i = 0; i < 24; i++) {
        const fewest_board deal = i % 2 ? shuffle_test_board(cards, 9, i)
                                        : generate_test_board(cards, 9, FEWEST_ANY_STEPS, i);
        const fewest_board ships = generate_test_board(triangle, 0, 23 + (int)(i % 6), i);
        cancel_hint_at_each_poll(&deal);
        cancel_hint_at_each_poll(&ships);
    }
}

TEST(small_engine_stays_within_its_limit_and_exact)
{
    fewest_engine *small_engine = fewest_engine_new(8 << 20);
    fewest_solver *small_solver = fewest_solver_new(small_engine);
    assert_int_equal(fewest_prepare(small_solver, nullptr), FEWEST_MEMORY);
    const fewest_board ships = generate_test_board(triangle, 0, 28, 0);
    assert_int_equal(fewest_solve(small_solver, &ships, FEWEST_NO_LIMIT, nullptr, nullptr).steps,
                     28);

    const size_t free_size = fewest_memory_limit(small_engine) - fewest_memory_used(small_engine);
    assert_null(fewest_alloc(small_engine, free_size + 1));
    assert_true(fewest_reserve(small_engine, free_size));
    const fewest_board deal = parse_test_board(cards, hard_deal);
    assert_undecided(fewest_solve(small_solver, &deal, FEWEST_NO_LIMIT, nullptr, nullptr),
                     FEWEST_MEMORY, HARD_DEAL_STEPS);
    fewest_solver_free(small_solver);
    fewest_engine_free(small_engine);
}

TEST(building_tables_can_be_cancelled)
{
    fewest_engine *new_engine = fewest_engine_new(0);
    fewest_solver *new_solver = fewest_solver_new(new_engine);
    int polls = 300;
    assert_int_equal(fewest_prepare(new_solver, &(fewest_budget){.cancelled = count_down_polls,
                                                                 .context = &polls}),
                     FEWEST_CANCELLED);
    assert_in_range(fewest_memory_used(new_engine), 0, 2 << 20);
    fewest_solver_free(new_solver);
    fewest_engine_free(new_engine);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_budget_stops_each_search),
        cmocka_unit_test(each_budget_stops_montana),
        cmocka_unit_test(stopped_deal_has_a_valid_lower_bound),
        cmocka_unit_test(stopped_search_frees_its_memory),
        cmocka_unit_test(stopped_hint_claims_only_what_is_true),
        cmocka_unit_test(small_engine_stays_within_its_limit_and_exact),
        cmocka_unit_test(building_tables_can_be_cancelled),
    };
    return RUN_TESTS(tests);
}
