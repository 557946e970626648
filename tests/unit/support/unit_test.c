/* The fixture, board constructors and solver assertions that the unit tests share. */
#include "tests/unit/support/unit_test.h"

#include <stdlib.h>

const fewest_puzzle *triangle, *cards, *montana;
fewest_engine *engine;
fewest_solver *solver;

const char hard_triangle[] = "4/45/535/4221/14303/543255";
const char hard_deal[] =
    "2D TH 5H 3S 9H JD AC 5D 4D 6H 2C QS 3D/9D 3H KS 7D 5S 2S JS AS 4C 8C 6C 6S KC/"
    "5C 8S KH 6D QH 8H AH JH 8D TS 2H 3C QC/7H 7C JC 4S 4H 7S TD AD KD 9C QD TC 9S";

int set_up_solver(void **state)
{
    (void)state;
    triangle = fewest_puzzle_named("triangle");
    cards = fewest_puzzle_named("cards");
    montana = fewest_puzzle_named("montana");
    engine = fewest_engine_new(0);
    solver = engine ? fewest_solver_new(engine) : nullptr;
    return solver ? 0 : -1;
}

int tear_down_solver(void **state)
{
    (void)state;
    fewest_solver_free(solver);
    fewest_engine_free(engine);
    return 0;
}

fewest_board parse_test_board(const fewest_puzzle *puzzle, const char *text)
{
    fewest_board board;
    fewest_error error;
    if (!fewest_parse(puzzle, text, &board, &error))
        fail_msg("%s: %s", text, error.message);
    return board;
}

fewest_board shuffle_test_board(const fewest_puzzle *puzzle, int ranks, uint64_t index)
{
    fewest_board board;
    fewest_shuffle(&(fewest_recipe){puzzle, ranks, .seed = 2027, .index = index}, &board);
    return board;
}

fewest_board generate_test_board(const fewest_puzzle *puzzle, int ranks, int steps, uint64_t index)
{
    fewest_board board;
    fewest_recipe recipe = {puzzle, ranks, steps, 2027, index};
    assert_int_equal(fewest_generate(solver, &recipe, nullptr, &board).status, FEWEST_SOLVED);
    return board;
}

static void assert_replays(fewest_board board, const fewest_move *moves, int steps)
{
    fewest_lay_out(&board);
    for (int step = 0; step < steps; step++) {
        fewest_move legal[FEWEST_MAX_OPTIONS];
        int found = list_reference_moves(&board, legal) - 1;
        while (found >= 0 && memcmp(&legal[found], &moves[step], sizeof *legal) != 0)
            found--;
        assert_true(found >= 0);
        apply_reference_move(&board, moves[step]);
    }
    assert_true(is_reference_goal(&board));
}

static fewest_outcome solve_and_replay(const fewest_board *board, int max_steps)
{
    fewest_move moves[FEWEST_MAX_MOVES];
    const fewest_outcome outcome = fewest_solve(solver, board, max_steps, nullptr, moves);
    if (outcome.status == FEWEST_SOLVED)
        assert_replays(*board, moves, outcome.steps);
    return outcome;
}

int find_verified_optimum(const fewest_board *board)
{
    const fewest_outcome outcome = solve_and_replay(board, FEWEST_NO_LIMIT);
    if (outcome.status == FEWEST_SOLVED)
        return outcome.steps;
    assert_int_equal(outcome.status, FEWEST_UNSOLVABLE);
    return NO_SOLUTION;
}

void assert_step_limit_boundary(const fewest_board *board, int optimum)
{
    const fewest_outcome at_limit = solve_and_replay(board, optimum);
    assert_int_equal(at_limit.status, FEWEST_SOLVED);
    assert_int_equal(at_limit.steps, optimum);
    if (optimum > 0)
        assert_int_equal(solve_and_replay(board, optimum - 1).status, FEWEST_TOO_DIFFICULT);
}

static void assert_solves_as(const fewest_board *board, int max_steps, fewest_outcome expected)
{
    const fewest_outcome outcome = fewest_solve(solver, board, max_steps, nullptr, nullptr);
    assert_memory_equal(&outcome, &expected, sizeof outcome);
}

void assert_hint_agrees_with_solve(const fewest_board *board, int max_steps)
{
    const fewest_hints hints = fewest_hint(solver, board, max_steps, nullptr);
    assert_solves_as(board, max_steps, hints.outcome);
    fewest_board start = *board;
    fewest_lay_out(&start);
    fewest_move legal[FEWEST_MAX_OPTIONS];
    assert_int_equal(hints.option_count, list_reference_moves(&start, legal));
    for (int i = 0; i < hints.option_count; i++) {
        const fewest_option *option = &hints.options[i];
        fewest_board next = start;
        assert_true(fewest_play(&next, option->move, nullptr));
        assert_solves_as(&next, max_steps, option->outcome);
        for (const fewest_option *earlier = hints.options; earlier < option; earlier++) {
            assert_memory_not_equal(&earlier->move, &option->move, sizeof option->move);
            assert_true(option->outcome.status != FEWEST_SOLVED ||
                        (earlier->outcome.status == FEWEST_SOLVED &&
                         earlier->outcome.steps <= option->outcome.steps));
        }
    }
}

FILE *open_vector(const char *name, const char *extension)
{
    char path[4096];
    snprintf(path, sizeof path, VECTORS "%s%s", name, extension);
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    return file;
}

int check_listed_optima(const fewest_puzzle *puzzle, const char *path)
{
    FILE *file = open_vector(path, "");
    int count = 0;
    for (char line[256]; fgets(line, sizeof line, file); count++) {
        if (count % SAMPLE_STRIDE != 0)
            continue;
        char *rest = nullptr;
        const long expected = strtol(line, &rest, 10);
        const fewest_board board = parse_test_board(puzzle, rest);
        assert_int_equal(find_verified_optimum(&board), expected);
    }
    fclose(file);
    return count;
}

int check_judge_file(const fewest_puzzle *puzzle, const char *name)
{
    static char input[2 << 20];
    FILE *file = open_vector(name, ".in");
    fewest_text text = {input, input + fread(input, 1, sizeof input, file), true};
    fclose(file);

    FILE *answers = open_vector(name, ".out");
    fewest_reader reader;
    fewest_reader_start(&reader, puzzle, 0);
    fewest_board board;
    for (char expected[32]; fscanf(answers, " %31[^\n]", expected) == 1;) {
        char answer[FEWEST_ANSWER_SIZE];
        assert_int_equal(fewest_read(&reader, &text, &board, nullptr), FEWEST_READ_BOARD);
        fewest_answer(puzzle,
                      solve_and_replay(&board, fewest_puzzle_facts(puzzle)->default_max_steps),
                      answer);
        assert_string_equal(answer, expected);
    }
    fclose(answers);
    assert_int_equal(fewest_read(&reader, &text, &board, nullptr), FEWEST_READ_END);
    return (int)reader.boards;
}
