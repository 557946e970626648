/* Generating boards: released seeds, optima, ranges, status filters and refused recipes. */
#include "tests/unit/support/unit_test.h"

#include <stdlib.h>

static bool is_deal(const fewest_board *board)
{
    return !memchr(board->cells, 0, board->cell_count);
}

static void assert_same_cells(const fewest_board *first, const fewest_board *second)
{
    assert_int_equal(first->cell_count, second->cell_count);
    assert_memory_equal(first->cells, second->cells, first->cell_count);
}

/* `line` is "PUZZLE RANKS SEED INDEX STEPS BOARD", where STEPS may be "any" or "shuffle". */
static void check_released_seed(char *line)
{
    fewest_recipe recipe = {.puzzle = fewest_puzzle_named(strsep(&line, " "))};
    recipe.ranks = (int)strtol(strsep(&line, " "), nullptr, 10);
    recipe.seed = strtoull(strsep(&line, " "), nullptr, 10);
    recipe.index = strtoull(strsep(&line, " "), nullptr, 10);
    const char *steps = strsep(&line, " ");
    recipe.steps = strcmp(steps, "any") == 0 ? FEWEST_ANY_STEPS : (int)strtol(steps, nullptr, 10);
    fewest_board board;
    if (strcmp(steps, "shuffle") == 0)
        fewest_shuffle(&recipe, &board);
    else
        assert_int_equal(fewest_generate(solver, &recipe, nullptr, &board).status, FEWEST_SOLVED);

    /* 1.0.0 gave a shortened deal as its layout. */
    const fewest_board expected = parse_test_board(recipe.puzzle, line);
    if (recipe.puzzle == cards && !is_deal(&expected)) {
        assert_true(is_deal(&board));
        fewest_lay_out(&board);
    }
    assert_same_cells(&board, &expected);
}

TEST(seeds_give_the_released_boards)
{
    FILE *file = open_vector("seeds", ".txt");
    int count = 0;
    for (char line[300]; fgets(line, sizeof line, file); count++)
        if (count % SAMPLE_STRIDE == 0)
            check_released_seed(line);
    fclose(file);
    assert_int_equal(count, 86);
}

TEST(text_seeds_are_fixed)
{
    static const struct {
        const char *text;
        uint64_t seed;
    } cases[] = {{"0", 0},
                 {"042", 42},
                 {"9007199254740991", 9007199254740991},
                 {"9007199254740992", 1474105398643601},
                 {"2027-01-06", 6368715049885214},
                 {"2027-01-07", 1776483059398619},
                 {"", 1932045086981743}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_int_equal(fewest_derive_seed(cases[i].text, strlen(cases[i].text)), cases[i].seed);
    assert_int_equal(fewest_derive_seed("123", 2), 12);
    assert_int_equal(fewest_derive_seed(nullptr, 5), fewest_derive_seed("", 0));
}

TEST(triangles_have_every_optimum_up_to_60)
{
    for (int steps = 0; steps <= 60; steps++) {
        const fewest_board board = generate_test_board(triangle, 0, steps, 0);
        assert_int_equal(find_verified_optimum(&board), steps);
    }
}

TEST(cards_are_deals_of_every_optimum)
{
    for (int steps = 0; steps <= 50; steps++) {
        fewest_board board = generate_test_board(cards, 7, steps, 0);
        assert_true(is_deal(&board));
        fewest_lay_out(&board);
        assert_int_equal(find_reference_optimum(&board), steps);
    }
    const fewest_board full_deck = generate_test_board(cards, 13, 95, 0);
    assert_true(is_deal(&full_deck));
    assert_int_equal(find_verified_optimum(&full_deck), 95);
}

TEST(parameters_apply_to_the_board)
{
    fewest_recipe recipe = {.puzzle = cards};
    assert_true(fewest_set_parameter(cards, &recipe.parameters, "ranks", 5, nullptr));
    assert_true(fewest_set_parameter(cards, &recipe.parameters, "ace_order", 1, nullptr));
    for (int steps = 0; steps <= 25; steps++) {
        fewest_recipe copy = recipe;
        copy.steps = steps;
        copy.index = (uint64_t)steps;
        fewest_board board;
        assert_int_equal(fewest_generate(solver, &copy, nullptr, &board).steps, steps);
        assert_int_equal(board.cell_count, 20);
        assert_memory_equal(&board.parameters, &recipe.parameters, sizeof board.parameters);
        assert_int_equal(find_verified_optimum(&board), steps);
    }
}

TEST(seed_and_index_determine_the_board)
{
    for (size_t i = 0; fewest_puzzle_at(i); i++) {
        static const uint64_t seeds_and_indices[4][2] = {{1, 2}, {1, 2}, {2, 1}, {1, 3}};
        fewest_board boards[4];
        for (int k = 0; k < 4; k++) {
            fewest_recipe recipe = {fewest_puzzle_at(i), 0, FEWEST_ANY_STEPS,
                                    seeds_and_indices[k][0], seeds_and_indices[k][1]};
            assert_int_equal(fewest_generate(solver, &recipe, nullptr, &boards[k]).reason, 0);
        }
        assert_memory_equal(boards[0].cells, boards[1].cells, FEWEST_MAX_CELLS);
        assert_memory_not_equal(boards[0].cells, boards[2].cells, FEWEST_MAX_CELLS);
        assert_memory_not_equal(boards[0].cells, boards[3].cells, FEWEST_MAX_CELLS);
    }
}

static fewest_recipe make_range_recipe(const fewest_puzzle *puzzle, int ranks, int min_steps,
                                       int max_steps)
{
    return (fewest_recipe){puzzle,
                           ranks,
                           .seed = 2027,
                           .has_range = true,
                           .min_steps = min_steps,
                           .max_steps = max_steps};
}

TEST(ranges_give_varied_optima_within_them)
{
    const fewest_recipe ranges[] = {make_range_recipe(triangle, 0, 5, 20),
                                    make_range_recipe(triangle, 0, 25, 32),
                                    make_range_recipe(cards, 7, 0, 12),
                                    make_range_recipe(cards, 7, 20, 30),
                                    make_range_recipe(cards, 7, 45, FEWEST_NO_LIMIT),
                                    make_range_recipe(montana, 4, 3, 12)};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        uint64_t seen_optima = 0;
        for (uint64_t index = 0; index < 12; index++) {
            fewest_recipe recipe = ranges[i];
            recipe.index = index;
            fewest_board board;
            const fewest_outcome outcome = fewest_generate(solver, &recipe, nullptr, &board);
            assert_int_equal(outcome.status, FEWEST_SOLVED);
            assert_in_range(outcome.steps, recipe.min_steps, recipe.max_steps);
            assert_int_equal(recipe.puzzle == montana ? find_reference_optimum(&board)
                                                      : find_verified_optimum(&board),
                             outcome.steps);
            seen_optima |= (uint64_t)1 << outcome.steps;
        }
        assert_true(__builtin_popcountll(seen_optima) >= 3);
    }
}

TEST(range_of_one_optimum_equals_steps)
{
    for (int steps = 5; steps <= 45; steps += 10) {
        fewest_recipe recipe = make_range_recipe(cards, 7, steps, steps);
        fewest_board board;
        fewest_generate(solver, &recipe, nullptr, &board);
        const fewest_board expected = generate_test_board(cards, 7, steps, 0);
        assert_same_cells(&board, &expected);
    }
}

static fewest_outcome generate_with_status(const fewest_puzzle *puzzle, fewest_status_filter status,
                                           uint64_t index, fewest_board *board)
{
    fewest_recipe recipe = {puzzle, 4, FEWEST_ANY_STEPS, 2027, index, .status = status};
    const fewest_outcome outcome = fewest_generate(solver, &recipe, nullptr, board);
    fewest_board layout = *board;
    fewest_lay_out(&layout);
    assert_int_equal(outcome.status == FEWEST_UNSOLVABLE ? NO_SOLUTION : outcome.steps,
                     puzzle == triangle ? find_verified_optimum(board)
                                        : find_reference_optimum(&layout));
    return outcome;
}

TEST(status_filters_select_boards)
{
    int solvable_count = 0;
    for (uint64_t i = 0; i < 30; i++) {
        const fewest_puzzle *puzzle = fewest_puzzle_at(i % 3);
        fewest_board board;
        assert_int_equal(generate_with_status(puzzle, FEWEST_GENERATE_UNSOLVABLE, i, &board).status,
                         FEWEST_UNSOLVABLE);
        solvable_count +=
            generate_with_status(puzzle, FEWEST_GENERATE_ANY, i, &board).status == FEWEST_SOLVED;
        const fewest_board shuffled = shuffle_test_board(puzzle, 4, i);
        assert_same_cells(&board, &shuffled);
    }
    assert_in_range(solvable_count, 5, 25);
}

TEST(invalid_recipes_name_the_field)
{
    const struct {
        fewest_recipe recipe;
        const char *field, *message;
    } cases[] = {
        {{}, "puzzle", "NULL"},
        {{cards, 20}, "ranks", "from 2 to 13, not 20"},
        {{cards, -1}, "ranks", "from 2 to 13, not -1"},
        {{cards, .parameters = {{1}}}, "ranks", "from 2 to 13, not 1"},
        {{cards, .parameters = {{0, 9}}}, "ace_order", "not 9"},
        {{cards, 7, -2}, "steps", "from 0 to 68"},
        {{cards, 7, 69}, "steps", "from 0 to 68"},
        {{cards, 7, 84}, "steps", "the usual range is 26 to 47"},
        {{triangle, 0, 76}, "steps", "not 76"},
        {{cards, 7, 30, .status = FEWEST_GENERATE_ANY}, "status", "must be solvable"},
        {make_range_recipe(cards, 7, -1, 5), "min_steps", "not -1"},
        {make_range_recipe(cards, 7, 59, 200), "min_steps", "from 0 to 58"},
        {make_range_recipe(cards, 7, 200, 200), "min_steps", "from 0 to 58"},
        {make_range_recipe(cards, 7, 30, 29), "max_steps", "at least min_steps=30"},
        {make_range_recipe(cards, 7, 60, 70), "min_steps", "the usual range is 26 to 47"},
        {make_range_recipe(cards, 13, 150, FEWEST_NO_LIMIT), "min_steps", "is 75 to 125"},
        {{montana, 13, 90}, "steps", "lock_twos"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fewest_recipe recipe = cases[i].recipe;
        const char *field;
        fewest_error error;
        assert_false(fewest_check_recipe(&recipe, &field, &error));
        assert_string_equal(field, cases[i].field);
        if (!strstr(error.message, cases[i].message))
            fail_msg("'%s' lacks '%s'", error.message, cases[i].message);
        fewest_board board;
        assert_int_equal(fewest_generate(solver, &recipe, nullptr, &board).reason,
                         FEWEST_CANCELLED);
    }
    assert_false(fewest_check_recipe(nullptr, nullptr, nullptr));
    assert_true(fewest_check_recipe(&(fewest_recipe){cards, 13, 150}, nullptr, nullptr));
    assert_int_equal(fewest_most_steps(cards, 7), 68);
    assert_int_equal(fewest_most_steps(cards, 20), -1);
    assert_int_equal(shuffle_test_board(cards, 20, 0).cell_count, 0);
}

TEST(very_rare_optimum_times_out)
{
    fewest_board board;
    fewest_recipe recipe = {cards, 7, 68, 1, 0};
    const fewest_budget budget = {.deadline = fewest_now() + 20'000'000};
    const fewest_outcome outcome = fewest_generate(solver, &recipe, &budget, &board);
    assert_int_equal(outcome.status, FEWEST_UNDECIDED);
    assert_int_equal(outcome.reason, FEWEST_TIMEOUT);
}

TEST(resuming_gives_the_same_board)
{
    const fewest_board expected = generate_test_board(cards, 7, 48, 0);
    fewest_recipe recipe = {cards, 7, 48, 2027, 0};
    fewest_board board;
    int call_count = 1;
    while (fewest_generate(solver, &recipe,
                           &(fewest_budget){.deadline = call_count % 2, .pause_after = 1}, &board)
               .reason)
        call_count++;
    assert_true(call_count > 10);
    assert_same_cells(&board, &expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeds_give_the_released_boards),
        cmocka_unit_test(text_seeds_are_fixed),
        cmocka_unit_test(triangles_have_every_optimum_up_to_60),
        cmocka_unit_test(cards_are_deals_of_every_optimum),
        cmocka_unit_test(parameters_apply_to_the_board),
        cmocka_unit_test(seed_and_index_determine_the_board),
        cmocka_unit_test(ranges_give_varied_optima_within_them),
        cmocka_unit_test(range_of_one_optimum_equals_steps),
        cmocka_unit_test(status_filters_select_boards),
        cmocka_unit_test(invalid_recipes_name_the_field),
        cmocka_unit_test(very_rare_optimum_times_out),
        cmocka_unit_test(resuming_gives_the_same_board),
    };
    return RUN_TESTS(tests);
}
