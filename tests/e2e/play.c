/* The endpoints that a game is played with: hint and verify. */
#include "tests/e2e/support/e2e.h"

static const cJSON *verify_moves(const char *puzzle, const char *board, const char *moves)
{
    return get_ok_json(call_endpoint(puzzle, "verify", "{'board':%s,'moves':[%s]}", board, moves));
}

static const char *play_option(const char *puzzle, const char *board, const cJSON *option)
{
    const cJSON *verdict = verify_moves(puzzle, board, print_json(get_member(option, "move")));
    assert_json(get_member(verdict, "legal"), "true");
    return print_json(get_member(verdict, "board"));
}

static void assert_solve_agrees(const char *puzzle, const char *board, const char *max_steps,
                                const cJSON *outcome)
{
    const cJSON *result = get_ok_json(
        call_endpoint(puzzle, "solve", "{'board':%s,'max_steps':%s}", board, max_steps));
    assert_string_equal(get_string(outcome, "status"), get_string(result, "status"));
    assert_json(get_member(outcome, "steps"), print_json(get_member(result, "steps")));
}

/* Checks the hint against solve on the board and on every child, and returns it. */
static const cJSON *get_verified_hint(const char *puzzle, const char *board, const char *max_steps)
{
    const cJSON *hint =
        get_ok_json(call_endpoint(puzzle, "hint", "{'board':%s,'max_steps':%s}", board, max_steps));
    assert_solve_agrees(puzzle, board, max_steps, hint);
    const cJSON *options = get_member(hint, "options");
    assert_int_equal(
        cJSON_GetArraySize(options),
        cJSON_GetArraySize(get_member(verify_moves(puzzle, board, ""), "legal_moves")));
    int64_t previous = 0;
    for (const cJSON *option = options->child; option; option = option->next) {
        assert_solve_agrees(puzzle, play_option(puzzle, board, option), max_steps, option);
        const int64_t steps =
            cJSON_IsNull(get_member(option, "steps")) ? INT32_MAX : get_integer(option, "steps");
        require(steps >= previous, "out of order: %s", print_json(options));
        previous = steps;
    }
    return hint;
}

static void play_by_hints(const char *puzzle, const char *board, int steps, const char *max_steps)
{
    for (; steps > 0; steps--) {
        const cJSON *hint = get_verified_hint(puzzle, board, max_steps);
        assert_int_equal(get_integer(hint, "steps"), steps);
        board = play_option(puzzle, board, get_member(hint, "options")->child);
    }
    assert_int_equal(get_integer(get_verified_hint(puzzle, board, max_steps), "steps"), 0);
    assert_json(get_member(verify_moves(puzzle, board, ""), "solved"), "true");
}

static void hints_lead_to_the_goal_in_the_fewest_moves(void **state)
{
    start_small_server("");
    const cJSON *generated =
        get_ok_json(call_endpoint("triangle", "generate", "{'steps':20,'seed':1}"));
    play_by_hints("triangle",
                  print_json(get_member(get_member(generated, "boards")->child, "board")), 20,
                  "20");
    play_by_hints("cards", "'" DEAL_33 "'", 33, "null");
}

static void hints_agree_with_solve_around_max_steps(void **state)
{
    start_small_server("");
    for (int offset = -3; offset <= 1; offset++) {
        get_verified_hint("triangle", "'" TRIANGLE_3 "'", format_string("%d", 3 + offset));
        get_verified_hint("cards", "'" DEAL_33 "'", format_string("%d", 33 + offset));
    }
}

static void hints_agree_with_solve_on_unsolvable_boards(void **state)
{
    start_small_server("");
    get_verified_hint("triangle", "'" TRIANGLE_UNSOLVABLE "'", "null");
    get_verified_hint("triangle", "'" TRIANGLE_48 "'", "20");
    get_verified_hint("cards", "'" DEAL_UNSOLVABLE "'", "null");
}

static void a_timed_out_hint_claims_nothing(void **state)
{
    start_small_server("");
    const cJSON *hint = get_ok_json(call_endpoint(
        "triangle", "hint", "{'board':'" TRIANGLE_48 "','max_steps':null,'timeout_ms':1}"));
    const cJSON *options = get_member(hint, "options");
    assert_int_equal(cJSON_GetArraySize(options), 3);
    assert_in_range(get_integer(hint, "lower_bound"), 0, 48);
    for (const cJSON *option = options->child; option; option = option->next) {
        assert_string_equal(get_string(option, "status"), "undecided");
        assert_json(get_member(option, "steps"), "null");
    }
}

static void verify_stops_at_the_first_illegal_move(void **state)
{
    static const char *const illegal[] = {
        "{'from':[2,0],'to':[2,1]}",           /* along a row */
        "{'from':[4,1],'to':[2,1]}",           /* too far */
        "{'from':[0,0],'to':[1,0]}",           /* not into the flagship's cell */
        "{'from':[255,255],'to':[2,1]}",       /* off the board */
        "{'from':[1,0],'to':[2,1],'piece':4}", /* not the ship that is there */
    };
    start_small_server("");
    for (size_t i = 0; i < ARRAY_LENGTH(illegal); i++) {
        const cJSON *verdict =
            verify_moves("triangle", "'" TRIANGLE_3 "'",
                         format_string("{'from':[2,1],'to':[1,1]},%s", illegal[i]));
        assert_json(get_member(verdict, "legal"), "false");
        assert_json(get_member(verdict, "solved"), "false");
        assert_int_equal(get_integer(verdict, "failed_at"), 1);
        assert_string_not_equal(get_string(verdict, "detail"), "");
        assert_json(get_member(verdict, "board"),
                    "[[1],[2,1],[2,0,2],[3,3,3,3],[4,4,4,4,4],[5,5,5,5,5,5]]");
    }
}

static void verify_knows_which_card_fills_a_gap(void **state)
{
    const char *board = "'AC - 2D/AD - 2C/AH 2H -/AS 2S -'";
    start_small_server("");
    const cJSON *legal = verify_moves("cards", board, "{'piece':'2c','from':[1,2],'to':[0,1]}");
    assert_json(get_member(legal, "legal"), "true");
    assert_json(get_member(legal, "solved"), "false");
    assert_false(has_member(legal, "failed_at"));
    assert_int_equal(
        get_integer(verify_moves("cards", board, "{'from':[0,2],'to':[0,1]}"), "failed_at"), 0);
    assert_int_equal(
        get_integer(verify_moves("cards", board, "{'from':[0,2],'to':[2,2]}"), "failed_at"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(hints_lead_to_the_goal_in_the_fewest_moves),
        TEST(hints_agree_with_solve_around_max_steps),
        TEST(hints_agree_with_solve_on_unsolvable_boards),
        TEST(a_timed_out_hint_claims_nothing),
        TEST(verify_stops_at_the_first_illegal_move),
        TEST(verify_knows_which_card_fills_a_gap),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
