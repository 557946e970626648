/* The triangle's pattern databases: their distances, and when they are built. */
#include "solver/puzzles/triangle/pattern_builder.h"
#include "solver/puzzles/triangle/problem.h"
#include "solver/puzzles/triangle/shared_tables.h"
#include "tests/unit/support/unit_test.h"

static int look_up_distance(const spanning_tree *tree, const pattern_database *database,
                            packed_board board)
{
    const uint64_t arrangement = get_arrangement(tree, board.ships, board.flagship);
    return get_entry_distance(load_entry(locate_entry(database, arrangement)), board.flagship);
}

/* The abstract puzzle is itself a triangle, in which the merged ships all have type 5. */
TEST(a_database_equals_the_reference_bfs_of_its_abstract_puzzle)
{
    search_context search = begin_search(solver, nullptr);
    const spanning_tree *tree = &get_base_tables(&search)->tree;
    constexpr abstraction pattern = {{[1] = COLUMN_CLASS, [2] = ROW_CLASS}};
    pattern_database *database = build_pattern_database(&search, tree, pattern);

    fewest_board goal = make_triangle_goal();
    memset(goal.cells + get_triangle_index(3, 0), 5, TRIANGLE_CELLS - get_triangle_index(3, 0));
    reference_search reference = run_reference_bfs(&goal, MAX_OPTIMUM);
    assert_int_equal(reference.count, TRIANGLE_CELLS * 816 * 105);
    for (size_t i = 0; i < reference.count; i++) {
        const fewest_board board = get_reached_board(&reference, i);
        const search_problem problem = create_problem(&board);
        assert_int_equal(look_up_distance(tree, database, problem.start) +
                             problem.forced_move_count,
                         reference.depths[i]);
    }
    free_reference_search(&reference);
    fewest_free(engine, database, get_database_size(pattern));
}

/* Returns a neighbour that is nearer, or `board` if there is none. */
static packed_board check_neighbours(const spanning_tree *tree, const pattern_database *database,
                                     packed_board board, int distance)
{
    packed_board nearer = board;
    for (int i = 0; i < cell_graph[board.flagship].neighbour_count; i++) {
        const packed_board child = move_flagship(board, cell_graph[board.flagship].neighbours[i]);
        if (look_up_distance(tree, database, child) == distance - 1)
            nearer = child;
        else
            assert_int_equal(look_up_distance(tree, database, child), distance + 1);
    }
    return nearer;
}

TEST(every_database_is_consistent_and_descends_to_its_goal)
{
    assert_int_equal(fewest_prepare(solver, nullptr), FEWEST_NOT_STOPPED);
    search_context search = begin_search(solver, nullptr);
    const spanning_tree *tree = &get_base_tables(&search)->tree;
    const database_set ready = update_databases(&search, 0);
    assert_true(ready.count >= 5);
    for (int i = 0; i < 400 * ready.count; i++) {
        const pattern_database *database = ready.databases[i % ready.count];
        random_stream random = create_random_stream(0, i);
        packed_board board = GOAL_BOARD;
        for (int step = 0; step < 2000 + i % 2; step++) {
            const graph_cell *cell = &cell_graph[board.flagship];
            board = move_flagship(
                board, cell->neighbours[draw_random_index(&random, cell->neighbour_count)]);
        }
        for (int distance = look_up_distance(tree, database, board); distance > 0; distance--) {
            board = check_neighbours(tree, database, board, distance);
            assert_int_equal(look_up_distance(tree, database, board), distance - 1);
        }
        assert_int_equal(board.flagship, GOAL_BOARD.flagship);
        assert_ptr_equal(locate_entry(database, get_arrangement(tree, board.ships, 0)),
                         locate_entry(database, get_arrangement(tree, GOAL_BOARD.ships, 0)));
    }
}

/* An engine whose budget is too small for the large databases, with most of it held elsewhere. */
typedef struct {
    fewest_engine *engine;
    fewest_solver *solver;
    size_t held_size;
} contended_engine;

constexpr size_t SMALL_LIMIT = 16 << 20;
constexpr size_t SMALL_TABLES_SIZE = 4 << 20; /* a lower bound on the tables that fit in it */

static contended_engine create_contended_engine(size_t held_size)
{
    contended_engine contended = {.engine = fewest_engine_new(SMALL_LIMIT), .held_size = held_size};
    contended.solver = fewest_solver_new(contended.engine);
    assert_true(fewest_reserve(contended.engine, held_size));
    return contended;
}

static bool release_one_mebibyte(void *context, size_t /*size*/)
{
    contended_engine *contended = context;
    assert_true(contended->held_size > 0);
    fewest_release(contended->engine, 1 << 20);
    contended->held_size -= 1 << 20;
    return true;
}

static void check_and_free_engine(contended_engine *contended)
{
    fewest_solver_free(contended->solver);
    assert_in_range(fewest_memory_used(contended->engine) - contended->held_size, SMALL_TABLES_SIZE,
                    SMALL_LIMIT / 2);
    fewest_engine_free(contended->engine);
}

TEST(preparing_waits_for_memory_that_others_hold)
{
    contended_engine contended = create_contended_engine(15 << 20);
    const fewest_budget budget = {.wait_for_memory = release_one_mebibyte, .context = &contended};
    assert_int_equal(fewest_prepare(contended.solver, &budget), FEWEST_MEMORY);
    check_and_free_engine(&contended);
}

TEST(a_search_builds_the_databases_that_found_no_memory_earlier)
{
    contended_engine contended = create_contended_engine(12 << 20);
    assert_int_equal(fewest_prepare(contended.solver, nullptr), FEWEST_MEMORY);
    assert_in_range(fewest_memory_used(contended.engine) - contended.held_size, 0, 2 << 20);
    while (contended.held_size > 0)
        release_one_mebibyte(&contended, 0);
    for (uint64_t i = 0; fewest_states_searched(contended.solver) < 3'000'000; i++) {
        const fewest_board board = generate_test_board(triangle, 0, 48, i);
        assert_int_equal(
            fewest_solve(contended.solver, &board, FEWEST_NO_LIMIT, nullptr, nullptr).steps, 48);
    }
    check_and_free_engine(&contended);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_database_equals_the_reference_bfs_of_its_abstract_puzzle),
        cmocka_unit_test(every_database_is_consistent_and_descends_to_its_goal),
        cmocka_unit_test(preparing_waits_for_memory_that_others_hold),
        cmocka_unit_test(a_search_builds_the_databases_that_found_no_memory_earlier),
    };
    return RUN_TESTS(tests);
}
