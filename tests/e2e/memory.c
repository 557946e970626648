/* The memory budget: the kernel's peak, contention between searches, and refusals. */
#include "tests/e2e/support/e2e.h"

enum { BUDGET_MIB = 16 };

static void start_minimal_server(void)
{
    start_server(format_string("--memory-mib %d --request-timeout-ms 60000", BUDGET_MIB));
}

static void assert_within_budget_and_serving(void)
{
    assert_int_equal(
        get_integer(get_ok_json(call_endpoint("cards", "solve", "{'board':'" DEAL_33 "'}")),
                    "steps"),
        33);
    assert_in_range(get_metric("memory_used_bytes"), 1, BUDGET_MIB << 20);
    if (!SANITIZED)
        assert_in_range(get_peak_memory_kib(get_server_process()), 1, BUDGET_MIB << 10);
}

static void leaves_large_searches_undecided(void **state)
{
    start_minimal_server();
    wait_until(send_get("/readyz").status == 200);
    const test_vectors triangles = load_line_vectors("triangle", "triangle-any.txt", 10);
    const test_vectors deals = load_line_vectors("cards", "cards-13.txt", 20);
    assert_int_not_equal(count_undecided(solve_batch(deals, "'moves':true"), deals, "memory"), 0);
    /* Without its tables, a deep triangle may exhaust either the memory or the time. */
    const http_response response =
        call_endpoint("triangle", "batch", "{'boards':[%s],'max_steps':null,'timeout_ms':500}",
                      format_quoted_boards(triangles));
    count_undecided(get_member(get_ok_json(response), "results"), triangles, nullptr);
    assert_within_budget_and_serving();
}

static void assert_memory_problem(http_response response)
{
    assert_string_equal(get_string(assert_problem(response, 503, "memory"), "reason"), "memory");
}

static void refuses_a_body_whose_tree_would_not_fit(void **state)
{
    start_minimal_server();
    assert_memory_problem(
        call_endpoint("cards", "batch", "{'boards':[[[%s]]]}", repeat_string("1", ",", 400000)));
    assert_within_budget_and_serving();
}

static void refuses_bodies_that_together_would_not_fit(void **state)
{
    enum { BODY_SIZE = 3 << 20 };
    int sockets[8];
    start_minimal_server();
    const char *incomplete_upload =
        format_string("POST /v1/cards/judge HTTP/1.1\r\nHost: test\r\nContent-Length: %d\r\n\r\n%s",
                      BODY_SIZE + 1, repeat_string(" ", "", BODY_SIZE));
    for (size_t i = 0; i < ARRAY_LENGTH(sockets); i++)
        sockets[i] = open_socket(incomplete_upload);
    size_t refused_count = 0;
    for (size_t i = 0; i < ARRAY_LENGTH(sockets); i++) {
        send_text(sockets[i], "0");
        const http_response response = read_response(sockets[i]);
        if (response.status != 200) {
            assert_memory_problem(response);
            refused_count++;
        }
    }
    assert_int_not_equal(refused_count, 0);
    assert_within_budget_and_serving();
}

static void refuses_a_batch_whose_results_would_not_fit(void **state)
{
    start_minimal_server();
    assert_memory_problem(call_endpoint("triangle", "batch", "{'timeout_ms':60000,'boards':[%s]}",
                                        repeat_string("'" TRIANGLE_3 "'", ",", 100000)));
    assert_within_budget_and_serving();
}

static const char *format_deal_batch(int board_count)
{
    return format_post_request("/v1/cards/batch",
                               format_string("{'timeout_ms':60000,'boards':[%s]}",
                                             repeat_string("'" DEAL_33 "'", ",", board_count)));
}

static void assert_batch_solved(int socket, int board_count)
{
    const char *body = get_ok_body(read_response(socket));
    int solved_count = 0;
    for (const char *result = body; (result = strchr(result + 1, 'a'));)
        solved_count += strncmp(result, "answer\":\"33\"", strlen("answer\":\"33\"")) == 0;
    assert_int_equal(solved_count, board_count);
    assert_string_equal(body + strlen(body) - 3, "]}\n");
}

/* The last connection stays open, so that the freed ones do not lie at the top of the heap. */
static void returns_the_memory_of_closed_connections(void **state)
{
    constexpr int budget_mib = 64;
    int sockets[800];
    if (SANITIZED)
        skip();
    start_server(format_string("--memory-mib %d --request-timeout-ms 60000", budget_mib));
    wait_until(get_metric("ready"));
    const long idle_kib = get_resident_memory_kib(get_server_process());
    const char *upload = format_string(
        "POST /v1/cards/solve HTTP/1.1\r\nHost: test\r\nContent-Length: 20000\r\n\r\n%15000s", "");
    for (size_t i = 0; i < ARRAY_LENGTH(sockets); i++)
        sockets[i] = open_socket(upload);
    wait_until(get_resident_memory_kib(get_server_process()) > idle_kib + (20 << 10));
    get_ok_body(read_response(open_socket("GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n")));
    for (size_t i = 0; i + 1 < ARRAY_LENGTH(sockets); i++)
        close_socket(sockets[i]);
    wait_until(get_metric("connections") <= 3);

    /* This search takes all the memory that is free. */
    const char *hard_deal = read_file(VECTORS "../inputs/hard-deal.txt");
    send_post("/v1/cards/judge?ranks=13&timeout_ms=60000", hard_deal);
    assert_in_range(get_peak_memory_kib(get_server_process()), budget_mib << 9, budget_mib << 10);
    wait_until(get_resident_memory_kib(get_server_process()) < idle_kib + (4 << 10));
}

/* Formatted, these replies would exceed the budget together. */
static void keeps_serving_beside_unread_replies(void **state)
{
    constexpr int board_count = SANITIZED ? 500 : 6000;
    int sockets[6];
    start_server("--memory-mib 48 --request-timeout-ms 60000");
    const char *batch = format_deal_batch(board_count);
    for (size_t i = 0; i < ARRAY_LENGTH(sockets); i++) {
        sockets[i] = open_socket(batch);
        wait_until(wait_for_readable(sockets[i], 0));
    }
    assert_int_equal(
        get_integer(get_ok_json(read_response(open_socket(format_full_deck_request()))), "steps"),
        FULL_DECK_DEAL_STEPS);
    for (size_t i = 0; i < ARRAY_LENGTH(sockets); i++)
        assert_batch_solved(sockets[i], board_count);
}

static void completes_batches_whose_results_would_not_fit_together(void **state)
{
    constexpr int board_count = SANITIZED ? 500 : 4000;
    int sockets[14];
    start_server("--memory-mib 32 --request-timeout-ms 60000");
    const char *batch = format_deal_batch(board_count);
    for (size_t i = 0; i < ARRAY_LENGTH(sockets); i++)
        sockets[i] = open_socket(batch);
    for (size_t i = 0; i < ARRAY_LENGTH(sockets); i++)
        assert_batch_solved(sockets[i], board_count);
    if (!SANITIZED)
        assert_in_range(get_peak_memory_kib(get_server_process()), 1, 32 << 10);
}

/* The second budget is larger by what the further threads cost. */
static void decides_on_many_threads_all_that_fits_alone(void **state)
{
    const test_vectors deals = load_line_vectors("cards", "cards-13.txt", SANITIZED ? 16 : 100);
    start_server("--threads 1 --memory-mib 24");
    wait_until(get_metric("ready"));
    const cJSON *alone = solve_batch(deals, "'moves':false");
    stop_server();
    start_server("--threads 8 --memory-mib 27");
    wait_until(get_metric("ready"));
    const cJSON *together = solve_batch(deals, "'moves':false");
    assert_in_range(count_undecided(together, deals, "memory"), 0,
                    count_undecided(alone, deals, "memory"));
}

/* Each of these searches grows until the budget refuses it. */
static void keeps_competing_montana_searches_within_the_budget(void **state)
{
    int sockets[8];
    const test_vectors deals = load_line_vectors("montana", "cards-13.txt", ARRAY_LENGTH(sockets));
    start_server("--threads 4 --memory-mib 20");
    for (size_t i = 0; i < ARRAY_LENGTH(sockets); i++)
        sockets[i] = open_socket(format_post_request(
            "/v1/montana/solve",
            format_string("{'board':'%s','optimal':true,'timeout_ms':1500}", deals.boards[i])));
    assert_int_equal(
        get_integer(get_ok_json(call_endpoint("cards", "solve", "{'board':'" DEAL_33 "'}")),
                    "steps"),
        33);
    for (size_t i = 0; i < ARRAY_LENGTH(sockets); i++)
        assert_true(has_member(get_ok_json(read_response(sockets[i])), "status"));
    if (!SANITIZED)
        assert_in_range(get_peak_memory_kib(get_server_process()), 1, 20 << 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(leaves_large_searches_undecided),
        TEST(refuses_a_body_whose_tree_would_not_fit),
        TEST(refuses_bodies_that_together_would_not_fit),
        TEST(refuses_a_batch_whose_results_would_not_fit),
        TEST(returns_the_memory_of_closed_connections),
        TEST(keeps_serving_beside_unread_replies),
        TEST(completes_batches_whose_results_would_not_fit_together),
        TEST(decides_on_many_threads_all_that_fits_alone),
        TEST(keeps_competing_montana_searches_within_the_budget),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
