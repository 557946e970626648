/* Each limit on a request, at its edge and one beyond. */
#include "api/request_limits.h"
#include "solver/fewest.h"
#include "tests/e2e/support/e2e.h"

#define CHUNKED "Transfer-Encoding: chunked"

static const char *pad_with_spaces(const char *body, size_t length)
{
    return format_string("%s%s", body, repeat_string(" ", "", length - strlen(body)));
}

static void limits_the_body_however_it_is_sent(void **state)
{
    static const struct {
        const char *path, *body;
        size_t limit;
    } cases[] = {
        {"/v1/triangle/solve", "{\"board\":\"" TRIANGLE_3 "\"}", SMALL_BODY_LIMIT},
        {"/v1/triangle/batch", "{\"boards\":[]}", LARGE_BODY_LIMIT},
        {"/v1/cards/judge", "0", LARGE_BODY_LIMIT},
    };
    /* With no Expect, the client is still sending when it is refused. */
    static const char *const framing_headers[] = {"Expect:", CHUNKED};
    start_server("--request-timeout-ms 60000");
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        const char *too_long = pad_with_spaces(cases[i].body, cases[i].limit + 1);
        const char *longest = format_string("%.*s", (int)cases[i].limit, too_long);
        for (size_t framing = 0; framing < ARRAY_LENGTH(framing_headers); framing++) {
            get_ok_body(send_request("POST", cases[i].path, framing_headers[framing], longest));
            assert_problem(send_request("POST", cases[i].path, framing_headers[framing], too_long),
                           413, format_string("limit of %zu bytes", cases[i].limit));
        }
    }
}

static void refuses_a_long_body_before_it_is_sent(void **state)
{
    start_small_server("");
    const int socket = open_socket(
        "POST /v1/cards/batch HTTP/1.1\r\nHost: test\r\nContent-Length: 5000000000\r\n\r\n");
    assert_problem(read_response(socket), 413, "larger than");
    assert_closed(socket);
}

static void cuts_off_a_chunked_body_that_never_ends(void **state)
{
    enum { CHUNK = 64 << 10, MAX_CHUNK_COUNT = 16 * LARGE_BODY_LIMIT / CHUNK };
    start_small_server("--request-timeout-ms 60000");
    const char *chunk = format_string("%x\r\n%s\r\n", CHUNK, pad_with_spaces("", CHUNK));
    const int socket =
        open_socket("POST /v1/cards/solve HTTP/1.1\r\nHost: test\r\n" CHUNKED "\r\n\r\n");
    for (int sent = 0; sent < MAX_CHUNK_COUNT && !wait_for_readable(socket, 0); sent++)
        send_text(socket, chunk);
    assert_problem(read_response(socket), 413, "larger than");
}

static void limits_the_head(void **state)
{
    start_small_server("");
    get_ok_body(send_request("GET", "/healthz",
                             format_string("Cookie: a=%s", repeat_string("b", "", 8000)), nullptr));
    assert_problem(send_request("GET", "/healthz",
                                format_string("A: %s", repeat_string("b", "", 8200)), nullptr),
                   431, "8192 bytes");
    assert_problem(send_get(format_string("/healthz?%s", repeat_string("a", "", 8200))), 431,
                   "8192 bytes");
}

static http_response send_batch(size_t count)
{
    return call_endpoint("triangle", "batch", "{'moves':false,'timeout_ms':60000,'boards':[%s]}",
                         repeat_string("'" TRIANGLE_3 "'", ",", count));
}

static http_response send_judge_file(size_t count)
{
    return send_post("/v1/triangle/judge?timeout_ms=60000",
                     format_string("%zu\n%s", count, repeat_string(TRIANGLE_3, "\n", count)));
}

static void limits_the_number_of_boards(void **state)
{
    start_small_server("");
    const char *solved = "{\"status\":\"solved\",\"steps\":3,\"answer\":\"3\"}";
    assert_same_text(
        get_ok_body(send_batch(BOARD_COUNT_LIMIT)),
        format_string("{\"results\":[%s]}\n", repeat_string(solved, ",", BOARD_COUNT_LIMIT)));
    assert_same_text(get_ok_body(send_judge_file(BOARD_COUNT_LIMIT)),
                     repeat_string("3\n", "", BOARD_COUNT_LIMIT));
    assert_problem(send_batch(BOARD_COUNT_LIMIT + 1), 422,
                   format_string("the limit is %zu", BOARD_COUNT_LIMIT));
    assert_problem(send_judge_file(BOARD_COUNT_LIMIT + 1), 422,
                   format_string("the limit is %zu", BOARD_COUNT_LIMIT));
}

static void limits_the_moves_to_verify(void **state)
{
    const char *move_and_inverse = "{'from':[1,0],'to':[0,0]},{'from':[0,0],'to':[1,0]}";
    const char *start = format_string("{'board':'" TRIANGLE_GOAL "','moves':[%s",
                                      repeat_string(move_and_inverse, ",", FEWEST_MAX_MOVES / 2));
    start_small_server("");
    assert_json(
        get_member(get_ok_json(call_endpoint("triangle", "verify", "%s]}", start)), "solved"),
        "true");
    assert_problem(call_endpoint("triangle", "verify", "%s,{}]}", start), 422,
                   format_string("the limit is %d", FEWEST_MAX_MOVES));
}

static void limits_count_and_timeout(void **state)
{
    static const struct {
        const char *field, *other_fields;
        int maximum;
    } cases[] = {{"count", ",'timeout_ms':60000", GENERATE_COUNT_LIMIT},
                 {"timeout_ms", "", DEFAULT_MAX_TIMEOUT_MS}};
    start_small_server("");
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        const char *start =
            format_string("{'steps':1%s,'%s':", cases[i].other_fields, cases[i].field);
        const char *range = format_string("from 1 to %d", cases[i].maximum);
        get_ok_body(call_endpoint("triangle", "generate", "%s%d}", start, cases[i].maximum));
        assert_problem(call_endpoint("triangle", "generate", "%s%d}", start, cases[i].maximum + 1),
                       422, range);
        assert_problem(call_endpoint("triangle", "generate", "%s0}", start), 422, range);
    }
}

static void limits_nesting(void **state)
{
    start_small_server("");
    const char *deep =
        format_string("%s%s", repeat_string("[", "", 1'000'000), repeat_string("]", "", 1'000'000));
    assert_problem(call_endpoint("triangle", "batch", "{'boards':%s}", deep), 400, "JSON");
}

static void takes_the_timeout_limit_from_an_option(void **state)
{
    start_small_server("--max-timeout-ms 120000");
    get_ok_body(send_get("/v1/triangle/solve?timeout_ms=120000&board=" TRIANGLE_3));
    assert_problem(send_get("/v1/triangle/solve?timeout_ms=120001&board=" TRIANGLE_3), 422,
                   "from 1 to 120000");
    stop_server();
    /* The default timeout_ms must not exceed the limit either. */
    start_server("--max-timeout-ms 50");
    assert_problem(call_endpoint("cards", "generate", "{'ranks':13,'steps':125,'count':1000}"), 503,
                   "timeout_ms=50 ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(limits_the_body_however_it_is_sent),
        TEST(refuses_a_long_body_before_it_is_sent),
        TEST(cuts_off_a_chunked_body_that_never_ends),
        TEST(limits_the_head),
        TEST(limits_the_number_of_boards),
        TEST(limits_the_moves_to_verify),
        TEST(limits_count_and_timeout),
        TEST(limits_nesting),
        TEST(takes_the_timeout_limit_from_an_option),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
