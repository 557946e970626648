/* One call of the API, from request to reply. The caller decides where and when each step runs:
 *
 *     api_begin_call, api_read_query_parameter for each one, api_read_body,
 *     api_run_task for each task, api_finish_call, api_write_reply_chunk until false, api_end_call.
 *
 * After a step has failed, continue at api_finish_call. api_end_call is valid at any point. */
#pragma once

#include "api/request.h"

constexpr size_t API_ENDPOINT_COUNT = 9;

/* No api_write_reply_chunk appends this many bytes, so a buffer of this size never has to grow. */
constexpr size_t API_MAX_CHUNK_SIZE = 64 << 10;

typedef struct {
    fewest_engine *engine;
    int64_t max_timeout_ms; /* the largest `timeout_ms` accepted */
} api_config;

/* Its members are private. It holds no pointer to itself, so it may be moved between steps. */
typedef struct {
    const struct api_endpoint *endpoint;
    fewest_stop read_stop;
    size_t next_reply_part;
    api_request request;
} api_call;

typedef struct {
    http_status status;
    const char *content_type;
    bool is_cacheable; /* the same request always gets this reply */
    bool is_retryable; /* a 503 that should carry Retry-After */
} api_reply;

/* Returns the static route of `endpoint_index`, which is below API_ENDPOINT_COUNT. */
const api_route *api_get_route(size_t endpoint_index);

/* Returns whether `puzzle` has that endpoint; only the card games have plan and redeal. */
bool api_has_endpoint(const fewest_puzzle *puzzle, size_t endpoint_index);

/* Returns the index of the endpoint `name`, or API_ENDPOINT_COUNT. */
size_t api_find_endpoint(const char *name);

/* Returns the mask of the field_id that an endpoint accepts for `puzzle`. */
uint32_t api_get_accepted_fields(const fewest_puzzle *puzzle, size_t endpoint_index);

/* Initializes `call` for an endpoint that `puzzle` has. Allocates nothing. */
void api_begin_call(api_call *call, api_config config, const fewest_puzzle *puzzle,
                    size_t endpoint_index);

/* Reads one decoded parameter; `name` and `value` have a NUL at their length. Returns false if
 * the call has failed, now or earlier. */
bool api_read_query_parameter(api_call *call, const char *name, size_t name_length,
                              const char *value, size_t value_length);

/* For a caller that has parsed them itself: gives `call` those values of `fields` that it accepts,
 * and `board` unless that is NULL. */
void api_set_fields(api_call *call, const field_set *fields, const fewest_board *board);

/* Reads the field `name` from the JSON `text`, which may be modified. Returns false on failure. */
bool api_read_json_field(api_call *call, const char *name, char *text);

/* Reads `body`, which has a NUL at `length` or is NULL for a GET, and creates the tasks. `body` may
 * be modified, and is not referenced after the call. Of `budget`, which may be NULL, `cancelled`
 * is polled every few dozen microseconds and `wait_for_memory` follows a failed allocation.
 * Returns false if the call has failed, now or earlier. */
bool api_read_body(api_call *call, char *body, size_t length, const fewest_budget *budget);

/* Returns FEWEST_CANCELLED or FEWEST_MEMORY if that made api_read_body fail. The call then holds no
 * memory, and api_read_body may be repeated with the same `body`. */
fewest_stop api_get_read_stop(const api_call *call);

/* Returns the bytes that `call` has allocated. It may be called while tasks are running. */
size_t api_get_call_memory(const api_call *call);

/* Returns the number of searches to run; 0 if the call needs none or has failed. */
size_t api_get_task_count(const api_call *call);

/* Returns the request's `timeout_ms`; its default until a field has set it. */
int64_t api_get_timeout_ms(const api_call *call);

/* Returns whether the request has given a `timeout_ms`. */
bool api_has_timeout(const api_call *call);

/* Runs task `index`; different indices may run concurrently. Returns why it stopped early, if it
 * did, and it may then be run again. A task that never runs counts as timed out. */
fewest_stop api_run_task(api_call *call, size_t index, fewest_solver *solver,
                         const fewest_budget *budget);

/* Makes a copy of `error` the reply, as for a full queue or a shutdown. No task may be running. */
void api_fail_call(api_call *call, const problem *error);

/* Returns the reply's status and properties, once no task is running. If the latest run of any
 * task was stopped by FEWEST_CANCELLED, the reply is the 503 of set_shutdown_problem. */
api_reply api_finish_call(api_call *call);

/* After api_finish_call: returns the problem that is the reply, or NULL for a 200. */
const problem *api_get_problem(const api_call *call);

/* Appends the next part of the reply's body to `out`, and returns whether more follows. A body of
 * up to 16 KiB comes in one chunk. If `out->has_failed` afterwards, that chunk is lost. */
bool api_write_reply_chunk(api_call *call, string_buffer *out);

/* Once no task is running: adds the call's boards to `counts`, by fewest_status. A call that
 * was refused or has finished as cancelled has none. */
void api_count_results(const api_call *call, uint64_t counts[FEWEST_STATUS_COUNT]);

/* Frees what `call` allocated. */
void api_end_call(api_call *call);
