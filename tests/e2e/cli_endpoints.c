/* fewest hint, verify, review, plan and redeal, against the server's replies. */
#include "tests/e2e/support/e2e.h"

#include <unistd.h>

#define FIRST_MOVE "[{\"from\":[2,1],\"to\":[1,1]}]"
#define MONTANA_BOARD "- 3D 2S/- 3S -/- 3C 2H/3H 2C 2D"

static void prints_what_the_server_replies(void **state)
{
    static const struct {
        const char *command, *puzzle, *board, *flags, *fields;
    } cases[] = {
        {"hint", "triangle", TRIANGLE_3, "--max-steps 2", ",'max_steps':2"},
        {"hint", "cards", DEAL_33, "--no-moves", ",'moves':false"},
        {"hint", "montana", MONTANA_BOARD, "--lock-twos", ",'lock_twos':true"},
        {"verify", "triangle", TRIANGLE_3, "--moves " FIRST_MOVE, ",'moves':" FIRST_MOVE},
        {"verify", "cards", DEAL_33, "--ace-order dealt", ",'moves':[],'ace_order':'dealt'"},
        {"review", "triangle", TRIANGLE_3, "--moves " FIRST_MOVE, ",'moves':" FIRST_MOVE},
        {"plan", "cards", DEAL_UNSOLVABLE, "", ""},
        {"plan", "montana", MONTANA_BOARD, "--timeout-ms 60000", ",'timeout_ms':60000"},
        {"redeal", "cards", DEAL_33, "--seed 5 --gaps random", ",'seed':5,'gaps':'random'"},
    };
    start_small_server("");
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        const char *request = format_string("{'board':'%s'%s}", cases[i].board, cases[i].fields);
        const char *expected =
            get_ok_body(call_endpoint(cases[i].puzzle, cases[i].command, "%s", request));
        const char *command = format_string("%s %s", cases[i].command, cases[i].puzzle);
        assert_same_text(get_program_output(format_string("%s %s", command, cases[i].flags),
                                            repeat_string(cases[i].board, "\n", 3)),
                         repeat_string(expected, "", 3));
        assert_same_text(
            get_program_output(
                command, format_string("\uFEFF\n %s\n", replace_substring(request, "'", "\""))),
            expected);
    }
}

static void reads_the_moves_from_a_file(void **state)
{
    require(chdir(VECTORS) == 0, "cannot enter " VECTORS);
    const char *output =
        get_program_output("verify triangle triangle-sample.in --moves @/dev/stdin", FIRST_MOVE);
    assert_json(get_member(parse_json(output), "legal_moves")->child,
                "{'piece':2,'from':[1,0],'to':[2,1]}");
    assert_failed(run_program("verify triangle --moves @absent.json", ""), 1,
                  "absent.json: No such");
}

static void names_the_source_of_an_error(void **state)
{
    const char *const cases[][3] = {
        {"verify triangle --moves [1", TRIANGLE_3, "--moves: invalid JSON"},
        {"verify triangle --moves [1]", TRIANGLE_3, "--moves: /0: a move must be"},
        {"review triangle --moves " FIRST_MOVE, TRIANGLE_3 "\n" TRIANGLE_GOAL,
         "board 2: move 0 is illegal"},
        {"hint triangle", "{\"board\":1}", "standard input: /board: a board must be"},
        {"hint triangle", "{\"board\"", "standard input: invalid JSON"},
        {"hint triangle --max-steps 1", "{\"max_steps\":1}", "repeated field"},
        {"hint triangle", format_string("{%70000s}", ""), "limited to 64 KiB"},
        {"hint triangle", "", "the input is empty"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_failed(run_program(cases[i][0], cases[i][1]), 1, cases[i][2]);
}

static void applies_the_timeout_of_a_request(void **state)
{
    const process_result result = run_program(
        "hint triangle",
        "{\"board\":\"3/45/544/1432/35354/521205\",\"max_steps\":null,\"timeout_ms\":1}");
    assert_string_equal(get_string(parse_json(result.output), "status"), "undecided");
    assert_failed(result, 1, "undecided: 1 of 1 boards");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(prints_what_the_server_replies),
        TEST(reads_the_moves_from_a_file),
        TEST(names_the_source_of_an_error),
        TEST(applies_the_timeout_of_a_request),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
