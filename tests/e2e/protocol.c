/* HTTP itself: routes, methods and framing, above all where libmicrohttpd alone goes wrong. */
#include "tests/e2e/support/e2e.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#define SOLVE "/v1/triangle/solve"
#define POST_SOLVE "POST " SOLVE " HTTP/1.1\r\nHost: test\r\n"
#define BODY "{\"board\":\"" TRIANGLE_3 "\"}"

static void assert_solved(http_response response)
{
    assert_int_equal(get_integer(get_ok_json(response), "steps"), 3);
}

static void returns_404_for_other_paths(void **state)
{
    static const char *const paths[] = {
        "/v1/chess/solve", "/v1/triangle",         "/v1/triangle/solve/", "/v1/triangles/solve",
        "/V1/cards/solve", "/../openapi.json",     "/healthz%00",         "/healthz%00/x",
        "/%22%0d%0a%ff",   "/v1/cards/solve%00?a", "/v1/triangle/plan",
    };
    start_small_server("");
    for (size_t i = 0; i < ARRAY_LENGTH(paths); i++)
        assert_problem(send_get(paths[i]), 404, "there is nothing at");
}

static void names_the_methods_that_a_path_allows(void **state)
{
    static const char *const cases[][3] = {
        {"GET", "/v1/cards/batch", "POST, OPTIONS"},  {"PUT", SOLVE, "GET, HEAD, POST, OPTIONS"},
        {"POST", "/healthz", "GET, HEAD, OPTIONS"},   {"DELETE", "/", "GET, HEAD, OPTIONS"},
        {"PATCH", "/v1/cards/hint", "POST, OPTIONS"},
    };
    start_small_server("");
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        const http_response response = send_request(cases[i][0], cases[i][1], "", nullptr);
        assert_problem(response, 405, cases[i][0]);
        assert_string_equal(get_header(response, "Allow"), cases[i][2]);
        const http_response options = send_request("OPTIONS", cases[i][1], "", nullptr);
        assert_int_equal(options.status, 204);
        assert_string_equal(get_header(options, "Allow"), cases[i][2]);
    }
}

static void serves_its_own_page_and_description(void **state)
{
    start_small_server("");
    const http_response page = send_get("/");
    assert_int_equal(page.status, 200);
    assert_contains(get_header(page, "Content-Type"), "text/html");
    assert_contains(get_header(page, "Content-Security-Policy"), "default-src 'none'");
    assert_string_equal(get_header(page, "X-Content-Type-Options"), "nosniff");
    assert_true(cJSON_IsObject(parse_json(get_ok_body(send_get("/openapi.json")))));
}

static void reads_json_whatever_the_content_type(void **state)
{
    start_small_server("");
    assert_solved(
        send_request("POST", SOLVE, "Content-Type: application/json; charset=utf-8", BODY));
    assert_solved(send_request("POST", SOLVE, "Content-Type: multipart/form-data", BODY));
    assert_solved(send_request("POST", SOLVE, "Content-Type:", "\xef\xbb\xbf" BODY "\r\n"));
}

static void keeps_the_connection_through_replies_of_every_kind(void **state)
{
    start_small_server("");
    assert_solved(send_post(SOLVE, BODY));
    assert_int_equal(send_post(SOLVE, "{").status, 400);
    assert_int_equal(send_post("/absent", BODY).status, 404);
    assert_int_equal(send_post("/healthz", BODY).status, 405);
    assert_int_equal(send_post(SOLVE, "{}").status, 422);
    assert_solved(send_post(SOLVE, format_string("%20000s", BODY))); /* too large to run inline */
    assert_solved(send_post(SOLVE, BODY));
    assert_int_equal(get_http_connection_count(), 1);
}

static void answers_head_as_get_without_the_body(void **state)
{
    static const char *const paths[] = {"/", "/healthz", "/absent", (SOLVE "?board=" TRIANGLE_3)};
    start_small_server("");
    for (size_t i = 0; i < ARRAY_LENGTH(paths); i++) {
        const http_response head = send_request("HEAD", paths[i], "", nullptr);
        const http_response get_response = send_get(paths[i]);
        assert_int_equal(head.status, get_response.status);
        assert_string_equal(get_header(head, "Content-Length"),
                            format_string("%zu", strlen(get_response.body)));
        assert_string_equal(get_header(head, "Content-Type"),
                            get_header(get_response, "Content-Type"));
    }
    assert_int_equal(get_http_connection_count(), 1);
}

static void reads_a_chunked_body(void **state)
{
    start_small_server("");
    const judge_file *file = &judge_files[TRIANGLES];
    assert_same_text(
        get_ok_body(send_request("POST", "/v1/triangle/judge?timeout_ms=60000",
                                 "Transfer-Encoding: chunked", read_judge_input(file))),
        read_judge_output(file));
    const int socket = open_socket(POST_SOLVE "Transfer-Encoding: Chunked\r\n\r\n");
    for (const char *byte = BODY; *byte; byte++)
        send_text(socket, format_string("1\r\n%c\r\n", *byte));
    send_text(socket, "0\r\n\r\n");
    assert_solved(read_response(socket));
}

static void sends_100_continue_only_if_the_body_will_fit(void **state)
{
    start_small_server("");
    const int socket = open_socket(format_string(
        POST_SOLVE "Expect: 100-continue\r\nContent-Length: %zu\r\n\r\n", strlen(BODY)));
    assert_int_equal(read_response(socket).status, 100);
    send_text(socket, BODY);
    assert_solved(read_response(socket));
    send_text(socket, POST_SOLVE "Expect: 100-continue\r\nContent-Length: 99999999\r\n\r\n");
    assert_problem(read_response(socket), 413, "larger than");
}

static void answers_pipelined_requests_in_order(void **state)
{
    start_small_server("");
    const int socket = open_socket(
        format_string("%s%s%s", format_post_request(SOLVE, format_string("%5000s", BODY)),
                      format_post_request(SOLVE, "{}"), format_post_request(SOLVE, BODY)));
    assert_solved(read_response(socket));
    assert_int_equal(read_response(socket).status, 422);
    assert_solved(read_response(socket));
}

static void closes_after_a_reply_if_asked(void **state)
{
    static const char *const requests[] = {
        "GET /healthz HTTP/1.0\r\n\r\n",
        "GET /healthz HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n",
    };
    start_small_server("");
    for (size_t i = 0; i < ARRAY_LENGTH(requests); i++) {
        const int socket = open_socket(requests[i]);
        get_ok_body(read_response(socket));
        assert_closed(socket);
    }
}

/* A proxy might find the end of such a body elsewhere, so nothing after it may be answered. */
static void refuses_a_body_of_uncertain_length(void **state)
{
    static const char *const headers[] = {
        "Content-Length: 0\r\nContent-Length: 37",
        "Content-Length: 37\r\nTransfer-Encoding: chunked",
        "Transfer-Encoding: gzip",
        "Transfer-Encoding: gzip, chunked",
        "Content-Length : 37",
    };
    start_small_server("");
    for (size_t i = 0; i < ARRAY_LENGTH(headers); i++) {
        const int socket = open_socket(format_string(
            POST_SOLVE "%s\r\n\r\nGET /healthz HTTP/1.1\r\nHost: test\r\n\r\n", headers[i]));
        const http_response response = read_response(socket);
        assert_int_equal(response.status, 400);
        assert_string_equal(get_header(response, "Connection"), "close");
    }
    /* From version 1.0, libmicrohttpd refuses this one itself, with no content type. */
    const http_response unknown =
        read_response(open_socket(POST_SOLVE "Transfer-Encoding: gzip\r\n\r\n"));
    assert_int_equal(unknown.status, 400);
    if (*get_header(unknown, "Content-Type"))
        assert_problem(unknown, 400, "chunked");
}

/* libmicrohttpd 0.9.75 appends a header's second line to its name, which could hide a length or
 * forge one. Later versions append it to the value. */
static void takes_no_length_from_a_folded_header(void **state)
{
    start_small_server("");
    const http_response hidden =
        read_response(open_socket(POST_SOLVE "Content-Length: 2\r\n 2\r\n\r\n{}"));
    assert_int_equal(hidden.status, 400);
    assert_string_equal(get_header(hidden, "Connection"), "close");
    const int socket = open_socket(
        format_string(POST_SOLVE "Content-: %zu\r\n Length\r\n\r\n" BODY, strlen(BODY)));
    assert_int_equal(read_response(socket).status, 400);
}

static void survives_requests_that_are_not_http(void **state)
{
    static const char *const requests[] = {
        "\x16\x03\x01 hello\r\n\r\n",
        "GET /healthz\r\n\r\n",
        "GET /healthz HTTP/9.9\r\n\r\n",
        POST_SOLVE "no colon\r\n\r\n",
        POST_SOLVE "Content-Length: -1\r\n\r\n",
        POST_SOLVE "Content-Length: 99999999999999999999999\r\n\r\n",
        POST_SOLVE "Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\nzz\r\n",
    };
    start_small_server("--access-log");
    for (size_t i = 0; i < ARRAY_LENGTH(requests); i++) {
        /* Some versions of libmicrohttpd close the connection without a reply. */
        const int socket = open_socket(requests[i]);
        if (recv(socket, &(char){0}, 1, MSG_PEEK) > 0)
            assert_in_range(read_response(socket).status, 400, 505);
    }
    assert_solved(send_post(SOLVE, BODY));
}

static void routes_an_absolute_form_target(void **state)
{
    start_small_server("");
    const int socket = open_socket("GET http://test:8080" SOLVE "?board=" TRIANGLE_3
                                   " HTTP/1.1\r\nHost: test\r\n\r\n"
                                   "GET HTTPS://test HTTP/1.1\r\nHost: test\r\n\r\n");
    assert_solved(read_response(socket));
    assert_contains(get_header(read_response(socket), "Content-Type"), "text/html");
}

static void requires_exactly_one_valid_host_header(void **state)
{
    static const char *const requests[] = {
        "GET /healthz HTTP/1.1\r\n\r\n",
        "GET /healthz HTTP/1.1\r\nHost: a\r\nhost: b\r\n\r\n",
        "GET /healthz HTTP/1.0\r\nHost: a\r\nHost: a\r\n\r\n",
        "GET /healthz HTTP/1.1\r\nHost: a b\r\n\r\n",
    };
    start_small_server("");
    for (size_t i = 0; i < ARRAY_LENGTH(requests); i++) {
        const http_response response = read_response(open_socket(requests[i]));
        assert_int_equal(response.status, 400);
        assert_contains(response.body, "Host");
    }
    get_ok_body(read_response(open_socket("GET /healthz HTTP/1.1\r\nHost: [::1]:80 \r\n\r\n")));
}

static void refuses_an_encoded_body(void **state)
{
    start_small_server("");
    const http_response response = send_request("POST", SOLVE, "Content-Encoding: gzip", BODY);
    assert_problem(response, 415, "gzip");
    assert_string_equal(get_header(response, "Cache-Control"), "no-store");
    assert_string_equal(get_header(response, "Accept-Encoding"), "identity");
    assert_solved(send_request("POST", SOLVE, "Content-Encoding: identity", BODY));
    assert_int_equal(get_metric("http_requests_total{route='" SOLVE "',status='415'}"), 1);
}

static void streams_a_large_reply_to_either_http_version(void **state)
{
    start_small_server("");
    const char *body = format_string("{'timeout_ms':60000,'boards':[%s]}",
                                     repeat_string("'" TRIANGLE_3 "'", ",", 2000));
    const char *request = format_post_request("/v1/triangle/batch", body);
    const http_response chunked = read_response(open_socket(request));
    assert_string_equal(get_header(chunked, "Transfer-Encoding"), "chunked");
    assert_int_equal(cJSON_GetArraySize(get_member(get_ok_json(chunked), "results")), 2000);

    const int socket = open_socket(replace_substring(request, "HTTP/1.1", "HTTP/1.0"));
    assert_int_equal(read_response_head(socket).status, 200);
    const size_t size = strlen(chunked.body) + 1;
    char *unframed = allocate_test_memory(size + 1);
    assert_int_equal(recv(socket, unframed, size, MSG_WAITALL), size - 1);
    assert_same_text(unframed, chunked.body);
}

static void reports_its_version_and_puzzles(void **state)
{
    start_small_server("");
    const cJSON *version = get_ok_json(send_get("/version"));
    assert_contains(get_program_output("--version", ""), get_string(version, "version"));
    assert_contains(print_json(get_member(version, "puzzles")), "\"ranks\"");
}

static bool has_ipv6_loopback(void)
{
    const int probe = socket(AF_INET6, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const struct sockaddr_in6 address = {AF_INET6, .sin6_addr = IN6ADDR_LOOPBACK_INIT};
    if (probe < 0)
        return false;
    const bool is_bound = bind(probe, (const struct sockaddr *)&address, sizeof address) == 0;
    close(probe);
    return is_bound;
}

static void serves_both_address_families_on_the_ipv6_wildcard(void **state)
{
    start_small_server("--host :: --access-log");
    get_ok_body(send_get("/healthz"));
    get_program_output(format_string("health --host :: --port %d", get_server_port()), "");
    if (has_ipv6_loopback())
        get_program_output(format_string("health --host ::1 --port %d", get_server_port()), "");
    assert_contains(print_json(stop_server()), "\"client\":\"127.0.0.1\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(returns_404_for_other_paths),
        TEST(names_the_methods_that_a_path_allows),
        TEST(serves_its_own_page_and_description),
        TEST(reads_json_whatever_the_content_type),
        TEST(keeps_the_connection_through_replies_of_every_kind),
        TEST(answers_head_as_get_without_the_body),
        TEST(reads_a_chunked_body),
        TEST(sends_100_continue_only_if_the_body_will_fit),
        TEST(answers_pipelined_requests_in_order),
        TEST(closes_after_a_reply_if_asked),
        TEST(refuses_a_body_of_uncertain_length),
        TEST(takes_no_length_from_a_folded_header),
        TEST(survives_requests_that_are_not_http),
        TEST(routes_an_absolute_form_target),
        TEST(requires_exactly_one_valid_host_header),
        TEST(refuses_an_encoded_body),
        TEST(streams_a_large_reply_to_either_http_version),
        TEST(reports_its_version_and_puzzles),
        TEST(serves_both_address_families_on_the_ipv6_wildcard),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
