/* The judge and batch endpoints, on the vectors. */
#include "tests/e2e/support/e2e.h"

static void judge_matches_the_judges_byte_for_byte(void **state)
{
    start_small_server("");
    for (const judge_file *file = judge_files; file < judge_files + JUDGE_FILE_COUNT; file++) {
        const http_response response = send_post(
            format_string("/v1/%s/judge?timeout_ms=60000", file->puzzle), read_judge_input(file));
        assert_same_text(get_ok_body(response), read_judge_output(file));
        assert_contains(get_header(response, "Content-Type"), "text/plain");
    }
}

static void judge_takes_options_in_the_query(void **state)
{
    start_small_server("");
    assert_string_equal(get_ok_body(send_post("/v1/triangle/judge?max_steps=2",
                                              "2\r\n" TRIANGLE_3 "\r\n" TRIANGLE_GOAL)),
                        "too difficult\n0\n");
    assert_string_equal(
        get_ok_body(send_post("/v1/cards/judge?ranks=2", "1 2D AH AS 2S AD 2H AC 2C")), "4\n");
    assert_string_equal(get_ok_body(send_post("/v1/cards/judge", "0")), "");
    assert_problem(send_post("/v1/cards/judge?ranks=14", "0"), 422, "from 2 to 13");
    assert_problem(send_post("/v1/triangle/judge?ranks=7", "0"), 422, "unknown field \"ranks\"");
}

static void judge_never_gives_a_partial_list(void **state)
{
    start_small_server("");
    assert_problem(send_post("/v1/triangle/judge", "2\n" TRIANGLE_3 "\n1/2x"), 422,
                   "line 3: board 2: '2x'");
    assert_problem(send_post("/v1/triangle/judge", "9999\n" TRIANGLE_3), 422, "ends after 1 board");
    assert_problem(send_post("/v1/triangle/judge", ""), 422, "the input is empty");
    assert_problem(send_post("/v1/triangle/judge?max_steps=none&timeout_ms=1",
                             "2\n" TRIANGLE_GOAL "\n" TRIANGLE_48),
                   503, "of 2 boards done");
}

static void batch_answers_in_order(void **state)
{
    start_small_server("");
    for (const judge_file *file = judge_files; file < judge_files + JUDGE_FILE_COUNT; file++) {
        const test_vectors vectors = load_judge_vectors(file);
        assert_answers(solve_batch(vectors, "'moves':false"), vectors);
    }
}

/* Replays the solution of every `stride`th board. */
static void assert_solutions_replay(test_vectors vectors, size_t stride)
{
    const cJSON *results = solve_batch(vectors, "'moves':true");
    assert_answers(results, vectors);
    size_t i = 0;
    size_t replay_count = 0;
    for (const cJSON *result = results->child; result; result = result->next, i++) {
        if (i % stride != 0 || strcmp(get_string(result, "status"), "solved") != 0)
            continue;
        assert_replays(vectors.puzzle, format_string("'%s'", vectors.boards[i]), result);
        if (has_member(result, "start"))
            assert_replays(vectors.puzzle, print_json(get_member(result, "start")), result);
        replay_count++;
    }
    assert_int_not_equal(replay_count, 0);
}

static void batch_moves_reach_the_goal(void **state)
{
    start_server("");
    test_vectors triangles = load_judge_vectors(&judge_files[TRIANGLES]);
    triangles.count = 8000;
    assert_solutions_replay(triangles, 40);
    assert_solutions_replay(load_judge_vectors(&judge_files[CARDS_TRAPS]), 1);
    assert_solutions_replay(load_line_vectors("cards", "cards-decks.txt", 400), 2);
    assert_solutions_replay(load_line_vectors("cards", "cards-13.txt", 2), 1);
}

static void batch_keeps_the_index_of_a_bad_board(void **state)
{
    start_small_server("");
    const http_response response =
        call_endpoint("triangle", "batch",
                      "{'moves':false,'boards':['" TRIANGLE_3 "','1/20/212/33333/4444/555555',"
                      "[],'" TRIANGLE_GOAL "']}");
    assert_json(get_ok_json(response),
                "{'results':[{'status':'solved','steps':3,'answer':'3'},"
                "{'status':'invalid','detail':'row 3 has 5 ships, expected 4',"
                "'cells':[[3,0],[3,1],[3,2],[3,3],[3,4]]},"
                "{'status':'invalid','detail':'the board is empty'},"
                "{'status':'solved','steps':0,'answer':'0'}]}");
    assert_json(get_ok_json(call_endpoint("cards", "batch", "{'boards':[]}")), "{'results':[]}");
}

static void batch_isolates_every_kind_of_bad_board(void **state)
{
    static const char *const boards[] = {
        "'" TRIANGLE_3 "\\u0000'",
        "'\\u0000" TRIANGLE_3 "'",
        "'" TRIANGLE_3 "\\ud800'",
        "'\\udc00\\ud800'",
        "'\\ud83d\\ude00'",
        "'\xff'",
        "[['\\u0000']]",
        "[[[[[[[[[[[[1]]]]]]]]]]]]",
        "{'a':1}",
        "null",
        "1.5",
    };
    start_small_server("");
    for (size_t i = 0; i < ARRAY_LENGTH(boards); i++) {
        const cJSON *results =
            get_member(get_ok_json(call_endpoint("triangle", "batch",
                                                 "{'boards':[%s,'" TRIANGLE_3 "']}", boards[i])),
                       "results");
        assert_string_equal(get_string(results->child, "status"), "invalid");
        assert_int_equal(get_integer(results->child->next, "steps"), 3);
    }
}

static void judge_needs_no_count(void **state)
{
    start_small_server("");
    assert_string_equal(get_ok_body(send_post("/v1/triangle/judge", TRIANGLE_3 "\n" TRIANGLE_GOAL)),
                        "3\n0\n");
    assert_problem(send_post("/v1/triangle/judge", repeat_string(TRIANGLE_3, "\n", 100'001)), 422,
                   "the limit is 100000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(judge_matches_the_judges_byte_for_byte),
        TEST(judge_takes_options_in_the_query),
        TEST(judge_never_gives_a_partial_list),
        TEST(batch_answers_in_order),
        TEST(batch_moves_reach_the_goal),
        TEST(batch_keeps_the_index_of_a_bad_board),
        TEST(batch_isolates_every_kind_of_bad_board),
        TEST(judge_needs_no_count),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
