/* Many connections at once, and clients that are slow or disconnect. */
#include "tests/e2e/support/e2e.h"

#include <dirent.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>

#define HEALTH_REQUEST "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n"
#define ASSET_REQUEST "GET /icon.svg HTTP/1.1\r\nHost: test\r\n\r\n"
#define PARTIAL_UPLOAD                                                                             \
    "POST /v1/cards/batch HTTP/1.1\r\nHost: test\r\nContent-Length: 9000\r\n\r\n{"

static void suspend_server(void)
{
    int status = 0;
    signal_server(SIGSTOP);
    waitpid(get_server_process()->id, &status, WUNTRACED);
    assert_true(WIFSTOPPED(status));
}

/* libmicrohttpd's own loop stalls when exactly 128 sockets are ready together. Suspending the
 * server while they are written to makes sure that they are. */
static void answers_any_number_of_requests_that_arrive_together(void **state)
{
    static const size_t counts[] = {127, 128, 129, 256};
    int sockets[256];
    start_small_server("--threads 1");
    const char *solve = format_post_request("/v1/triangle/solve", "{'board':'" TRIANGLE_3 "'}");
    for (size_t i = 0; i < ARRAY_LENGTH(sockets); i++) {
        sockets[i] = open_socket(HEALTH_REQUEST);
        get_ok_body(read_response(sockets[i]));
    }
    for (size_t round = 0; round < ARRAY_LENGTH(counts); round++) {
        suspend_server();
        for (size_t i = 0; i < counts[round]; i++)
            send_text(sockets[i], solve);
        signal_server(SIGCONT);
        for (size_t i = 0; i < counts[round]; i++) {
            require(wait_for_readable(sockets[i], 30000),
                    "the server stalled"); /* idle timeout: 75 s */
            assert_int_equal(get_integer(get_ok_json(read_response(sockets[i])), "steps"), 3);
        }
    }
}

static void gives_each_client_its_own_answers(void **state)
{
    const test_vectors vectors = load_judge_vectors(&judge_files[DEALS]);
    int sockets[64];
    start_small_server("--threads 4");
    for (size_t i = 0; i < ARRAY_LENGTH(sockets); i++)
        sockets[i] = open_socket("");
    for (size_t first = 0; first < 3 * ARRAY_LENGTH(sockets); first += ARRAY_LENGTH(sockets)) {
        for (size_t i = 0; i < ARRAY_LENGTH(sockets); i++)
            send_text(sockets[i],
                      format_post_request("/v1/cards/solve",
                                          format_string("{'board':'%s','timeout_ms':60000}",
                                                        vectors.boards[first + i])));
        for (size_t i = 0; i < ARRAY_LENGTH(sockets); i++)
            assert_string_equal(get_string(get_ok_json(read_response(sockets[i])), "answer"),
                                vectors.answers[first + i]);
    }
}

static void refuses_connections_past_the_limit_until_one_closes(void **state)
{
    start_small_server("--max-connections 2");
    get_ok_body(send_get("/healthz"));
    const int second = open_socket(ASSET_REQUEST);
    get_ok_body(read_response(second));
    const int third = open_socket(ASSET_REQUEST);
    assert_problem(read_response(third), 503, "limit of 2 connections");
    assert_closed(third);
    const int head_request = open_socket("HEAD / HTTP/1.1\r\nHost: test\r\n\r\n");
    assert_int_equal(read_response_head(head_request).status, 503);
    assert_closed(head_request);
    assert_int_equal(get_metric("connections_refused_total"), 2);
    close_socket(second);
    wait_until(get_metric("connections") == 1);
    get_ok_body(read_response(open_socket(ASSET_REQUEST)));
}

static void assert_probes_pass(void)
{
    static const char *const paths[] = {"/healthz", "/readyz?verbose", "/metrics"};
    for (size_t i = 0; i < ARRAY_LENGTH(paths); i++) {
        const int socket = open_socket(
            format_string("GET %s HTTP/1.1\r\nHost: test\r\n\r\n" ASSET_REQUEST, paths[i]));
        get_ok_body(read_response(socket));
        assert_closed(socket); /* a probe's connection serves nothing else */
    }
}

static void answers_probes_at_the_connection_limit(void **state)
{
    start_server("--memory-mib 16 --max-connections 1");
    wait_until(get_metric("ready"));
    for (int i = 0; i < 200; i++)
        open_socket("");
    assert_probes_pass();
}

static void answers_probes_at_the_memory_limit(void **state)
{
    start_server("--memory-mib 16");
    wait_until(get_metric("ready"));
    http_response response = {.status = 200};
    while (response.status == 200)
        response = read_response(open_socket(ASSET_REQUEST));
    assert_problem(response, 503, "memory");
    assert_probes_pass();
}

/* Before the head is complete the method might be HEAD, so the response has no body. */
static void assert_timed_out(int socket, const char *partial_request)
{
    const http_response response = read_response(socket);
    assert_int_equal(response.status, 408);
    assert_contains(get_header(response, "Date"), " GMT");
    assert_string_equal(get_header(response, "Cache-Control"), "no-store");
    if (strstr(partial_request, "\r\n\r\n"))
        assert_problem(response, 408, "within 300 ms");
    else
        assert_string_equal(response.body, "");
    assert_closed(socket);
}

static const char *const partial_requests[] = {"GET /hea",
                                               "GET /healthz HTTP/1.1\r\nA: ", PARTIAL_UPLOAD};

static void times_out_a_client_that_stops_sending(void **state)
{
    int sockets[ARRAY_LENGTH(partial_requests)];
    start_small_server("--request-timeout-ms 300");
    for (size_t i = 0; i < ARRAY_LENGTH(partial_requests); i++)
        sockets[i] = open_socket(partial_requests[i]);
    for (size_t i = 0; i < ARRAY_LENGTH(partial_requests); i++)
        assert_timed_out(sockets[i], partial_requests[i]);
}

static void times_out_a_client_that_sends_slowly(void **state)
{
    start_small_server("--request-timeout-ms 300");
    for (size_t i = 0; i < ARRAY_LENGTH(partial_requests); i++) {
        const int socket = open_socket(HEALTH_REQUEST);
        get_ok_body(read_response(socket));
        send_text(socket, partial_requests[i]);
        for (int byte_count = 0; !wait_for_readable(socket, 30); byte_count++) {
            require(byte_count < 1000, "still reading <%s>", partial_requests[i]);
            send_text(socket, "a");
        }
        assert_timed_out(socket, partial_requests[i]);
    }
}

static void keeps_clients_that_are_idle_or_waiting_for_a_search(void **state)
{
    start_server("--request-timeout-ms 300");
    const int unused = open_socket("");
    const int used = open_socket(HEALTH_REQUEST);
    get_ok_body(read_response(used));
    assert_problem(read_response(open_socket(format_endless_request(900))), 503, "timeout_ms=900");
    send_text(unused, HEALTH_REQUEST);
    send_text(used, HEALTH_REQUEST);
    get_ok_body(read_response(unused));
    get_ok_body(read_response(used));
}

static void drops_a_client_that_does_not_read_its_reply(void **state)
{
    start_server(SANITIZED ? "--request-timeout-ms 1500" : "--request-timeout-ms 300");
    /* The reply is more than the kernel's buffers will take. */
    const char *batch = format_string("{'timeout_ms':60000,'boards':[%s]}",
                                      repeat_string("'" TRIANGLE_3 "'", ",", 100000));
    const int socket = open_socket(format_post_request("/v1/triangle/batch", batch));
    wait_until(wait_for_readable(socket, 0));
    assert_int_equal(get_metric("http_requests_total{route='/v1/triangle/batch',status='200'}"), 1);
    wait_until(get_metric("connections") == 1);
}

static void answers_and_closes_when_a_client_has_no_more_to_send(void **state)
{
    start_small_server("--request-timeout-ms 1000");
    suspend_server();
    const int socket = open_socket(HEALTH_REQUEST HEALTH_REQUEST);
    shutdown(socket, SHUT_WR);
    signal_server(SIGCONT);
    get_ok_body(read_response(socket));
    get_ok_body(read_response(socket));
    require(wait_for_readable(socket, 30000), "left to the idle timeout of 75 s");
    assert_closed(socket);
}

static int count_server_descriptors(void)
{
    DIR *directory = opendir(format_string("/proc/%d/fd", get_server_process()->id));
    require(directory, "cannot list the server's descriptors");
    int count = 0;
    while (readdir(directory))
        count++;
    closedir(directory);
    return count;
}

static void frees_the_resources_of_clients_that_disconnect(void **state)
{
    const char *const requests[] = {
        "",
        partial_requests[0],
        partial_requests[1],
        format_string("%s%5000s", PARTIAL_UPLOAD, ""),
        HEALTH_REQUEST,
        "POST / HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: gzip\r\n\r\n",
        format_post_request("/v1/cards/batch",
                            format_string("{'boards':[%s]}", repeat_string("1", ",", 3000))),
    };
    start_small_server("--request-timeout-ms 4000");
    wait_until(get_metric("ready"));
    const int64_t memory = get_metric("memory_used_bytes");
    const int descriptors = count_server_descriptors();
    for (size_t i = 0; i < 40 * ARRAY_LENGTH(requests); i++)
        close_socket(open_socket(requests[i % ARRAY_LENGTH(requests)]));
    /* Connections are accepted in order, so all the others have been once this is answered. */
    const int last = open_socket(HEALTH_REQUEST);
    get_ok_body(read_response(last));
    close_socket(last);
    wait_until(get_metric("connections") == 1 && count_server_descriptors() == descriptors);
    assert_null(strstr(send_get("/metrics").body, "status=\"408\""));
    wait_until(get_metric("memory_used_bytes") <= memory + (32 << 10));
}

static void sends_no_body_when_a_head_request_times_out(void **state)
{
    start_small_server("--request-timeout-ms 300");
    const int socket = open_socket(
        "HEAD / HTTP/1.1\r\nHost: test\r\nX-Request-Id: r1\r\nContent-Length: 9\r\n\r\n");
    const http_response response = read_response_head(socket);
    assert_int_equal(response.status, 408);
    assert_string_equal(get_header(response, "X-Request-Id"), "r1");
    assert_closed(socket);
}

static void ignores_an_empty_line_after_a_request(void **state)
{
    static const char chunked_request[] = "POST /v1/cards/judge HTTP/1.1\r\nHost: test\r\n"
                                          "Transfer-Encoding: chunked\r\n\r\n1\r\n0\r\n0\r\n\r\n";
    static const char *const requests[] = {
        HEALTH_REQUEST,
        "POST /v1/cards/judge HTTP/1.1\r\nHost: test\r\nContent-Length: 1\r\n\r\n0",
        chunked_request,
    };
    start_small_server("--request-timeout-ms 200");
    const int socket = open_socket("");
    for (size_t i = 0; i < ARRAY_LENGTH(requests); i++) {
        send_text(socket, requests[i]);
        get_ok_body(read_response(socket));
        sleep_ms(50);
        send_text(socket, "\r\n");
        assert_false(wait_for_readable(socket, 500));
    }
}

/* It reads for longer than a reply may stall, which is six times the request timeout. */
static void keeps_a_slow_reader_that_makes_progress(void **state)
{
    constexpr int timeout_ms = SANITIZED ? 1500 : 600;
    static char bytes[64 << 10];
    start_server(format_string("--memory-mib 128 --request-timeout-ms %d", timeout_ms));
    const char *batch = format_string("{'timeout_ms':60000,'boards':[%s]}",
                                      repeat_string("'" TRIANGLE_3 "'", ",", 100000));
    const int socket = open_socket(format_post_request("/v1/triangle/batch", batch));
    assert_int_equal(read_response_head(socket).status, 200);
    for (int i = 0; i < 75; i++) {
        assert_int_equal(recv(socket, bytes, sizeof bytes, MSG_WAITALL), sizeof bytes);
        sleep_ms(timeout_ms / 10);
    }
    assert_int_equal(get_metric("connections"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(answers_any_number_of_requests_that_arrive_together),
        TEST(gives_each_client_its_own_answers),
        TEST(refuses_connections_past_the_limit_until_one_closes),
        TEST(answers_probes_at_the_connection_limit),
        TEST(answers_probes_at_the_memory_limit),
        TEST(times_out_a_client_that_stops_sending),
        TEST(times_out_a_client_that_sends_slowly),
        TEST(keeps_clients_that_are_idle_or_waiting_for_a_search),
        TEST(drops_a_client_that_does_not_read_its_reply),
        TEST(answers_and_closes_when_a_client_has_no_more_to_send),
        TEST(frees_the_resources_of_clients_that_disconnect),
        TEST(sends_no_body_when_a_head_request_times_out),
        TEST(ignores_an_empty_line_after_a_request),
        TEST(keeps_a_slow_reader_that_makes_progress),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
