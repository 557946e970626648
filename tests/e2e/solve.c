/* The solve endpoint, by POST and by GET. */
#include "tests/e2e/support/e2e.h"

#define SOLVE_TRIANGLE "/v1/triangle/solve?board="

static void takes_a_triangle_in_every_notation(void **state)
{
    static const char *const boards[] = {
        "[[1],[2,0],[2,1,2],[3,3,3,3],[4,4,4,4,4],[5,5,5,5,5,5]]",
        "'1/2 0/2 1 2/3 3 3 3/4 4 4 4 4/5 5 5 5 5 5'",
        "'1\\r\\n2 0\\r\\n2 1 2\\r\\n3 3 3 3\\r\\n4 4 4 4 4\\r\\n5 5 5 5 5 5\\r\\n'",
        "'1/20/212/3333/44444/555555'",
        "[1,2,0,2,1,2,3,3,3,3,4,4,4,4,4,5,5,5,5,5,5]",
    };
    start_small_server("");
    for (size_t i = 0; i < ARRAY_LENGTH(boards); i++)
        assert_json(get_ok_json(call_endpoint("triangle", "solve", "{'board':%s}", boards[i])),
                    "{'status':'solved','steps':3,'answer':'3','moves':["
                    "{'piece':1,'from':[2,1],'to':[1,1]},{'piece':2,'from':[1,0],'to':[2,1]},"
                    "{'piece':1,'from':[0,0],'to':[1,0]}]}");
}

static void spells_cards_as_the_request_did(void **state)
{
    static const char numbers[] =
        "{'status':'solved','steps':1,'answer':'1','start':[[21,22,0],[11,0,12],[31,32,0],"
        "[41,42,0]],'moves':[{'piece':12,'from':[1,2],'to':[1,1]}]}";
    static const char names[] =
        "{'status':'solved','steps':1,'answer':'1','start':[['AD','2D',null],['AC',null,'2C'],"
        "['AH','2H',null],['AS','2S',null]],'moves':[{'piece':'2C','from':[1,2],'to':[1,1]}]}";
    static const char *const cases[][2] = {
        {"[[21,22,0],[11,null,12],[31,32,0],[41,42,0]]", numbers},
        {"[21,22,0,11,'',12,31,32,0,41,42,0]", numbers},
        {"'21 22 0/11 - 12/31 32 0/41 42 0'", numbers},
        {"[['AD','2d',0],['1C',null,'2C'],['ah','2H',0],['As','2S',0]]", names},
        {"'AD 2D -/ac 0 2c/AH 2H -/AS 2S -'", names},
    };
    start_small_server("");
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_json(get_ok_json(call_endpoint("cards", "solve", "{'board':%s}", cases[i][0])),
                    cases[i][1]);
}

static void distinguishes_the_statuses(void **state)
{
    static const struct {
        const char *puzzle, *board, *options, *status, *steps, *answer;
    } cases[] = {
        {"triangle", TRIANGLE_GOAL, ",'max_steps':0", "solved", "0", "0"},
        {"triangle", TRIANGLE_3, ",'max_steps':3", "solved", "3", "3"},
        {"triangle", TRIANGLE_3, ",'max_steps':2", "too_difficult", "null", "too difficult"},
        {"triangle", TRIANGLE_48, "", "too_difficult", "null", "too difficult"},
        {"triangle", TRIANGLE_UNSOLVABLE, "", "unsolvable", "null", "too difficult"},
        {"cards", DEAL_33, ",'max_steps':33", "solved", "33", "33"},
        {"cards", DEAL_33, ",'max_steps':32", "too_difficult", "null", "too difficult"},
        {"cards", DEAL_UNSOLVABLE, "", "unsolvable", "null", "-1"},
    };
    start_small_server("");
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_json(
            get_ok_json(call_endpoint(cases[i].puzzle, "solve", "{'board':'%s','moves':false%s}",
                                      cases[i].board, cases[i].options)),
            format_string("{'status':'%s','steps':%s,'answer':'%s'}", cases[i].status,
                          cases[i].steps, cases[i].answer));
}

static void answers_a_get_as_it_does_a_post(void **state)
{
    start_small_server("");
    assert_same_text(
        get_ok_body(send_get(SOLVE_TRIANGLE TRIANGLE_3 "&max_steps=none&timeout_ms=60000")),
        get_ok_body(call_endpoint("triangle", "solve", "{'board':'" TRIANGLE_3 "'}")));
    const char *posted =
        get_ok_body(call_endpoint("cards", "solve", "{'board':'" DEAL_33 "','moves':false}"));
    const char *const spaces[] = {"%20", "+", ","};
    for (size_t i = 0; i < ARRAY_LENGTH(spaces); i++)
        assert_same_text(
            get_ok_body(send_get(format_string("/v1/cards/solve?moves=false&board=%s",
                                               replace_substring(DEAL_33, " ", spaces[i])))),
            posted);
}

static void marks_only_a_decided_get_cacheable(void **state)
{
    start_small_server("");
    assert_contains(get_header(send_get(SOLVE_TRIANGLE TRIANGLE_3), "Cache-Control"),
                    "public, max-age=");
    assert_contains(get_header(send_get(SOLVE_TRIANGLE TRIANGLE_48), "Cache-Control"), "public");
    const http_response timed_out =
        send_get(SOLVE_TRIANGLE TRIANGLE_48 "&max_steps=none&timeout_ms=1");
    assert_string_equal(get_string(get_ok_json(timed_out), "status"), "undecided");
    assert_string_equal(get_header(timed_out, "Cache-Control"), "no-store");
    assert_string_equal(get_header(send_get(SOLVE_TRIANGLE "1"), "Cache-Control"), "no-store");
}

static void adds_statistics_if_asked(void **state)
{
    start_small_server("");
    const http_response response = send_get(
        format_string("/v1/cards/solve?stats=true&board=%s", replace_substring(DEAL_33, " ", "+")));
    assert_in_range(get_integer(get_ok_json(response), "states"), 33, 1'000'000);
    assert_true(cJSON_GetNumberValue(get_member(get_ok_json(response), "cpu_ms")) > 0);
    assert_string_equal(get_header(response, "Cache-Control"), "no-store");
}

static void lays_out_the_aces_in_the_order_asked(void **state)
{
    start_small_server("");
    const cJSON *result = get_ok_json(
        call_endpoint("cards", "solve", "{'board':'42 41/32 31/22 21/12 11','ace_order':'dealt'}"));
    assert_json(get_member(result, "start"), "[[41,42,0],[31,32,0],[21,22,0],[11,12,0]]");
}

static void limits_timeout_ms_as_configured(void **state)
{
    start_small_server("--max-timeout-ms 120000");
    get_ok_body(send_get(SOLVE_TRIANGLE TRIANGLE_3 "&timeout_ms=120000"));
    assert_problem(send_get(SOLVE_TRIANGLE TRIANGLE_3 "&timeout_ms=120001"), 422, "1 to 120000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(takes_a_triangle_in_every_notation),   TEST(spells_cards_as_the_request_did),
        TEST(distinguishes_the_statuses),           TEST(answers_a_get_as_it_does_a_post),
        TEST(marks_only_a_decided_get_cacheable),   TEST(adds_statistics_if_asked),
        TEST(lays_out_the_aces_in_the_order_asked), TEST(limits_timeout_ms_as_configured),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
