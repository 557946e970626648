/* fewest generate: its files go through fewest solve. */
#include "tests/e2e/support/e2e.h"

static void assert_round_trip(const char *puzzle_and_size, int steps)
{
    const char *file = get_program_output(
        format_string("generate %s --count 10 --seed 1 --steps %d", puzzle_and_size, steps), "");
    assert_same_text(get_program_output(format_string("solve %s", puzzle_and_size), file),
                     repeat_string(format_string("%d\n", steps), "", 10));
}

static void generates_the_requested_optimum(void **state)
{
    assert_round_trip("triangle", 0);
    assert_round_trip("triangle", 1);
    assert_round_trip("triangle", 20);
    assert_round_trip("cards", 0);
    assert_round_trip("cards", 3);
    assert_round_trip("cards", 40);
    assert_round_trip("cards --ranks 3", 6);
    assert_round_trip("cards --ranks 9", 8);
}

static void generates_only_solvable_deals_by_default(void **state)
{
    const char *solvable = get_program_output("generate cards --count 50 --seed 1", "");
    const char *shuffled = get_program_output("generate cards --count 50 --seed 1 --shuffled", "");
    const char *answers = get_program_output("solve cards", solvable);
    assert_int_equal(count_strings(split_string(answers, "\n")), 50);
    assert_null(strstr(answers, "-1"));
    assert_contains(get_program_output("solve cards", shuffled), "-1\n");
}

static void prints_the_seed_that_it_chose(void **state)
{
    const process_result result = run_program("generate cards --count 3", "");
    assert_int_equal(result.status, 0);
    char **words = split_string(result.errors, " ");
    require(count_strings(words) > 2 && strcmp(words[1], "--seed") == 0, "%s", result.errors);
    assert_same_text(
        get_program_output(format_string("generate cards --count 3 --seed %s", words[2]), ""),
        result.output);
}

static void generates_the_same_boards_as_the_server(void **state)
{
    start_small_server("");
    const cJSON *generated =
        get_ok_json(call_endpoint("triangle", "generate", "{'seed':9,'steps':15}"));
    const char *rows = print_json(get_member(get_member(generated, "boards")->child, "board"));
    const char *file = get_program_output("generate triangle --seed 9 --steps 15", "");
    assert_contains(
        file, replace_substring(
                  replace_substring(
                      replace_substring(replace_substring(rows, "],[", "\n"), ",", " "), "[", ""),
                  "]", ""));
}

static void prints_as_json_what_the_server_replies(void **state)
{
    start_small_server("");
    const cJSON *generated = get_ok_json(call_endpoint(
        "cards", "generate", "{'seed':'monday','start':3,'min_steps':30,'max_steps':35}"));
    assert_same_text(
        get_program_output(
            "generate cards --seed monday --start 3 --min-steps 30 --max-steps 35 --json", ""),
        format_string("%s\n", print_json(get_member(generated, "boards")->child)));
}

static void generates_unsolvable_deals_if_asked(void **state)
{
    const char *file =
        get_program_output("generate cards --count 3 --seed 1 --status unsolvable", "");
    assert_string_equal(get_program_output("solve cards", file), "-1\n-1\n-1\n");
}

static void stops_at_a_board_that_times_out(void **state)
{
    assert_failed(
        run_program("generate cards --ranks 13 --steps 135 --count 1000 --seed 1 --timeout-ms 1",
                    ""),
        1, "was not found in 1 ms; increase --timeout-ms or widen the range of steps");
    assert_failed(
        run_program(
            "generate cards --ranks 13 --status unsolvable --count 10000 --seed 1 --timeout-ms 1",
            ""),
        1, "increase --timeout-ms\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(generates_the_requested_optimum),
        TEST(generates_only_solvable_deals_by_default),
        TEST(prints_the_seed_that_it_chose),
        TEST(generates_the_same_boards_as_the_server),
        TEST(prints_as_json_what_the_server_replies),
        TEST(generates_unsolvable_deals_if_asked),
        TEST(stops_at_a_board_that_times_out),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
