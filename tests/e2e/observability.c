/* The metrics and the log. Every test also checks, as its server stops, that the log is JSON. */
#include "tests/e2e/support/e2e.h"

static void counts_requests_by_route_and_status(void **state)
{
    start_small_server("");
    for (int i = 0; i < 3; i++)
        get_ok_body(send_get("/v1/triangle/solve?board=" TRIANGLE_3));
    send_post("/v1/triangle/solve", "{}");
    send_post("/v1/cards/hint", "{");
    send_get("/private-path");
    send_get("/another");
    assert_int_equal(get_metric("http_requests_total{route='/v1/triangle/solve',status='200'}"), 3);
    assert_int_equal(get_metric("http_requests_total{route='/v1/triangle/solve',status='422'}"), 1);
    assert_int_equal(get_metric("http_requests_total{route='/v1/cards/hint',status='400'}"), 1);
    assert_int_equal(get_metric("http_requests_total{route='other',status='404'}"), 2);
    const http_response response = send_get("/metrics");
    assert_contains(get_header(response, "Content-Type"), "text/plain; version=0.0.4");
    assert_null(strstr(response.body, "private-path"));
}

static void sorts_latencies_into_cumulative_buckets(void **state)
{
#define LATENCY(part, labels)                                                                      \
    get_metric("http_request_duration_seconds_" part "{route='/v1/cards/generate'" labels "}")
    start_server("");
    read_response(open_socket(format_endless_request(120)));
    assert_int_equal(LATENCY("bucket", ",le='0.1'"), 0);
    assert_int_equal(LATENCY("bucket", ",le='60'"), 1);
    assert_int_equal(LATENCY("bucket", ",le='+Inf'"), 1);
    assert_int_equal(LATENCY("count", ""), 1);
}

static void counts_results_by_puzzle_and_status(void **state)
{
    start_small_server("");
    assert_int_equal(get_metric("states_searched_total"), 0);
    get_ok_body(call_endpoint("triangle", "batch",
                              "{'boards':['" TRIANGLE_3 "','" TRIANGLE_GOAL "','" TRIANGLE_48
                              "','bad']}"));
    get_ok_body(call_endpoint("cards", "solve", "{'board':'" DEAL_UNSOLVABLE "'}"));
    get_ok_body(call_endpoint("cards", "solve", "{'board':'" DEAL_33 "'}"));
    get_ok_body(call_endpoint("montana", "solve", "{'board':'%s','timeout_ms':60000}",
                              get_full_deck_deal()));
    send_post("/v1/cards/solve", "{}");
    assert_int_equal(get_metric("results_total{puzzle='triangle',status='solved'}"), 2);
    assert_int_equal(get_metric("results_total{puzzle='triangle',status='too_difficult'}"), 1);
    assert_int_equal(get_metric("results_total{puzzle='triangle',status='undecided'}"), 0);
    assert_int_equal(get_metric("results_total{puzzle='cards',status='unsolvable'}"), 1);
    assert_int_equal(get_metric("results_total{puzzle='montana',status='solvable'}"), 1);
    assert_int_equal(get_metric("results_total{puzzle='cards',status='undecided'}"), 0);
    assert_int_not_equal(get_metric("states_searched_total"), 0);
}

static const cJSON *collect_logged_requests(void)
{
    cJSON *requests = cJSON_CreateArray();
    for (const cJSON *entry = stop_server()->child; entry; entry = entry->next)
        if (strcmp(get_string(entry, "event"), "request") == 0)
            cJSON_AddItemToArray(requests, cJSON_Duplicate(entry, true));
    return requests;
}

static void logs_requests_only_if_asked(void **state)
{
    start_small_server("");
    send_get("/healthz");
    assert_json(collect_logged_requests(), "[]");

    start_small_server("--access-log");
    const http_response response = send_post("/v1/cards/solve", "{}");
    const cJSON *requests = collect_logged_requests();
    assert_int_equal(cJSON_GetArraySize(requests), 1);
    assert_string_equal(get_string(requests->child, "client"), "127.0.0.1");
    assert_string_equal(get_string(requests->child, "method"), "POST");
    assert_string_equal(get_string(requests->child, "path"), "/v1/cards/solve");
    assert_int_equal(get_integer(requests->child, "status"), 422);
    assert_int_equal(get_integer(requests->child, "bytes"), strlen(response.body));
}

static void keeps_a_clients_text_inside_its_log_field(void **state)
{
    start_small_server("--access-log");
    send_get("/%22%7d%0a%7b%22event%22:%5c%1b");
    const char *invalid_text = repeat_string("\xff", "", 1000);
    assert_int_equal(
        read_response(open_socket(format_string("%s /%s HTTP/1.1\r\nHost: test\r\n\r\n",
                                                invalid_text, invalid_text)))
            .status,
        404);
    wait_until(count_strings(split_string(read_server_log(), "\n")) >= 4);
    assert_null(strpbrk(read_server_log(), "\x1b\xff"));
    const cJSON *requests = collect_logged_requests();
    assert_int_equal(cJSON_GetArraySize(requests), 2);
    assert_string_equal(get_string(requests->child, "path"), "/\"}\n{\"event\":\\\x1b");
}

static const char *echo_request_id(const char *id)
{
    return get_header(
        send_request("GET", "/absent", format_string("x-request-id: %s", id), nullptr),
        "X-Request-Id");
}

static void echoes_and_logs_a_valid_request_id(void **state)
{
    start_small_server("--access-log");
    assert_string_equal(echo_request_id("a\"b-1"), "a\"b-1");
    assert_string_equal(echo_request_id("a b"), "");
    assert_string_equal(echo_request_id(repeat_string("a", "", 129)), "");
    const cJSON *requests = collect_logged_requests();
    assert_string_equal(get_string(requests->child, "request_id"), "a\"b-1");
    assert_false(has_member(requests->child->next, "request_id"));
}

static void logs_the_size_of_a_streamed_reply(void **state)
{
    start_small_server("--access-log");
    const char *body = get_ok_body(call_endpoint("triangle", "batch", "{'boards':[%s]}",
                                                 repeat_string("'" TRIANGLE_3 "'", ",", 500)));
    assert_int_equal(get_integer(collect_logged_requests()->child, "bytes"), strlen(body));
}

static void drops_log_lines_that_nobody_reads(void **state)
{
    adopt_server(
        start_process_with_error_pipe("serve --port 0 --threads 1 --memory-mib 32 --access-log"));
    const char *path = format_string("/%s", repeat_string("%01", "", 120));
    for (int i = 0; i < 1000; i++)
        assert_int_equal(send_get(path).status, 404);
    assert_in_range(get_metric("log_lines_dropped_total"), 1, 1000);
    stop_server();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(counts_requests_by_route_and_status),
        TEST(sorts_latencies_into_cumulative_buckets),
        TEST(counts_results_by_puzzle_and_status),
        TEST(logs_requests_only_if_asked),
        TEST(keeps_a_clients_text_inside_its_log_field),
        TEST(echoes_and_logs_a_valid_request_id),
        TEST(logs_the_size_of_a_streamed_reply),
        TEST(drops_log_lines_that_nobody_reads),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
