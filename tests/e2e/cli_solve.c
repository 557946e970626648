/* fewest solve: the judges' files, as they are and as people type them. */
#include "tests/e2e/support/e2e.h"

#include <unistd.h>

#define TRIANGLE_ROWS "1\n2 0\n2 1 2\n3 3 3 3\n4 4 4 4 4\n5 5 5 5 5 5\n"

static void matches_the_judges_byte_for_byte(void **state)
{
    for (const judge_file *file = judge_files; file < judge_files + JUDGE_FILE_COUNT; file++)
        assert_same_text(
            get_program_output(format_string("solve %s", file->puzzle), read_judge_input(file)),
            read_judge_output(file));
}

static void reads_a_named_file(void **state)
{
    const judge_file *file = &judge_files[CARDS_SAMPLE];
    require(chdir(VECTORS) == 0, "cannot enter " VECTORS);
    assert_same_text(get_program_output("solve cards cards-sample.in", "ignored"),
                     read_judge_output(file));
    assert_same_text(get_program_output("solve cards -", read_judge_input(file)),
                     read_judge_output(file));
    assert_failed(run_program("solve cards absent.in", ""), 1, "absent.in: No such file");
    assert_failed(run_program("solve montana pysolfc:1", ""), 1, "from a file or standard input");
    assert_failed(run_program("solve cards .", ""), 1, "Is a directory");
    assert_failed(run_program("solve triangle cards-sample.in", ""), 1, "cards-sample.in: line ");
}

static void assert_typing_changes_nothing(const judge_file *file)
{
    const char *clean = read_judge_input(file);
    const char *const variants[] = {
        replace_substring(clean, "\n", "\r\n"),
        replace_substring(clean, "\n", "\r"),
        replace_substring(clean, " ", "\t"),
        replace_substring(clean, " ", ","),
        replace_substring(clean, " ", ", "),
        replace_substring(clean, " ", "\xc2\xa0"),
        replace_substring(clean, "\n", "\n\n"),
        replace_substring(clean, "\n", " \n\t  "),
        replace_substring(clean, "\n", " "),
        replace_substring(clean, " ", "\n"),
        format_string("\xef\xbb\xbf%s", clean),
        format_string("%.*s", (int)strlen(clean) - 1, clean),
    };
    for (size_t i = 0; i < ARRAY_LENGTH(variants); i++)
        assert_same_text(get_program_output(format_string("solve %s", file->puzzle), variants[i]),
                         read_judge_output(file));
}

static void takes_input_as_people_type_it(void **state)
{
    assert_typing_changes_nothing(&judge_files[TRIANGLE_SAMPLE]);
    assert_typing_changes_nothing(&judge_files[CARDS_TRAPS]);
}

static void takes_triangle_digits_run_together(void **state)
{
    const judge_file *file = &judge_files[TRIANGLES];
    assert_same_text(
        get_program_output("solve triangle", replace_substring(read_judge_input(file), " ", "")),
        read_judge_output(file));
    assert_string_equal(get_program_output("solve triangle", "1 120212333344444555555"), "3\n");
}

static void names_the_line_and_the_cause(void **state)
{
    const struct {
        const char *puzzle, *input, *cause;
    } cases[] = {
        {"triangle", "", "line 1: the input is empty"},
        {"triangle", "\n\nmany\n", "line 3: expected a board, found only the title 'many'"},
        {"triangle", "-1\n", "line 1: expected a board"},
        {"triangle", "2\n" TRIANGLE_ROWS, "the count is 2, but the input ends after 1 board"},
        {"triangle", "1\n" TRIANGLE_ROWS "1\n", "line 8: the count is 1, but more follows"},
        {"triangle", "1\n1\n2 0\n2 1 2\n", "line 2: board 1: the input ends after 6 of its 21"},
        {"triangle", "1\r\n1\r\n2 0\r\n2 x 2\r\n", "line 4: board 1: 'x' is not a ship"},
        {"triangle", "1\n1\n2 6\n", "line 3: board 1: '6' is not a ship"},
        {"triangle", "1\n1\n20\n212\n333\n44444\n555555\n", "row 3 has 3 ships, expected 4"},
        {"triangle", "1\n1\n20\n212\n3333\n44444\n555554\n", "6 ships of type 4, expected 5"},
        {"cards", format_string("1\n%s", replace_substring(DEAL_33, "32", "23")),
         "line 2: board 1: card 23 appears twice (row 1, column 2; row 2, column 5); card 32 is "
         "missing"},
        {"cards", format_string("1\n\n%s", replace_substring(DEAL_33, "32", "52")),
         "line 3: board 1: '52' is not a card"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_failed(run_program(format_string("solve %s", cases[i].puzzle), cases[i].input), 1,
                      cases[i].cause);
}

static void answers_the_boards_before_a_bad_one(void **state)
{
    const process_result result =
        run_program("solve triangle", "3\n" TRIANGLE_ROWS TRIANGLE_GOAL "\n\x1b[2J\n");
    assert_string_equal(result.output, "3\n0\n");
    assert_failed(result, 1, "line 9: ");
    assert_null(strchr(result.errors, '\x1b'));
}

static void answers_nothing_to_no_boards(void **state)
{
    assert_string_equal(get_program_output("solve cards", "0\n"), "");
}

static void applies_max_steps_exactly(void **state)
{
    assert_string_equal(get_program_output("solve triangle --max-steps 3", "1 " TRIANGLE_3), "3\n");
    assert_string_equal(get_program_output("solve triangle --max-steps 2", "1 " TRIANGLE_3),
                        "too difficult\n");
    assert_string_equal(get_program_output("solve cards --max-steps 33", "1 " DEAL_33), "33\n");
    assert_string_equal(get_program_output("solve cards --max-steps 32", "1 " DEAL_33),
                        "too difficult\n");
}

static void solves_a_deep_triangle_only_if_asked(void **state)
{
    assert_string_equal(get_program_output("solve triangle", "1 " TRIANGLE_48), "too difficult\n");
    assert_string_equal(get_program_output("solve triangle --max-steps none", "1 " TRIANGLE_48),
                        "48\n");
}

static void solves_other_decks_by_ranks(void **state)
{
    assert_string_equal(
        get_program_output("solve cards --ranks 2", "1\n2D AH\nAS 2S\nAD 2H\nAC 2C\n"), "4\n");
    assert_string_equal(
        get_program_output("solve cards --ranks 13", format_string("1\n%s", get_full_deck_deal())),
        format_string("%d\n", FULL_DECK_DEAL_STEPS));
    assert_failed(run_program("solve cards --ranks 8", "1\n" DEAL_33), 1, "line 2: board 1: ");
}

static void prints_as_json_what_the_server_replies(void **state)
{
    start_small_server("");
    const char *solved = get_ok_body(call_endpoint("cards", "solve", "{'board':'" DEAL_33 "'}"));
    const char *unsolvable =
        get_ok_body(call_endpoint("cards", "solve", "{'board':'" DEAL_UNSOLVABLE "'}"));
    assert_same_text(get_program_output("solve cards --json", "2\n" DEAL_33 "\n" DEAL_UNSOLVABLE),
                     format_string("%s%s", solved, unsolvable));
    assert_replays("triangle", "'" TRIANGLE_3 "'",
                   parse_json(get_program_output("solve triangle --json", "1 " TRIANGLE_3)));
}

static void gives_no_verdict_when_memory_runs_out(void **state)
{
    const process_result result = run_program(
        "solve cards --memory-mib 16 --threads 1",
        format_string("%s\n%s\n%s", DEAL_33, read_file(VECTORS "/../inputs/hard-deal.txt") + 2,
                      "12 11/22 21/32 31/42 41"));
    assert_string_equal(result.output, "33\nundecided\n0\n");
    assert_failed(result, 1, "undecided: 1 of 3 boards; increase --memory-mib");
}

static void reads_several_files_in_order(void **state)
{
    require(chdir(VECTORS) == 0, "cannot enter " VECTORS);
    const char *sample = read_judge_output(&judge_files[CARDS_SAMPLE]);
    assert_same_text(
        get_program_output("solve cards cards-sample.in - cards-traps.in", DEAL_33),
        format_string("%s33\n%s", sample, read_judge_output(&judge_files[CARDS_TRAPS])));
    const process_result result =
        run_program("solve cards cards-sample.in absent.in cards-traps.in", "");
    assert_same_text(result.output, sample);
    assert_failed(result, 1, "absent.in: No such file");
}

static void continues_after_a_timeout(void **state)
{
    const char *input = "3/45/544/1432/35354/521205\n" TRIANGLE_UNSOLVABLE;
    const char *command = "solve triangle --max-steps none --timeout-ms 1";
    const process_result result = run_program(command, input);
    assert_string_equal(result.output, "undecided\ntoo difficult\n");
    assert_failed(result, 1, "undecided: 1 of 2 boards; increase --timeout-ms");
    assert_string_equal(get_program_output(format_string("%s --allow-undecided", command), input),
                        result.output);
}

static void omits_moves_and_adds_statistics(void **state)
{
    assert_json(parse_json(get_program_output("solve cards --json --no-moves", DEAL_33)),
                "{'status':'solved','steps':33,'answer':'33'}");
    const cJSON *result = parse_json(get_program_output("solve cards --json --stats", DEAL_33));
    assert_in_range(get_integer(result, "states"), 33, 1'000'000);
    assert_true(cJSON_GetNumberValue(get_member(result, "cpu_ms")) > 0);
    assert_contains(get_program_output("solve cards --stats", DEAL_33), "33\tstates=");
}

static void reads_a_solvitaire_file(void **state)
{
    assert_string_equal(
        get_program_output("solve montana --optimal",
                           "{\n \"sequences\": [[\"2C\", \"AS\"], [\"2D\", \"AS\"],\n"
                           "  [\"2H\", \"AS\"], [\"AS\", \"2S\"]]\n}\n"),
        "1\n");
}

static void reads_each_sample_input_as_the_judge_endpoint_does(void **state)
{
    static const struct {
        const char *puzzle, *name, *output, *cause;
    } cases[] = {
        {"cards", "empty-cells.csv", "5\n"},
        {"cards", "empty-cells.tsv", "5\n"},
        {"cards", "suit-symbols.txt", "1\n"},
        {"cards", "thirteen-ranks.txt", "93\n"},
        {"triangle", "no-count.txt", "3\n"},
        {"triangle", "title-and-comment.txt", "3\n0\n"},
        {"triangle", "wrong-rows.txt", .cause = "row 2 has 2 ships"},
        {"cards", "two-duplicates.txt", .cause = "6D appears twice"},
        {"cards", "montana-board.txt", .cause = "montana"},
    };
    start_server("");
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        const char *input = read_file(format_string(VECTORS "/../inputs/%s", cases[i].name));
        const process_result result =
            run_program(format_string("solve %s", cases[i].puzzle), input);
        const http_response response =
            send_post(format_string("/v1/%s/judge?timeout_ms=60000", cases[i].puzzle), input);
        if (cases[i].cause) {
            assert_failed(result, 1,
                          get_string(assert_problem(response, 422, cases[i].cause), "detail"));
        } else {
            assert_string_equal(result.output, cases[i].output);
            assert_string_equal(get_ok_body(response), cases[i].output);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(matches_the_judges_byte_for_byte),
        TEST(reads_a_named_file),
        TEST(takes_input_as_people_type_it),
        TEST(takes_triangle_digits_run_together),
        TEST(names_the_line_and_the_cause),
        TEST(answers_the_boards_before_a_bad_one),
        TEST(answers_nothing_to_no_boards),
        TEST(applies_max_steps_exactly),
        TEST(solves_a_deep_triangle_only_if_asked),
        TEST(solves_other_decks_by_ranks),
        TEST(prints_as_json_what_the_server_replies),
        TEST(gives_no_verdict_when_memory_runs_out),
        TEST(reads_several_files_in_order),
        TEST(continues_after_a_timeout),
        TEST(omits_moves_and_adds_statistics),
        TEST(reads_a_solvitaire_file),
        TEST(reads_each_sample_input_as_the_judge_endpoint_does),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
