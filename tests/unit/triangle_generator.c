/* The triangles that seeds give, which no release may change. */
#include "tests/unit/support/unit_test.h"

typedef struct {
    int steps;
    uint64_t seed, index;
    const char *expected;
} pinned_board;

static void check_pinned_boards(fewest_solver *generating_solver, const pinned_board *boards,
                                size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fewest_recipe recipe = {.puzzle = triangle,
                                .steps = boards[i].steps,
                                .seed = boards[i].seed,
                                .index = boards[i].index};
        fewest_board board;
        const fewest_outcome outcome = fewest_generate(generating_solver, &recipe, nullptr, &board);
        assert_int_equal(outcome.status, FEWEST_SOLVED);
        assert_memory_equal(board.cells, parse_test_board(triangle, boards[i].expected).cells,
                            board.cell_count);
        assert_int_equal(find_verified_optimum(&board), outcome.steps);
        assert_true(recipe.steps == FEWEST_ANY_STEPS || outcome.steps == recipe.steps);
    }
}

TEST(up_to_64_moves_the_boards_are_those_of_version_1_0_0)
{
    static const pinned_board boards[] = {
        {FEWEST_ANY_STEPS, 1, 1, "3/24/543/4042/53425/513155"},
        {13, 15, 1, "1/01/322/5333/42444/545555"},
        {22, 24, 1, "1/33/321/4442/52503/545545"},
        {28, 30, 1, "2/13/152/3245/34503/545445"},
        {29, 31, 1, "1/30/532/1444/32552/545345"},
        {35, 37, 1, "3/22/321/5043/54155/544345"},
        {44, 46, 1, "3/44/505/2154/41234/523355"},
        {50, 52, 1, "2/44/052/4443/35152/515335"},
        {51, 53, 1, "4/14/435/1042/35554/523235"},
        {57, 59, 1, "4/30/452/3544/52543/512135"},
        {61, 63, 1, "5/05/435/5334/34421/524125"},
        {64, 66, 1, "5/45/454/5434/30133/512225"},
    };
    check_pinned_boards(solver, boards, sizeof boards / sizeof *boards);
}

static const pinned_board distant_boards[] = {
    {65, 1, 0, "5/54/455/3034/32434/521125"}, {66, 1, 0, "5/45/534/3454/03423/512125"},
    {67, 1, 0, "5/55/544/0334/44331/522125"}, {68, 1, 0, "5/55/444/4452/23032/511335"},
    {69, 1, 0, "5/54/554/0444/33232/532115"}, {70, 1, 0, "5/54/544/5344/23303/512125"},
    {71, 1, 0, "5/55/454/4404/33323/512125"}, {72, 1, 0, "5/55/445/3444/33032/512215"},
    {73, 1, 0, "5/55/445/4044/33323/512215"}, {74, 1, 1, "0/55/445/4445/33332/511225"},
    {75, 1, 2, "5/55/454/3434/52433/022115"},
};

TEST(every_optimum_from_65_to_75_is_generated)
{
    assert_int_equal(fewest_most_steps(triangle, 0), 75);
    assert_int_equal(fewest_prepare(solver, nullptr), FEWEST_NOT_STOPPED);
    check_pinned_boards(solver, distant_boards, sizeof distant_boards / sizeof *distant_boards);
}

TEST(the_boards_do_not_depend_on_the_tables)
{
    fewest_engine *small_engine = fewest_engine_new(64 << 20);
    fewest_solver *small_solver = fewest_solver_new(small_engine);
    check_pinned_boards(small_solver, distant_boards, 1);
    fewest_solver_free(small_solver);
    fewest_engine_free(small_engine);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(up_to_64_moves_the_boards_are_those_of_version_1_0_0),
        cmocka_unit_test(every_optimum_from_65_to_75_is_generated),
        cmocka_unit_test(the_boards_do_not_depend_on_the_tables),
    };
    return RUN_TESTS(tests);
}
