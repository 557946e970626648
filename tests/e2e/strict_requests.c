/* Requests that are nearly right, above all those that cJSON alone would accept or misread. */
#include "tests/e2e/support/e2e.h"

#define BOARD "'board':'" TRIANGLE_3 "'"

typedef struct {
    const char *endpoint, *body, *pointer, *cause;
} invalid_request;

static void assert_each_refused(const char *puzzle, const invalid_request *cases, size_t count)
{
    start_small_server("");
    for (const invalid_request *request = cases; request < cases + count; request++) {
        const cJSON *problem = assert_problem(
            call_endpoint(puzzle, request->endpoint, "%s", request->body), 422, request->cause);
        assert_string_equal(has_member(problem, "pointer") ? get_string(problem, "pointer") : "",
                            request->pointer);
    }
}

static void refuses_what_is_not_json(void **state)
{
    static const char *const cases[][2] = {
        {"", "the body is empty"},
        {"board=1", "unexpected text at byte 0, near 'board=1'"},
        {"{'boards':[]} x", "unexpected text at byte 14"},
        {"{'boards':[]}{}", "unexpected text at byte 13"},
        {"{'boards':[1,]}", "unexpected text at byte 13"},
        {"{'boards':[],}", "unexpected text"},
        {"{ boards:[]}", "unexpected text"},
        {"{'boards' []}", "unexpected text at byte 10"},
        {"{'boards':[] 'moves':true}", "unexpected text at byte 13"},
        {"{'boards':[]", "(its end)"},
        {"{'boards':[1", "(its end)"},
        {"{'boards':['1", "unexpected text"},
        {"{'boards':[NaN]}", "unexpected text at byte 11"},
        {"{'boards':['\\u00zz']}", "a malformed escape at byte 12"},
    };
    start_small_server("");
    /* A batch has a reader of its own. */
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        assert_problem(call_endpoint("triangle", "solve", "%s", cases[i][0]), 400, cases[i][1]);
        assert_problem(call_endpoint("triangle", "batch", "%s", cases[i][0]), 400, cases[i][1]);
    }
    assert_problem(send_post("/v1/triangle/solve", "{'board':1}"), 400, "near ''board':1}'");
}

static void refuses_unknown_repeated_and_missing_fields(void **state)
{
    static const invalid_request cases[] = {
        {"solve", "{" BOARD ",'maxsteps':3}", "/maxsteps", "unknown field \"maxsteps\""},
        {"solve", "{'Board':'" TRIANGLE_3 "'}", "/Board", "unknown field \"Board\""},
        {"solve", "{" BOARD "," BOARD "}", "/board", "repeated field \"board\""},
        {"solve", "{" BOARD ",'bo\\u0061rd':1}", "/board", "repeated field"},
        {"solve", "{'a/b~':1}", "/a~1b~0", "unknown field"},
        {"solve", "{'\xe9\\n':1}", "", "unknown field \"\\xe9\\x0a\""},
        {"solve", "{'caf\\u00e9':1}", "", "unknown field \"café\""},
        {"solve", "{'board\\u0000':1}", "", "unknown field \"board␀\""},
        {"batch", "{'boards':[],'boards':[]}", "/boards", "repeated field"},
        {"batch", "{'boards':[],'moves':0}", "/moves", "true or false"},
        {"batch", "[]", "", "must be a JSON object"},
        {"solve", "{}", "/board", "\"board\" is missing"},
        {"solve", "[]", "", "must be a JSON object"},
        {"hint", "{'boards':[]}", "/boards", "unknown field"},
        {"batch", "{}", "/boards", "is missing"},
        {"verify", "{" BOARD "}", "/moves", "is missing"},
        {"verify", "{" BOARD ",'moves':[{'from':[0,0]}]}", "/moves/0", "from and to"},
        {"verify", "{" BOARD ",'moves':[{'to':[0,0],'to':[0,0]}]}", "/moves/0/to", "repeated"},
        {"verify", "{" BOARD ",'moves':[{'From':[0,0]}]}", "/moves/0/From", "unknown"},
        {"generate", "{'ranks':7}", "/ranks", "unknown field"},
    };
    assert_each_refused("triangle", cases, ARRAY_LENGTH(cases));
}

static void refuses_values_that_cjson_would_round_or_truncate(void **state)
{
    static const invalid_request cases[] = {
        {"solve", "{'board':[[1.5]]}", "/board/0/0", "'1.5' is not a ship"},
        {"solve", "{'board':[[1],[2,true]]}", "/board/1/1", "'true' is not a ship"},
        {"solve", "{'board':[[4294967297]]}", "/board/0/0", "'4294967297' is not a ship"},
        {"solve", "{'board':[[257]]}", "/board/0/0", "is not a ship"},
        {"solve", "{'board':[[-1]]}", "/board/0/0", "'-1' is not a ship"},
        {"solve", "{'board':[[null]]}", "/board/0/0", "'null' is not a ship"},
        {"solve", "{'board':[[1],2]}", "/board/1", "row 1 must be an array"},
        {"solve", "{'board':{}}", "/board", "not an object"},
        {"solve", "{'moves':true,'board':'" TRIANGLE_3 "\\u0000x'}", "/board", "␀"},
        {"solve", "{" BOARD ",'max_steps':2.5}", "/max_steps", "not 2.5"},
        {"solve", "{" BOARD ",'max_steps':true}", "/max_steps", "not true"},
        {"solve", "{" BOARD ",'max_steps':'3'}", "/max_steps", "not \"3\""},
        {"solve", "{" BOARD ",'max_steps':-1}", "/max_steps", "not -1"},
        {"solve", "{" BOARD ",'max_steps':4294967299}", "/max_steps", "not 4294967299"},
        {"solve", "{" BOARD ",'max_steps':1e999}", "/max_steps", "must be an integer"},
        {"solve", "{" BOARD ",'moves':1}", "/moves", "true or false"},
        {"batch", "{'boards':'x'}", "/boards", "must be an array"},
        {"verify", "{" BOARD ",'moves':[{'from':[0,256]}]}", "/moves/0/from", "[row, column]"},
        {"generate", "{'seed':9007199254740992}", "/seed", "to 9007199254740991"},
    };
    assert_each_refused("triangle", cases, ARRAY_LENGTH(cases));
}

static void names_the_error_in_a_deck(void **state)
{
    static const invalid_request cases[] = {
        {"solve", "{'board':'11 12/21 22/31 22/41 42'}", "/board", "card 32 is missing"},
        {"solve", "{'board':'11 12/21 22/31 32'}", "/board", "3 rows, expected 4"},
        {"solve", "{'board':[['AC','2X']]}", "/board/0/1", "'2X' is not a card"},
        {"solve", "{'board':''}", "/board", "the board is empty"},
        {"generate", "{'ranks':1}", "/ranks", "from 2 to 13"},
        {"generate", "{'ranks':2,'steps':50}", "/steps", "steps must be"},
    };
    assert_each_refused("cards", cases, ARRAY_LENGTH(cases));
}

static void is_as_strict_with_a_query(void **state)
{
    static const char *const cases[][2] = {
        {"&maxsteps=3", "unknown field \"maxsteps\""},
        {"&board=1", "repeated field"},
        {"&max_steps=1.5", "not \"1.5\""},
        {"&max_steps", "max_steps must be"},
        {"&max_steps=4294967299", "max_steps must be"},
        {"&moves=no", "true or false"},
        {"%00x", "the query holds %00"},
        {"&moves%00x=true", "the query holds %00"},
    };
    start_small_server("");
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_problem(
            send_get(format_string("/v1/triangle/solve?board=" TRIANGLE_3 "%s", cases[i][0])), 422,
            cases[i][1]);
    assert_problem(send_get("/v1/triangle/solve"), 422, "\"board\" is missing");
    assert_problem(call_endpoint("triangle", "solve?moves=true", "{" BOARD ",'moves':false}"), 422,
                   "repeated field");
}

static void lists_the_cells_at_fault(void **state)
{
    static const char *const boards[] = {"'11 12/21 22/31 22/41 42'",
                                         "[[11,12],[21,22],[31,22],[41,42]]",
                                         "[11,12,21,22,31,22,41,42]"};
    start_small_server("");
    for (size_t i = 0; i < ARRAY_LENGTH(boards); i++) {
        const cJSON *problem =
            assert_problem(call_endpoint("cards", "solve", "{'board':%s}", boards[i]), 422, "22");
        assert_json(get_member(problem, "cells"), "[[1,1],[2,1]]");
        const cJSON *batch =
            get_ok_json(call_endpoint("cards", "batch", "{'boards':[%s]}", boards[i]));
        assert_json(get_member(get_member(batch, "results")->child, "cells"), "[[1,1],[2,1]]");
    }
}

static void skips_a_byte_order_mark(void **state)
{
    start_small_server("");
    get_ok_json(call_endpoint("triangle", "solve", "\uFEFF{" BOARD "}"));
    get_ok_json(call_endpoint("triangle", "batch", "\uFEFF{ 'boards' : [ ] }\r\n"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(refuses_what_is_not_json),
        TEST(refuses_unknown_repeated_and_missing_fields),
        TEST(refuses_values_that_cjson_would_round_or_truncate),
        TEST(names_the_error_in_a_deck),
        TEST(is_as_strict_with_a_query),
        TEST(lists_the_cells_at_fault),
        TEST(skips_a_byte_order_mark),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
