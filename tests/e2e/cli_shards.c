/* Large runs: --seed, --shard, --summary and fewest summarize. */
#include "tests/e2e/support/e2e.h"

#define SEEDED_RUN "solve cards --seed 11 --count 200 --json"

constexpr int SHARD_COUNT = 3;

/* Requires that the shards of `command` partition its unsharded output. Returns all their lines. */
static const char *assert_shards_partition(const char *command, const char *input)
{
    char **expected =
        split_string(get_program_output(format_string("%s --shard 0/1", command), input), "\n");
    const char *merged = "";
    size_t line_count = 0;
    for (int shard = 0; shard < SHARD_COUNT; shard++) {
        const char *output = get_program_output(
            format_string("JOB_COMPLETION_INDEX=%d %s --shard %d", shard, command, SHARD_COUNT),
            input);
        char **lines = split_string(output, "\n");
        for (size_t i = 0; lines[i]; i++, line_count++) {
            const size_t index = (i * SHARD_COUNT) + shard;
            assert_in_range(index, 0, count_strings(expected) - 1);
            assert_int_equal(get_integer(parse_json(lines[i]), "index"), index);
            assert_string_equal(lines[i], expected[index]);
        }
        merged = format_string("%s%s", output, merged);
    }
    assert_int_equal(line_count, count_strings(expected));
    return merged;
}

static void the_union_of_the_shards_is_the_unsharded_run(void **state)
{
    const process_result unsharded = run_program(SEEDED_RUN " --summary", "");
    assert_int_equal(unsharded.status, 0);
    assert_same_text(get_program_output(SEEDED_RUN " --shard 0/1", ""), unsharded.output);
    assert_same_text(
        get_program_output("summarize --count 200", assert_shards_partition(SEEDED_RUN, "")),
        unsharded.errors);
    assert_shards_partition("solve montana --seed monday --count 40 --ranks 4 --json", "");
    assert_shards_partition("solve cards --json", read_judge_input(&judge_files[CARDS_TRAPS]));
}

static void solves_the_plain_shuffles_of_a_seed(void **state)
{
    const char *file =
        get_program_output("generate cards --shuffled --seed 11 --count 50 --start 7", "");
    assert_same_text(get_program_output("solve cards --seed 11 --count 50 --start 7", ""),
                     get_program_output("solve cards", file));
    assert_string_equal(get_program_output("solve cards --seed 11 --count 2 --shard 2/3", ""), "");
}

/* The intervals are those of Newcombe (1998), table I, for 81 of 263 and 15 of 148. */
static void reports_the_wilson_interval(void **state)
{
    const char *win = "{\"status\":\"solved\",\"steps\":5}\n";
    const char *loss = "{\"status\":\"unsolvable\",\"steps\":null}\n";
    assert_contains(
        get_program_output("summarize", format_string("%s%s", repeat_string(win, "", 81),
                                                      repeat_string(loss, "", 182))),
        "solvable share: 30.80% (95% interval 25.53% to 36.62%)\n");
    assert_contains(
        get_program_output("summarize", format_string("%s%s", repeat_string(win, "", 15),
                                                      repeat_string(loss, "", 133))),
        "(95% interval 6.24% to 16.05%)\n");
}

static void widens_the_share_by_the_unknown_boards(void **state)
{
    const char *results = replace_substring("{'status':'solved','steps':3}\n{'status':'solved','"
                                            "steps':6}\n\n{'status':'solvable','steps':9}\n"
                                            "{'status':'unsolvable'}\n{'status':'undecided'}\n",
                                            "'", "\"");
    assert_same_text(
        get_program_output("summarize", results),
        "boards: 5\nsolved: 2\nsolvable: 1\ntoo_difficult: 0\nunsolvable: 1\nundecided: 1\n"
        "optima (only 2 of 3 wins): minimum 3, median 4.5, mean 4.50, maximum 6\n  3 steps: 1\n  6 "
        "steps: 1\n"
        "unproven lengths: minimum 9, median 9, mean 9.00, maximum 9\n"
        "solvable share: 60.00% to 80.00% (95% interval 23.07% to 96.38%)\n");
}

static void rejects_missing_and_repeated_results(void **state)
{
    const char *even = get_program_output(SEEDED_RUN " --shard 0/2", "");
    const char *all = get_program_output(SEEDED_RUN, "");
    const char *const cases[][3] = {
        {"summarize", even, "99 of 199 results are missing; the first is index 1"},
        {"summarize --count 201", all, "1 of 201 results are missing; the first is index 200"},
        {"summarize --count 199", all, "index 199 is outside"},
        {"summarize --start 1", all, "index 0 is outside"},
        {"summarize --count 5", "", "there are 0 results, but --count is 5"},
        {"summarize", format_string("%s%s", all, even), "index 0 is repeated"},
        {"summarize", format_string("%s{\"status\":\"undecided\"}", all), "only 200 of 201"},
        {"summarize", format_string("%s{\"status\":\"sol", all),
         "standard input: line 201: expected"},
        {"summarize", "33\n", "line 1: expected a line of fewest solve --json"},
        {"summarize absent.jsonl", "", "absent.jsonl: No such file"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_failed(run_program(cases[i][0], cases[i][1]), 1, cases[i][2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_union_of_the_shards_is_the_unsharded_run),
        TEST(solves_the_plain_shuffles_of_a_seed),
        TEST(reports_the_wilson_interval),
        TEST(widens_the_share_by_the_unknown_boards),
        TEST(rejects_missing_and_repeated_results),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
