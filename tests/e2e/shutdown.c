/* Stopping the server without losing a request. */
#include "tests/e2e/support/e2e.h"

#include <signal.h>

static bool is_listener_closed(void)
{
    const int socket = try_connect_socket();
    if (socket >= 0)
        close_socket(socket);
    return socket < 0;
}

static void begin_shutdown(void)
{
    signal_server(SIGTERM);
    wait_until(is_listener_closed());
}

static void stops_on_either_signal_while_building_tables(void **state)
{
    static const struct {
        int number;
        const char *name;
    } signals[] = {{SIGTERM, "SIGTERM"}, {SIGINT, "SIGINT"}};
    for (size_t i = 0; i < ARRAY_LENGTH(signals); i++) {
        start_server("");
        signal_server(signals[i].number);
        const char *log = print_json(wait_for_server_exit());
        assert_contains(log, signals[i].name);
        assert_contains(log, "\"event\":\"stopped\"");
    }
}

static void does_not_wait_for_idle_connections(void **state)
{
    start_small_server("--grace-ms 3600000");
    const int unused = open_socket("");
    const int used = open_socket("GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n");
    get_ok_body(read_response(used));
    signal_server(SIGTERM);
    require(wait_for_readable(used, 30000), "left to the idle timeout of 75 s");
    assert_closed(used);
    assert_closed(unused);
    wait_for_server_exit();
}

static void finishes_requests_that_have_begun_to_arrive(void **state)
{
    start_server("--grace-ms 60000 --request-timeout-ms 60000");
    const char *request = format_full_deck_request();
    const int prefix_length = (int)strlen(request) - 10;
    const int solve = open_socket(format_string("%.*s", prefix_length, request));
    const int ready = open_socket("GET /readyz HTTP/1.1\r\nHost: test\r\n");
    const int partial_line = open_socket("GET /hea");
    begin_shutdown();
    sleep_ms(400); /* until idle connections have been dropped */

    send_text(ready, "\r\n");
    assert_problem(read_response(ready), 503, "shutting down");
    send_text(partial_line, "lthz HTTP/1.1\r\nHost: test\r\n\r\n");
    get_ok_body(read_response(partial_line));
    send_text(solve, request + prefix_length);
    const http_response response = read_response(solve);
    assert_int_equal(get_integer(get_ok_json(response), "steps"), FULL_DECK_DEAL_STEPS);
    assert_string_equal(get_header(response, "Connection"), "close");
    wait_for_server_exit();
}

static void finishes_searches_within_the_grace_period(void **state)
{
    int sockets[3];
    start_server("--threads 1 --memory-mib 64 --grace-ms 60000");
    for (size_t i = 0; i < ARRAY_LENGTH(sockets); i++)
        sockets[i] = open_socket(format_endless_request(1000));
    const int deal = open_socket(format_full_deck_request());
    begin_shutdown();
    assert_int_equal(get_integer(get_ok_json(read_response(deal)), "steps"), FULL_DECK_DEAL_STEPS);
    for (size_t i = 0; i < ARRAY_LENGTH(sockets); i++)
        assert_problem(read_response(sockets[i]), 503, "timeout_ms=1000");
    wait_for_server_exit();
}

static void assert_cancelled_by_shutdown(const char *options, bool sends_second_signal)
{
    start_server(format_string("--threads 1 --memory-mib 32 %s", options));
    const int sockets[] = {open_socket(format_endless_request(MAX_TIMEOUT_MS)),
                           open_socket(format_long_batch_request(MAX_TIMEOUT_MS)),
                           open_socket(format_long_search_request())};
    wait_until(get_metric("queue_depth") == 2 && get_metric("busy_workers") == 1);
    begin_shutdown();
    if (sends_second_signal)
        signal_server(SIGINT);
    for (size_t i = 0; i < ARRAY_LENGTH(sockets); i++) {
        require(wait_for_readable(sockets[i], MAX_TIMEOUT_MS / 2), "the search was not cancelled");
        assert_string_equal(
            get_string(assert_problem(read_response(sockets[i]), 503, "shutting down"), "reason"),
            "shutdown");
    }
    wait_for_server_exit();
}

static void answers_503_when_the_grace_period_ends(void **state)
{
    assert_cancelled_by_shutdown("--grace-ms 50", false);
}

static void ends_the_grace_period_on_a_second_signal(void **state)
{
    assert_cancelled_by_shutdown("--grace-ms 3600000", true);
}

static void assert_stalled_client_is_closed(const char *options, bool sends_second_signal)
{
    start_small_server(format_string("--request-timeout-ms 3600000 %s", options));
    const int stalled = open_socket("GET /healthz HTTP/1.1\r\n");
    begin_shutdown();
    if (sends_second_signal)
        signal_server(SIGTERM);
    require(wait_for_readable(stalled, 30000), "the server waited for the stalled client");
    wait_for_server_exit();
}

static void closes_a_stalled_client_after_the_grace_period(void **state)
{
    assert_stalled_client_is_closed("--grace-ms 0", false);
}

static void closes_a_stalled_client_after_a_second_signal(void **state)
{
    assert_stalled_client_is_closed("--grace-ms 3600000", true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(stops_on_either_signal_while_building_tables),
        TEST(does_not_wait_for_idle_connections),
        TEST(finishes_requests_that_have_begun_to_arrive),
        TEST(finishes_searches_within_the_grace_period),
        TEST(answers_503_when_the_grace_period_ends),
        TEST(ends_the_grace_period_on_a_second_signal),
        TEST(closes_a_stalled_client_after_the_grace_period),
        TEST(closes_a_stalled_client_after_a_second_signal),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
