/* The steps of an API call as the server drives them: cancellation, restarts, chunks and memory. */
#include "api/call.h"
#include "api/request_limits.h"
#include "tests/unit/support/unit_test.h"

#include <stdlib.h>

#define TRIANGLE_ROWS "[[1],[2,0],[2,1,2],[3,3,3,3],[4,4,4,4,4],[5,5,5,5,5,5]]"

static api_call begin_test_call(fewest_engine *call_engine, const fewest_puzzle *puzzle,
                                const char *endpoint)
{
    api_call call;
    api_begin_call(&call, (api_config){call_engine, DEFAULT_MAX_TIMEOUT_MS}, puzzle,
                   api_find_endpoint(endpoint));
    return call;
}

/* The caller frees the body. */
static char *format_batch_body(size_t board_count)
{
    char *body = malloc((board_count * sizeof TRIANGLE_ROWS) + 64);
    assert_non_null(body);
    char *end = stpcpy(body, "{\"max_steps\":9,\"boards\":[");
    for (size_t i = 0; i < board_count; i++)
        end = stpcpy(end, i > 0 ? "," TRIANGLE_ROWS : TRIANGLE_ROWS);
    stpcpy(end, "]}");
    return body;
}

static bool count_down_polls(void *remaining_count)
{
    return --*(int *)remaining_count < 0;
}

TEST(reads_and_answers_the_largest_batch_within_48_mib)
{
    fewest_engine *small_engine = fewest_engine_new(48 << 20);
    char *body = format_batch_body(BOARD_COUNT_LIMIT);
    api_call call = begin_test_call(small_engine, triangle, "batch");
    assert_true(api_read_body(&call, body, strlen(body), nullptr));
    assert_int_equal(api_get_task_count(&call), BOARD_COUNT_LIMIT);
    for (size_t i = 0; i < BOARD_COUNT_LIMIT; i++)
        assert_int_equal(api_run_task(&call, i, solver, nullptr), FEWEST_NOT_STOPPED);
    assert_in_range(api_get_call_memory(&call), BOARD_COUNT_LIMIT * sizeof(fewest_board),
                    fewest_memory_used(small_engine));
    assert_int_equal(api_finish_call(&call).status, HTTP_OK);

    static char storage[API_MAX_CHUNK_SIZE];
    size_t result_count = 0;
    for (bool has_more = true; has_more;) {
        string_buffer chunk = make_string_buffer(nullptr, storage, sizeof storage);
        has_more = api_write_reply_chunk(&call, &chunk);
        assert_non_null(terminate_string(&chunk));
        for (const char *match = storage; (match = strstr(match, "\"steps\":3,")); match++)
            result_count++;
    }
    assert_int_equal(result_count, BOARD_COUNT_LIMIT);
    api_end_call(&call);
    free(body);
    fewest_engine_free(small_engine);
}

TEST(repeats_a_cancelled_read)
{
    char *body = format_batch_body(1000);
    const size_t initial_memory = fewest_memory_used(engine);
    api_call call = begin_test_call(engine, triangle, "batch");
    const fewest_budget budget = {.cancelled = count_down_polls, .context = &(int){5}};
    assert_false(api_read_body(&call, body, strlen(body), &budget));
    assert_int_equal(api_get_read_stop(&call), FEWEST_CANCELLED);
    assert_int_equal(fewest_memory_used(engine), initial_memory);
    assert_true(api_read_body(&call, body, strlen(body), nullptr));
    assert_int_equal(api_get_task_count(&call), 1000);
    api_end_call(&call);
    free(body);
}

TEST(rejects_a_raw_nul)
{
    char body[] = "{\"board\":\"1/20/212/3333/44444/555555\0x\"}";
    api_call call = begin_test_call(engine, triangle, "solve");
    assert_false(api_read_body(&call, body, sizeof body - 1, nullptr));
    assert_int_equal(api_finish_call(&call).status, HTTP_BAD_REQUEST);
    api_end_call(&call);
}

static api_call begin_hard_deal_call(const char *endpoint)
{
    api_call call = begin_test_call(engine, cards, endpoint);
    char body[FEWEST_TEXT_SIZE + 32];
    snprintf(body, sizeof body, "{\"board\":\"%s\"%s}", hard_deal,
             strcmp(endpoint, "review") == 0 ? ",\"moves\":[]" : "");
    assert_true(api_read_body(&call, body, strlen(body), nullptr));
    return call;
}

TEST(turns_a_cancelled_task_into_a_retryable_503)
{
    const char *const endpoints[] = {"solve", "hint", "review", "plan"};
    for (size_t i = 0; i < sizeof endpoints / sizeof *endpoints; i++) {
        api_call call = begin_hard_deal_call(endpoints[i]);
        const fewest_budget budget = {.cancelled = count_down_polls, .context = &(int){1}};
        assert_int_equal(api_run_task(&call, 0, solver, &budget), FEWEST_CANCELLED);
        const api_reply reply = api_finish_call(&call);
        assert_int_equal(reply.status, HTTP_UNAVAILABLE);
        assert_true(reply.is_retryable);
        api_end_call(&call);
    }
}

TEST(uses_the_latest_run_of_a_task)
{
    api_call call = begin_hard_deal_call("solve");
    api_run_task(&call, 0, solver,
                 &(fewest_budget){.cancelled = count_down_polls, .context = &(int){1}});
    assert_int_equal(api_run_task(&call, 0, solver, nullptr), FEWEST_NOT_STOPPED);
    assert_true(api_finish_call(&call).is_cacheable);
    api_end_call(&call);
}

TEST(counts_a_task_that_never_ran_as_timed_out)
{
    api_call call = begin_hard_deal_call("hint");
    api_reply reply = api_finish_call(&call);
    assert_true(reply.status == HTTP_OK && !reply.is_cacheable);
    uint64_t counts[FEWEST_STATUS_COUNT] = {};
    api_count_results(&call, counts);
    assert_int_equal(counts[FEWEST_UNDECIDED], 1);
    api_end_call(&call);

    call = begin_hard_deal_call("plan");
    reply = api_finish_call(&call);
    assert_true(reply.status == HTTP_UNAVAILABLE && !reply.is_retryable);
    assert_string_equal(api_get_problem(&call)->reason, "timeout");
    api_end_call(&call);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_and_answers_the_largest_batch_within_48_mib),
        cmocka_unit_test(repeats_a_cancelled_read),
        cmocka_unit_test(rejects_a_raw_nul),
        cmocka_unit_test(turns_a_cancelled_task_into_a_retryable_503),
        cmocka_unit_test(uses_the_latest_run_of_a_task),
        cmocka_unit_test(counts_a_task_that_never_ran_as_timed_out),
    };
    return RUN_TESTS(tests);
}
