/* Cross-origin resource sharing. */
#include "tests/e2e/support/e2e.h"

#define ALLOW_ORIGIN "Access-Control-Allow-Origin"
#define APP_ORIGIN "https://app.example.org"

static http_response send_preflight(const char *origin)
{
    return send_request("OPTIONS", "/v1/cards/hint",
                        format_string("Origin: %s\nAccess-Control-Request-Method: POST\n"
                                      "Access-Control-Request-Headers: content-type",
                                      origin),
                        nullptr);
}

static http_response send_cross_origin_get(const char *origin)
{
    return send_request("GET", "/v1/triangle/solve?board=" TRIANGLE_3,
                        format_string("Origin: %s", origin), nullptr);
}

static void is_off_by_default(void **state)
{
    start_small_server("");
    assert_null(strcasestr(send_cross_origin_get(APP_ORIGIN).head, "Access-Control"));
    const http_response response = send_preflight(APP_ORIGIN);
    assert_int_equal(response.status, 204);
    assert_null(strcasestr(response.head, "Access-Control"));
}

static void allows_exactly_the_listed_origins(void **state)
{
    static const char *const listed[] = {APP_ORIGIN, "http://localhost:3000",
                                         "https://b.example.org", "http://c.example.org"};
    static const char *const others[] = {"http://app.example.org",
                                         (APP_ORIGIN ":8443"),
                                         (APP_ORIGIN ".example.net"),
                                         "https://app.example",
                                         "null",
                                         "*"};
    start_small_server("--cors-origin " APP_ORIGIN ",http://localhost:3000 "
                       "--cors-origin https://B.example.org:443/,http://c.example.org:80");
    for (size_t i = 0; i < ARRAY_LENGTH(listed); i++) {
        assert_string_equal(get_header(send_cross_origin_get(listed[i]), ALLOW_ORIGIN), listed[i]);
        assert_string_equal(get_header(send_preflight(listed[i]), ALLOW_ORIGIN), listed[i]);
    }
    for (size_t i = 0; i < ARRAY_LENGTH(others); i++) {
        assert_null(strcasestr(send_cross_origin_get(others[i]).head, "Access-Control"));
        assert_null(strcasestr(send_preflight(others[i]).head, "Access-Control"));
    }
}

static void keeps_caches_from_mixing_origins(void **state)
{
    start_small_server("--cors-origin " APP_ORIGIN);
    assert_string_equal(get_header(send_cross_origin_get(APP_ORIGIN), "Vary"), "Origin");
    assert_string_equal(get_header(send_cross_origin_get("null"), "Vary"), "Origin");
    assert_string_equal(get_header(send_get("/healthz"), "Vary"), "Origin");
}

static void answers_a_preflight(void **state)
{
    start_small_server("--cors-origin *");
    const http_response response = send_preflight(APP_ORIGIN);
    assert_int_equal(response.status, 204);
    assert_string_equal(get_header(response, ALLOW_ORIGIN), "*");
    assert_contains(get_header(response, "Access-Control-Allow-Methods"), "POST");
    assert_contains(get_header(response, "Access-Control-Allow-Headers"), "Content-Type");
    assert_string_not_equal(get_header(response, "Access-Control-Max-Age"), "");
}

static void assert_page_can_read(http_response response, int status, const char *origin)
{
    assert_int_equal(response.status, status);
    assert_string_equal(get_header(response, ALLOW_ORIGIN), origin);
    assert_contains(get_header(response, "Access-Control-Expose-Headers"), "Retry-After");
}

static void lets_a_page_read_errors(void **state)
{
    const struct {
        const char *path, *body;
        int status;
    } cases[] = {
        {"/v1/cards/solve", "{", 400},
        {"/absent", "{}", 404},
        {"/healthz", "{}", 405},
        {"/v1/cards/solve", repeat_string(" ", "", 70000), 413},
        {"/v1/cards/solve", "{}", 422},
        {"/v1/cards/generate", "{\"ranks\":13,\"steps\":125,\"count\":1000,\"timeout_ms\":1}", 503},
    };
    start_small_server("--cors-origin " APP_ORIGIN);
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_page_can_read(
            send_request("POST", cases[i].path, "Origin: " APP_ORIGIN, cases[i].body),
            cases[i].status, APP_ORIGIN);
}

static void lets_a_page_read_a_408(void **state)
{
    start_small_server("--request-timeout-ms 500 --cors-origin " APP_ORIGIN);
    const int socket =
        open_socket("POST /v1/cards/batch HTTP/1.1\r\nHost: test\r\nOrigin: " APP_ORIGIN
                    "\r\nContent-Length: 100\r\n\r\n{");
    assert_page_can_read(read_response(socket), 408, APP_ORIGIN);
}

/* A refused connection's Origin is never read, so only * can be answered. */
static void lets_any_page_read_a_connection_refusal(void **state)
{
    start_small_server("--max-connections 1 --cors-origin *");
    get_ok_body(send_get("/healthz"));
    assert_page_can_read(read_response(open_socket("")), 503, "*");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(is_off_by_default),
        TEST(allows_exactly_the_listed_origins),
        TEST(keeps_caches_from_mixing_origins),
        TEST(answers_a_preflight),
        TEST(lets_a_page_read_errors),
        TEST(lets_a_page_read_a_408),
        TEST(lets_any_page_read_a_connection_refusal),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
