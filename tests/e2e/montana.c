/* Montana on the endpoints, and whole card games with plan and redeal. */
#include "tests/e2e/support/e2e.h"

/* The first of tests/vectors/montana-small.txt. */
#define MONTANA_7 "- 3D 2S/- 3S -/- 3C 2H/3H 2C 2D"

static void proves_the_optimum_if_asked(void **state)
{
    start_small_server("");
    const cJSON *result =
        get_ok_json(call_endpoint("montana", "solve", "{'board':'" MONTANA_7 "','optimal':true}"));
    assert_string_equal(get_string(result, "status"), "solved");
    assert_int_equal(get_integer(result, "steps"), 7);
    assert_false(has_member(result, "start"));
    assert_replays("montana", "'" MONTANA_7 "'", result);
    assert_string_equal(get_ok_body(send_post("/v1/montana/judge?optimal=true", MONTANA_7)), "7\n");
    const cJSON *batch = get_ok_json(
        call_endpoint("montana", "batch", "{'boards':['" MONTANA_7 "'],'optimal':true}"));
    assert_same_text(print_json(get_member(batch, "results")->child), print_json(result));
}

static void bounds_an_unproven_solution(void **state)
{
    start_server("");
    const cJSON *generated =
        get_ok_json(call_endpoint("montana", "generate", "{'seed':1,'timeout_ms':60000}"));
    const char *board = print_json(get_member(get_member(generated, "boards")->child, "board"));
    const cJSON *result =
        get_ok_json(call_endpoint("montana", "solve", "{'board':%s,'timeout_ms':60000}", board));
    assert_string_equal(get_string(result, "status"), "solvable");
    assert_string_equal(get_string(result, "answer"),
                        format_string("<=%d", (int)get_integer(result, "steps")));
    assert_in_range(get_integer(result, "lower_bound"), 1, get_integer(result, "steps") - 1);
    assert_false(has_member(result, "reason"));
    assert_replays("montana", board, result);
    assert_int_not_equal(get_metric("results_total{puzzle='montana',status='solvable'}"), 0);
}

static void applies_lock_twos_to_the_legal_moves(void **state)
{
    start_small_server("");
    const char *const values[] = {"true", "false"};
    const int expected_counts[] = {1, 4};
    for (size_t i = 0; i < ARRAY_LENGTH(values); i++) {
        const cJSON *verdict = get_ok_json(call_endpoint(
            "montana", "verify",
            "{'board':'2C 3C -/2D 3D -/2H 3H -/- 2S 3S','moves':[],'lock_twos':%s}", values[i]));
        assert_int_equal(cJSON_GetArraySize(get_member(verdict, "legal_moves")),
                         expected_counts[i]);
    }
}

static void accepts_a_solvitaire_file_as_the_body(void **state)
{
    const char *rows = "[['2C','AS'],['2D','AS'],['2H','AS'],['AS','2S']]";
    start_small_server("");
    assert_same_text(get_ok_body(call_endpoint("montana", "solve", "{'sequences':%s}", rows)),
                     get_ok_body(call_endpoint("montana", "solve", "{'board':%s}", rows)));
    assert_problem(call_endpoint("montana", "solve", "{'sequences':%s,'board':%s}", rows, rows),
                   422, "two names for one field");
    assert_problem(call_endpoint("cards", "solve", "{'sequences':%s}", rows), 422, "unknown field");
}

static void rejects_the_parameters_of_another_puzzle(void **state)
{
    start_small_server("");
    assert_problem(call_endpoint("cards", "solve", "{'lock_twos':true}"), 422, "unknown field");
    assert_problem(call_endpoint("montana", "solve", "{'ace_order':'dealt'}"), 422,
                   "unknown field");
    assert_problem(call_endpoint("montana", "verify", "{'optimal':true}"), 422, "unknown field");
    assert_problem(call_endpoint("triangle", "plan", "{}"), 404, "");
    assert_problem(call_endpoint("triangle", "redeal", "{}"), 404, "");
}

/* Returns the number of redeals that winning from `board`, a deck of 5 ranks, took. */
static int play_with_redeals(const char *puzzle, const char *board, const char *gaps)
{
    int64_t placed = 0;
    for (int redeal_count = 0; redeal_count < 100; redeal_count++) {
        const cJSON *plan = get_ok_json(call_endpoint(puzzle, "plan", "{'board':%s}", board));
        assert_json(get_member(plan, "proven"), "true");
        assert_in_range(get_integer(plan, "placed"), placed, 16);
        placed = get_integer(plan, "placed");
        const cJSON *verdict =
            get_ok_json(call_endpoint(puzzle, "verify", "{'board':%s,'moves':%s}", board,
                                      print_json(get_member(plan, "moves"))));
        assert_json(get_member(verdict, "legal"), "true");
        assert_json(get_member(verdict, "solved"), placed == 16 ? "true" : "false");
        board = print_json(get_member(plan, "board"));
        assert_same_text(board, print_json(get_member(verdict, "board")));
        if (placed == 16)
            return redeal_count;
        board = print_json(get_member(
            get_ok_json(call_endpoint(puzzle, "redeal", "{'board':%s,'seed':%d,'gaps':'%s'}", board,
                                      redeal_count, gaps)),
            "board"));
    }
    require(false, "100 redeals did not win %s", board);
}

static void wins_an_unsolvable_deal_with_redeals(void **state)
{
    start_small_server("");
    const char *const puzzles[] = {"cards", "montana"};
    for (size_t i = 0; i < ARRAY_LENGTH(puzzles); i++) {
        const cJSON *generated = get_ok_json(
            call_endpoint(puzzles[i], "generate", "{'seed':1,'ranks':5,'status':'unsolvable'}"));
        const char *board = print_json(get_member(get_member(generated, "boards")->child, "board"));
        assert_int_not_equal(play_with_redeals(puzzles[i], board, "after_sequence"), 0);
        assert_int_not_equal(play_with_redeals(puzzles[i], board, "random"), 0);
    }
}

static void repeats_a_redeal_from_its_seed(void **state)
{
    start_small_server("");
    const http_response first = call_endpoint("cards", "redeal", "{'board':'" DEAL_33 "'}");
    assert_same_text(
        get_ok_body(call_endpoint("cards", "redeal", "{'board':'" DEAL_33 "','seed':%lld}",
                                  (long long)get_integer(get_ok_json(first), "seed"))),
        first.body);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(proves_the_optimum_if_asked),
        TEST(bounds_an_unproven_solution),
        TEST(applies_lock_twos_to_the_legal_moves),
        TEST(accepts_a_solvitaire_file_as_the_body),
        TEST(rejects_the_parameters_of_another_puzzle),
        TEST(wins_an_unsolvable_deal_with_redeals),
        TEST(repeats_a_redeal_from_its_seed),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
