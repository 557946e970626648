/* The steps of a call, for any endpoint. */
#include "api/call.h"
#include "api/allocation.h"
#include "api/board_writer.h"
#include "api/endpoint.h"
#include "api/request_reader.h"
#include "api/result_json.h"

#include <assert.h>
#include <inttypes.h>

/* A chunk ends with the first part that takes it to this size. */
constexpr size_t MIN_CHUNK_SIZE = 16 << 10;
static_assert(MIN_CHUNK_SIZE + (FEWEST_MAX_MOVES * MAX_MOVE_JSON_SIZE) + MAX_PROBLEM_SIZE <
              API_MAX_CHUNK_SIZE);

static const api_endpoint *const endpoints[API_ENDPOINT_COUNT] = {
    &solve_endpoint,    &batch_endpoint,  &judge_endpoint, &hint_endpoint,   &verify_endpoint,
    &generate_endpoint, &review_endpoint, &plan_endpoint,  &redeal_endpoint,
};

const api_route *api_get_route(size_t endpoint_index)
{
    return &endpoints[endpoint_index]->route;
}

bool api_has_endpoint(const fewest_puzzle *puzzle, size_t endpoint_index)
{
    return !endpoints[endpoint_index]->requires_redeal || fewest_puzzle_facts(puzzle)->has_redeal;
}

size_t api_find_endpoint(const char *name)
{
    size_t index = 0;
    while (index < API_ENDPOINT_COUNT && strcmp(endpoints[index]->route.name, name) != 0)
        index++;
    return index;
}

uint32_t api_get_accepted_fields(const fewest_puzzle *puzzle, size_t endpoint_index)
{
    const api_endpoint *endpoint = endpoints[endpoint_index];
    return make_field_set(puzzle, endpoint->fields, endpoint->scopes, 0).accepted;
}

void api_begin_call(api_call *call, api_config config, const fewest_puzzle *puzzle,
                    size_t endpoint_index)
{
    assert(api_has_endpoint(puzzle, endpoint_index));
    const api_endpoint *endpoint = endpoints[endpoint_index];
    *call = (api_call){
        .endpoint = endpoint,
        .request = {.engine = config.engine,
                    .endpoint_name = endpoint->route.name,
                    .fields = make_field_set(puzzle, endpoint->fields, endpoint->scopes,
                                             config.max_timeout_ms),
                    .task_size = endpoint->task_size},
    };
}

bool api_read_query_parameter(api_call *call, const char *name, size_t name_length,
                              const char *value, size_t value_length)
{
    api_request *request = &call->request;
    if (request->error.status)
        return false;
    if (strlen(name) != name_length || strlen(value) != value_length)
        return set_problem(&request->error, HTTP_UNPROCESSABLE, "the query holds %%00");
    return read_text_field(request, name, value);
}

void api_set_fields(api_call *call, const field_set *fields, const fewest_board *board)
{
    api_request *request = &call->request;
    for (field_id id = 0; id < FIELD_ID_COUNT; id++)
        if (fields->given & request->fields.accepted & BIT(id))
            set_field_value(&request->fields, id, fields->values[id]);
    if (board) {
        request->board = *board;
        request->fields.given |= BIT(FIELD_BOARD);
    }
}

bool api_read_json_field(api_call *call, const char *name, char *text)
{
    api_request *request = &call->request;
    json_parser parser;
    field_id id = 0;
    const cJSON *value = nullptr;
    const bool is_valid =
        open_json_parser(&parser, text, strlen(text), request->engine, nullptr, &request->error) &&
        resolve_field_name(request, name, &id) && (value = parse_json_value(&parser)) &&
        expect_json_token(&parser, '\0') && read_json_field(request, id, value, nullptr);
    close_json_parser(&parser);
    return is_valid;
}

static bool read_body(api_call *call, char *body, size_t length, const fewest_budget *budget)
{
    api_request *request = &call->request;
    if (call->endpoint->read_body)
        return call->endpoint->read_body(request, body, length, budget);
    /* Where every field is optional, so is the body. */
    if (length == 0 && !call->endpoint->required_fields)
        return true;
    json_parser parser;
    const bool is_valid =
        open_json_parser(&parser, body, length, request->engine, budget, &request->error) &&
        read_json_object(request, &parser, budget);
    close_json_parser(&parser);
    return is_valid;
}

static bool check_required_fields(api_call *call, bool has_body)
{
    api_request *request = &call->request;
    const uint32_t missing = call->endpoint->required_fields & ~request->fields.given;
    if (!missing)
        return true;
    const char *name = describe_field(&request->fields, (field_id)__builtin_ctz(missing)).name;
    set_problem(&request->error, HTTP_UNPROCESSABLE, "the field \"%s\" is missing", name);
    return has_body && prepend_pointer_name(&request->error, name);
}

bool api_read_body(api_call *call, char *body, size_t length, const fewest_budget *budget)
{
    api_request *request = &call->request;
    if (call->read_stop)
        request->error.status = HTTP_NO_STATUS;
    call->read_stop = FEWEST_NOT_STOPPED;
    const field_set query_fields = request->fields;
    bool is_valid = !request->error.status && (!body || read_body(call, body, length, budget)) &&
                    check_required_fields(call, body != nullptr);
    request->board.parameters = request->fields.parameters;
    if (is_valid && call->endpoint->prepare_request)
        is_valid = call->endpoint->prepare_request(request, budget);
    assert(is_valid == !request->error.status);
    if (is_valid)
        return true;
    clear_request(request);
    if (request->error.reason) {
        call->read_stop = get_allocation_stop(budget);
        request->fields = query_fields;
    }
    return false;
}

fewest_stop api_get_read_stop(const api_call *call)
{
    return call->read_stop;
}

size_t api_get_call_memory(const api_call *call)
{
    const api_request *request = &call->request;
    return (request->task_capacity * request->task_size) + request->total_payload_size +
           (request->played_move_count * sizeof *request->played_moves);
}

size_t api_get_task_count(const api_call *call)
{
    return call->request.task_count;
}

int64_t api_get_timeout_ms(const api_call *call)
{
    return get_field_value(&call->request.fields, FIELD_TIMEOUT_MS);
}

bool api_has_timeout(const api_call *call)
{
    return has_field_value(&call->request.fields, FIELD_TIMEOUT_MS);
}

fewest_stop api_run_task(api_call *call, size_t index, fewest_solver *solver,
                         const fewest_budget *budget)
{
    api_request *request = &call->request;
    assert(index < request->task_count);
    api_task *task = get_task(request, index);
    if (task->is_invalid)
        return FEWEST_NOT_STOPPED;
    stats_meter meter;
    const bool is_measured = get_requested_stats(request, task);
    if (is_measured)
        budget = start_stats_meter(&meter, solver, budget);
    task->stop = call->endpoint->run_task(request, index, solver, budget);
    if (is_measured)
        stop_stats_meter(&meter, &task->stats);
    return task->stop;
}

void api_fail_call(api_call *call, const problem *error)
{
    call->request.error = *error;
    call->read_stop = FEWEST_NOT_STOPPED;
    clear_request(&call->request);
}

/* The same request would run out of the same budget again, so this 503 is not retryable. */
static void set_incomplete_problem(api_call *call, size_t result_count, fewest_stop reason)
{
    api_request *request = &call->request;
    if (reason == FEWEST_MEMORY)
        set_problem(&request->error, HTTP_UNAVAILABLE,
                    "a search exceeded the memory budget, with %zu of %zu boards done",
                    result_count, request->task_count);
    else
        set_problem(&request->error, HTTP_UNAVAILABLE,
                    "timeout_ms=%" PRId64 " expired with %zu of %zu boards done; %s",
                    api_get_timeout_ms(call), result_count, request->task_count,
                    call->endpoint->get_timeout_advice(request));
    request->error.reason = get_reason_name(reason);
    request->error.is_retryable = false;
}

/* Sets the request's error if its tasks call for one. Returns whether none was stopped early. */
static bool check_tasks(api_call *call)
{
    api_request *request = &call->request;
    uint32_t stops = 0;
    size_t result_count = 0;
    for (size_t i = 0; i < request->task_count; i++) {
        const api_task *task = get_task(request, i);
        stops |= task->stop ? BIT(task->stop) : 0;
        result_count += task->has_result;
    }
    if (stops & BIT(FEWEST_CANCELLED)) {
        set_shutdown_problem(&request->error);
        clear_request(request);
    } else if (call->endpoint->get_timeout_advice && result_count < request->task_count) {
        set_incomplete_problem(call, result_count,
                               stops & BIT(FEWEST_MEMORY) ? FEWEST_MEMORY : FEWEST_TIMEOUT);
    }
    return stops == 0;
}

api_reply api_finish_call(api_call *call)
{
    const api_request *request = &call->request;
    const bool is_complete = check_tasks(call);
    if (request->error.status)
        return (api_reply){request->error.status, PROBLEM_CONTENT_TYPE,
                           .is_retryable = request->error.is_retryable};
    return (api_reply){
        HTTP_OK, call->endpoint->returns_text ? "text/plain; charset=utf-8" : "application/json",
        .is_cacheable = is_complete && !request->has_random_seed &&
                        !get_field_value(&request->fields, FIELD_STATS)};
}

const problem *api_get_problem(const api_call *call)
{
    return call->request.error.status ? &call->request.error : nullptr;
}

bool api_write_reply_chunk(api_call *call, string_buffer *out)
{
    if (call->request.error.status) {
        write_problem(&call->request.error, out);
        return false;
    }
    const size_t start = out->length;
    bool has_more = true;
    while (has_more && !out->has_failed && out->length - start <= MIN_CHUNK_SIZE)
        has_more = call->endpoint->write_reply_part(&call->request, call->next_reply_part++, out);
    return has_more;
}

void api_count_results(const api_call *call, uint64_t counts[FEWEST_STATUS_COUNT])
{
    for (size_t i = 0; i < call->request.task_count && !call->endpoint->omits_outcomes; i++) {
        const api_task *task = get_task(&call->request, i);
        /* Excludes a board that was not searched: an invalid one, or a plain shuffle. */
        if (task->outcome.status != FEWEST_UNDECIDED || task->stop)
            counts[task->outcome.status]++;
    }
}

void api_end_call(api_call *call)
{
    clear_request(&call->request);
}
