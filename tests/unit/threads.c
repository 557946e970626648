/* Several solvers on one engine: while its tables are being built, and sharing one generation. */
#include "tests/unit/support/unit_test.h"

#include <pthread.h>

constexpr int THREAD_COUNT = 4;
constexpr int BOARD_COUNT = 30;

typedef struct {
    fewest_engine *engine;
    const fewest_board *boards;
    int steps[BOARD_COUNT];
    fewest_move moves[BOARD_COUNT][FEWEST_MAX_MOVES];
} thread_results;

static void *solve_boards(void *argument)
{
    thread_results *results = argument;
    fewest_solver *thread_solver = fewest_solver_new(results->engine);
    for (int i = 0; i < BOARD_COUNT; i++)
        results->steps[i] = fewest_solve(thread_solver, &results->boards[i], FEWEST_NO_LIMIT,
                                         nullptr, results->moves[i])
                                .steps;
    fewest_solver_free(thread_solver);
    return nullptr;
}

TEST(concurrent_solvers_agree_with_one_solver)
{
    fewest_board boards[BOARD_COUNT];
    for (int i = 0; i < BOARD_COUNT; i++)
        boards[i] = i % 3 == 2 ? generate_test_board(cards, 9, FEWEST_ANY_STEPS, (uint64_t)i)
                               : generate_test_board(triangle, 0, 14 + i / 2, (uint64_t)i);
    boards[BOARD_COUNT / 2] = parse_test_board(triangle, "2/14/325/5453/44304/553215");
    for (int i = 2; i < BOARD_COUNT; i += 9)
        boards[i] = generate_test_board(montana, 7, FEWEST_ANY_STEPS, (uint64_t)i);
    static thread_results expected;
    expected = (thread_results){.engine = engine, .boards = boards};
    solve_boards(&expected);
    assert_int_equal(expected.steps[BOARD_COUNT / 2], 38);

    fewest_engine *shared_engine = fewest_engine_new(0);
    static thread_results actual[THREAD_COUNT];
    pthread_t threads[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++) {
        actual[i] = (thread_results){.engine = shared_engine, .boards = boards};
        assert_int_equal(pthread_create(&threads[i], nullptr, solve_boards, &actual[i]), 0);
    }
    for (int i = 0; i < THREAD_COUNT; i++)
        pthread_join(threads[i], nullptr);
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_memory_equal(actual[i].steps, expected.steps, sizeof expected.steps);
        assert_memory_equal(actual[i].moves, expected.moves, sizeof expected.moves);
    }
    fewest_engine_free(shared_engine);
}

/* The context of a budget whose share_task starts helper threads. */
typedef struct {
    fewest_budget budget;
    fewest_budget helper_budget;
    fewest_shared_task task;
    void *argument;
    int share_count;
    int remaining_polls; /* of the calling thread */
} task_sharer;

static void *run_helper(void *context)
{
    const task_sharer *sharer = context;
    fewest_solver *helper_solver = fewest_solver_new(engine);
    sharer->task(helper_solver, &sharer->helper_budget, sharer->argument);
    fewest_solver_free(helper_solver);
    return nullptr;
}

static void share_task(void *context, fewest_solver *caller, fewest_shared_task task,
                       void *argument)
{
    task_sharer *sharer = context;
    sharer->task = task;
    sharer->argument = argument;
    sharer->share_count++;
    pthread_t threads[THREAD_COUNT - 1];
    for (int i = 0; i < THREAD_COUNT - 1; i++)
        assert_int_equal(pthread_create(&threads[i], nullptr, run_helper, sharer), 0);
    task(caller, &sharer->budget, argument);
    for (int i = 0; i < THREAD_COUNT - 1; i++)
        pthread_join(threads[i], nullptr);
}

static bool count_down_polls(void *context)
{
    return --((task_sharer *)context)->remaining_polls < 0;
}

/* Each call to fewest_generate is cancelled after `poll_limit` polls, and is then resumed. */
static void assert_sharing_keeps_the_board(fewest_recipe recipe, fewest_budget helper_budget,
                                           int poll_limit)
{
    fewest_recipe serial_recipe = recipe;
    fewest_board expected;
    const fewest_outcome expected_outcome =
        fewest_generate(solver, &serial_recipe, nullptr, &expected);

    task_sharer sharer = {
        .budget = {.cancelled = count_down_polls, .context = &sharer, .share_task = share_task},
        .helper_budget = helper_budget};
    fewest_board board;
    fewest_outcome outcome;
    do {
        sharer.remaining_polls = poll_limit;
        outcome = fewest_generate(solver, &recipe, &sharer.budget, &board);
    } while (outcome.reason == FEWEST_CANCELLED);
    assert_true(sharer.share_count > 0);
    assert_memory_equal(&outcome, &expected_outcome, sizeof outcome);
    assert_memory_equal(board.cells, expected.cells, sizeof board.cells);
    assert_int_equal(recipe.tried, serial_recipe.tried);
    assert_int_equal(recipe.solvable, serial_recipe.solvable);
}

/* With these seeds, one deal has the optimum and one is shortened after 2,000 solvable ones. */
TEST(sharing_a_generation_keeps_the_board)
{
    const fewest_recipe exact = {cards, 7, 48, 2027, 0};
    const fewest_recipe shortened = {cards, 6, 41, 2027, 24};
    assert_sharing_keeps_the_board(exact, (fewest_budget){}, INT32_MAX);
    assert_sharing_keeps_the_board(shortened, (fewest_budget){}, INT32_MAX);
    assert_sharing_keeps_the_board(shortened, (fewest_budget){}, 150);
    assert_sharing_keeps_the_board(exact, (fewest_budget){.memory = 1}, INT32_MAX);
    assert_sharing_keeps_the_board(exact, (fewest_budget){.deadline = 1}, INT32_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(concurrent_solvers_agree_with_one_solver),
        cmocka_unit_test(sharing_a_generation_keeps_the_board),
    };
    return RUN_TESTS(tests);
}
