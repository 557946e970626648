/* The review endpoint, against verify and solve. */
#include "tests/e2e/support/e2e.h"

static const cJSON *play_moves(const char *puzzle, const char *board, const char *moves)
{
    return get_ok_json(
        call_endpoint(puzzle, "verify", "{'board':'%s','moves':[%s]}", board, moves));
}

static const cJSON *solve_position(const char *puzzle, const cJSON *verdict)
{
    return get_ok_json(call_endpoint(puzzle, "solve", "{'board':%s,'max_steps':null}",
                                     print_json(get_member(verdict, "board"))));
}

static const char *append_move(const char *moves, const cJSON *move)
{
    return format_string("%s%s%s", moves, *moves ? "," : "", print_json(move));
}

/* Plays up to `move_count` legal moves, chosen by `stride`, and returns the game's review after
 * comparing each of its positions with solve. */
static const cJSON *get_verified_review(const char *puzzle, const char *board, int move_count,
                                        int stride)
{
    const char *moves = "";
    for (int i = 0; i < move_count; i++) {
        const cJSON *legal = get_member(play_moves(puzzle, board, moves), "legal_moves");
        if (legal->child)
            moves = append_move(moves,
                                cJSON_GetArrayItem(legal, i * stride % cJSON_GetArraySize(legal)));
    }
    const cJSON *review =
        get_ok_json(call_endpoint(puzzle, "review", "{'board':'%s','moves':[%s]}", board, moves));
    const char *prefix = "";
    const cJSON *previous = review;
    const char *first_losing_move = "null";
    int index = 0;
    for (const cJSON *entry = get_member(review, "moves")->child; entry; entry = entry->next) {
        const bool was_solved = strcmp(get_string(previous, "status"), "solved") == 0;
        if (was_solved && get_integer(previous, "steps") > 0) {
            const char *best_line = append_move(prefix, get_member(entry, "best"));
            assert_int_equal(
                get_integer(solve_position(puzzle, play_moves(puzzle, board, best_line)), "steps"),
                get_integer(previous, "steps") - 1);
        }
        prefix = append_move(prefix, get_member(entry, "move"));
        const cJSON *result = solve_position(puzzle, play_moves(puzzle, board, prefix));
        assert_string_equal(get_string(entry, "status"), get_string(result, "status"));
        assert_json(get_member(entry, "steps"), print_json(get_member(result, "steps")));
        if (was_solved && strcmp(get_string(entry, "status"), "unsolvable") == 0)
            first_losing_move = format_string("%d", index);
        previous = entry;
        index++;
    }
    assert_same_text(prefix, moves);
    assert_json(get_member(review, "first_losing_move"), first_losing_move);
    assert_json(get_member(review, "wasted_steps"),
                cJSON_IsNull(get_member(previous, "steps"))
                    ? "null"
                    : format_string("%d", (int)(index + get_integer(previous, "steps") -
                                                get_integer(review, "steps"))));
    return review;
}

static void agrees_with_solve_on_a_triangle_game(void **state)
{
    start_small_server("");
    const cJSON *review = get_verified_review("triangle", TRIANGLE_3, 12, 1);
    assert_int_equal(get_integer(review, "steps"), 3);
    assert_in_range(get_integer(review, "wasted_steps"), 1, 24);
}

static void finds_the_move_that_lost_a_card_game(void **state)
{
    start_small_server("");
    int lost_count = 0;
    for (int stride = 0; stride < 3; stride++)
        lost_count += !cJSON_IsNull(
            get_member(get_verified_review("cards", DEAL_33, 60, stride), "first_losing_move"));
    assert_int_not_equal(lost_count, 0);
}

static void reviews_a_game_without_moves(void **state)
{
    start_small_server("");
    assert_json(
        get_ok_json(call_endpoint("triangle", "review", "{'board':'" TRIANGLE_3 "','moves':[]}")),
        "{'status':'solved','steps':3,'moves':[],'first_losing_move':null,'wasted_steps':0}");
}

static void reviews_the_longest_game_allowed(void **state)
{
    start_small_server("");
    const char *moves =
        repeat_string("{'from':[1,0],'to':[0,0]},{'from':[0,0],'to':[1,0]}", ",", 500);
    const cJSON *review = get_ok_json(
        call_endpoint("triangle", "review", "{'board':'" TRIANGLE_GOAL "','moves':[%s]}", moves));
    assert_int_equal(cJSON_GetArraySize(get_member(review, "moves")), 1000);
    assert_int_equal(get_integer(review, "wasted_steps"), 1000);
}

static void points_to_an_illegal_move(void **state)
{
    start_small_server("");
    const char *move = "{'from':[2,1],'to':[1,1]}";
    const cJSON *problem =
        assert_problem(call_endpoint("triangle", "review",
                                     "{'board':'" TRIANGLE_3 "','moves':[%s,%s]}", move, move),
                       422, "move 1 is illegal");
    assert_string_equal(get_string(problem, "pointer"), "/moves/1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(agrees_with_solve_on_a_triangle_game),
        TEST(finds_the_move_that_lost_a_card_game),
        TEST(reviews_a_game_without_moves),
        TEST(reviews_the_longest_game_allowed),
        TEST(points_to_an_illegal_move),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
