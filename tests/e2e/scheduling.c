/* Sharing the workers: overload, fairness, timeouts and disconnects. */
#include "tests/e2e/support/e2e.h"

#include <sys/socket.h>

static void wait_for_job_count(int64_t queue_depth, int64_t busy_workers)
{
    wait_until(get_metric("queue_depth") == queue_depth &&
               get_metric("busy_workers") == busy_workers);
}

static void assert_full_deck_deal_solved(int socket)
{
    assert_int_equal(get_integer(get_ok_json(read_response(socket)), "steps"),
                     FULL_DECK_DEAL_STEPS);
}

static void refuses_searches_only_while_the_queue_is_full(void **state)
{
    start_small_server("--threads 1 --queue 1");
    const int first = start_long_request(format_endless_request(MAX_TIMEOUT_MS));
    const int second = open_socket(format_endless_request(MAX_TIMEOUT_MS));
    wait_for_job_count(1, 1);
    const int refused = open_socket(format_full_deck_request());
    assert_problem(read_response(refused), 503, "the queue is full");

    get_ok_body(send_get("/healthz"));
    get_ok_body(call_endpoint("cards", "verify", "{'board':'" DEAL_33 "','moves':[]}"));
    /* A cheap search whose thread is preempted for a moment is taken for a long one. */
    wait_until(call_endpoint("triangle", "solve", "{'board':'" TRIANGLE_3 "'}").status == 200);
    assert_false(wait_for_readable(first, 0));

    close_socket(second);
    wait_for_job_count(0, 1);
    send_text(refused, format_full_deck_request());
    assert_full_deck_deal_solved(refused);
    assert_false(wait_for_readable(first, 0));
}

/* A first-come scheduler would have answered the earlier requests first. */
static void assert_short_request_passes(const char *long_request, int long_request_count)
{
    start_server("--threads 1 --memory-mib 32");
    int last_socket = -1;
    for (int i = 0; i < long_request_count; i++)
        last_socket = open_socket(long_request);
    wait_for_job_count(long_request_count - 1, 1);
    const int short_socket = open_socket(format_post_request(
        "/v1/cards/batch", format_string("{'timeout_ms':60000,'boards':[%s]}",
                                         repeat_string("'" DEAL_33 "'", ",", 60))));
    const cJSON *results = get_member(get_ok_json(read_response(short_socket)), "results");
    assert_int_equal(get_integer(results->child->prev, "steps"), 33);
    assert_false(wait_for_readable(last_socket, 0));
}

static void short_request_passes_long_searches(void **state)
{
    assert_short_request_passes(format_long_search_request(), 16);
}

static void short_request_passes_a_long_batch(void **state)
{
    assert_short_request_passes(format_long_batch_request(MAX_TIMEOUT_MS), 1);
}

static void short_request_passes_endless_generates(void **state)
{
    assert_short_request_passes(format_endless_request(MAX_TIMEOUT_MS), 16);
}

static void spreads_a_batch_over_idle_workers(void **state)
{
    start_server("--threads 3");
    open_socket(format_long_batch_request(MAX_TIMEOUT_MS));
    wait_for_job_count(0, 3);
}

static void leaves_a_search_undecided_at_its_timeout(void **state)
{
    start_server("--threads 1 --memory-mib 32");
    const int endless = start_long_request(format_endless_request(MAX_TIMEOUT_MS));
    const cJSON *result = get_ok_json(
        call_endpoint("triangle", "solve",
                      "{'board':'5/54/343/1245/13432/502455','max_steps':null,'timeout_ms':5}"));
    assert_string_equal(get_string(result, "status"), "undecided");
    assert_string_equal(get_string(result, "reason"), "timeout");
    assert_json(get_member(result, "steps"), "null");
    assert_json(get_member(result, "answer"), "null");
    assert_in_range(get_integer(result, "lower_bound"), 0, 75);
    assert_false(wait_for_readable(endless, 0));
    wait_for_job_count(0, 1);
}

static void starts_the_timeout_when_the_body_has_arrived(void **state)
{
    start_small_server("");
    const char *request = format_endless_request(1000);
    const int socket = open_socket(format_string("%.*s", (int)strlen(request) - 1, request));
    sleep_ms(1000);
    send_text(socket, "}");
    assert_false(wait_for_readable(socket, 300));
    assert_problem(read_response(socket), 503, "timeout_ms=1000");
}

static void leaves_the_rest_of_an_expired_batch_undecided(void **state)
{
    start_server("");
    const test_vectors vectors = load_line_vectors("cards", "cards-13.txt", 100);
    const cJSON *results = get_member(
        get_ok_json(read_response(open_socket(format_long_batch_request(300)))), "results");
    assert_int_equal(cJSON_GetArraySize(results), LONG_BATCH_BOARD_COUNT);
    assert_int_not_equal(count_undecided(results, vectors, "timeout"), 0);
}

static void assert_disconnect_cancels(const char *request_text)
{
    start_server("");
    const int socket = start_long_request(request_text);
    wait_until(get_metric("states_searched_total") > 0);
    shutdown(socket, SHUT_WR);
    require(wait_for_readable(socket, MAX_TIMEOUT_MS / 2), "the search was not cancelled");
    assert_int_equal(recv(socket, &(char){0}, 1, 0), 0); /* closed, with no response */
    wait_until(get_metric("busy_workers") == 0 && get_metric("connections") == 1);
    assert_int_equal(get_metric("requests_abandoned_total"), 1);
    assert_int_equal(get_metric("queue_depth"), 0);
}

static void cancels_a_search_when_its_client_disconnects(void **state)
{
    assert_disconnect_cancels(format_endless_request(MAX_TIMEOUT_MS));
}

static void cancels_a_batch_when_its_client_disconnects(void **state)
{
    assert_disconnect_cancels(format_long_batch_request(MAX_TIMEOUT_MS));
    assert_int_not_equal(get_metric("results_total{puzzle='cards',status='undecided'}"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(refuses_searches_only_while_the_queue_is_full),
        TEST(short_request_passes_long_searches),
        TEST(short_request_passes_a_long_batch),
        TEST(short_request_passes_endless_generates),
        TEST(spreads_a_batch_over_idle_workers),
        TEST(leaves_a_search_undecided_at_its_timeout),
        TEST(starts_the_timeout_when_the_body_has_arrived),
        TEST(leaves_the_rest_of_an_expired_batch_undecided),
        TEST(cancels_a_search_when_its_client_disconnects),
        TEST(cancels_a_batch_when_its_client_disconnects),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
