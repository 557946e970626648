/* Fuzzes the API. An input is a query and then, after a line break, a body; without one it is a
 * GET. It goes to every endpoint of every puzzle, with ample memory and with almost none. */
#include "api/call.h"
#include "api/request_limits.h"
#include "tests/fuzz/fuzz.h"

#include <cjson/cJSON.h>

constexpr size_t MEMORY_LIMIT = 32 << 20;
constexpr size_t SCARCE_MEMORY = 8192;
constexpr size_t MAX_TASKS_RUN = 3;
constexpr int POLLS_PER_TASK = 2;

typedef struct {
    const char *query, *query_end;
    const char *body;
    size_t body_length;
} http_request;

static const char *find_byte_or_end(const char *start, const char *end, char byte)
{
    const char *match = memchr(start, byte, (size_t)(end - start));
    return match ? match : end;
}

static void read_query(api_call *call, const http_request *request)
{
    for (const char *pair = request->query, *end; pair < request->query_end; pair = end + 1) {
        end = find_byte_or_end(pair, request->query_end, '&');
        const char *equals = find_byte_or_end(pair, end, '=');
        const size_t name_length = (size_t)(equals - pair);
        const size_t value_length = equals < end ? (size_t)(end - equals - 1) : 0;
        char *name = copy_bytes(pair, name_length);
        char *value = copy_bytes(end - value_length, value_length);
        api_read_query_parameter(call, name, name_length, value, value_length);
        free(name);
        free(value);
    }
}

/* Searches are limited by a count and not by the clock, so that a failure is reproducible. */
static bool exceeds_poll_limit(void *poll_count)
{
    return ++*(int *)poll_count > POLLS_PER_TASK;
}

/* Returns whether a task was cancelled. */
static bool run_tasks(api_call *call, fewest_engine *engine)
{
    bool is_cancelled = false;
    fewest_solver *solver = fewest_solver_new(engine);
    for (size_t i = 0; solver && i < api_get_task_count(call) && i < MAX_TASKS_RUN; i++) {
        int poll_count = 0;
        const fewest_budget budget = {.cancelled = exceeds_poll_limit, .context = &poll_count};
        is_cancelled |= api_run_task(call, i, solver, &budget) == FEWEST_CANCELLED;
    }
    fewest_solver_free(solver);
    return is_cancelled;
}

static void check_problem(api_reply reply, const cJSON *body)
{
    REQUIRE(reply.status == HTTP_BAD_REQUEST || reply.status == HTTP_UNPROCESSABLE ||
            reply.status == HTTP_UNAVAILABLE);
    REQUIRE(strcmp(reply.content_type, PROBLEM_CONTENT_TYPE) == 0 && !reply.is_cacheable);
    const cJSON *status = cJSON_GetObjectItem(body, "status");
    const char *detail = cJSON_GetStringValue(cJSON_GetObjectItem(body, "detail"));
    const char *pointer = cJSON_GetStringValue(cJSON_GetObjectItem(body, "pointer"));
    REQUIRE(cJSON_IsNumber(status) && status->valueint == (int)reply.status);
    REQUIRE(detail && *detail && is_printable_utf8(detail, strlen(detail)));
    REQUIRE(!pointer || (*pointer == '/' && reply.status == HTTP_UNPROCESSABLE));
}

static void check_reply(api_reply reply, const char *body, size_t length)
{
    if (!strstr(reply.content_type, "json")) {
        REQUIRE(reply.status == HTTP_OK && (length == 0 || body[length - 1] == '\n'));
        return;
    }
    REQUIRE(length > 0 && body[length - 1] == '\n' && is_printable_utf8(body, length - 1));
    cJSON *parsed = cJSON_ParseWithOpts(body, nullptr, true);
    REQUIRE(cJSON_IsObject(parsed));
    if (reply.status != HTTP_OK) {
        REQUIRE(length < MAX_PROBLEM_SIZE);
        check_problem(reply, parsed);
    }
    cJSON_Delete(parsed);
}

static void run_call(fewest_engine *engine, const fewest_puzzle *puzzle, size_t endpoint_index,
                     const http_request *request)
{
    api_call call;
    api_begin_call(&call, (api_config){engine, DEFAULT_MAX_TIMEOUT_MS}, puzzle, endpoint_index);
    read_query(&call, request);
    char *body = request->body ? copy_bytes(request->body, request->body_length) : nullptr;
    const bool is_valid = api_read_body(&call, body, request->body_length, nullptr);
    free(body);
    const bool is_cancelled = run_tasks(&call, engine);
    const api_reply reply = api_finish_call(&call);
    REQUIRE(is_valid || reply.status != HTTP_OK);
    REQUIRE(!is_cancelled || (reply.status == HTTP_UNAVAILABLE && reply.is_retryable));

    string_buffer out = make_string_buffer(engine, nullptr, 0);
    for (bool has_more = true; has_more && !out.has_failed;) {
        const size_t start = out.length;
        has_more = api_write_reply_chunk(&call, &out);
        REQUIRE(out.length - start < API_MAX_CHUNK_SIZE);
    }
    api_end_call(&call);
    if (terminate_string(&out))
        check_reply(reply, out.bytes, out.length);
    free_string_buffer(&out);
}

static void run_every_endpoint(fewest_engine *engine, const http_request *request)
{
    const size_t initial_memory = fewest_memory_used(engine);
    const fewest_puzzle *puzzle = nullptr;
    for (size_t i = 0; (puzzle = fewest_puzzle_at(i)); i++) {
        for (size_t j = 0; j < API_ENDPOINT_COUNT; j++) {
            if (api_has_endpoint(puzzle, j) && (request->body || api_get_route(j)->allows_get))
                run_call(engine, puzzle, j, request);
            REQUIRE(fewest_memory_used(engine) == initial_memory);
        }
    }
}

/* The tables that fit are built first, so that no request changes the memory in use. */
static fewest_engine *create_engine(void)
{
    fewest_engine *engine = fewest_engine_new(MEMORY_LIMIT);
    fewest_solver *solver = engine ? fewest_solver_new(engine) : nullptr;
    REQUIRE(solver);
    fewest_prepare(solver, nullptr);
    fewest_solver_free(solver);
    return engine;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static fewest_engine *engine;
    engine = engine ? engine : create_engine();
    char *input = copy_bytes(data, size);
    http_request request = {input, find_byte_or_end(input, input + size, '\n')};
    if (request.query_end < input + size) {
        request.body = request.query_end + 1;
        request.body_length = (size_t)(input + size - request.body);
    }
    run_every_endpoint(engine, &request);

    /* `size` determines how much memory is left, and therefore which allocation fails. */
    const size_t reserved = MEMORY_LIMIT - fewest_memory_used(engine) - (size * 7 % SCARCE_MEMORY);
    REQUIRE(fewest_reserve(engine, reserved));
    run_every_endpoint(engine, &request);
    fewest_release(engine, reserved);
    free(input);
    return 0;
}
