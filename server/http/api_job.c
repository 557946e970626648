/* An API call as a job of the scheduler. */
#include "server/http/api_job.h"
#include "server/clock.h"

#include <sys/param.h>

/* An expired batch has a result for each board, so its body gets at least this long to be parsed.
 */
constexpr int64_t MIN_PARSE_TIMEOUT_MS = 1000;

/* Freeing this much data is followed by malloc_trim at once, and not only within a second. */
constexpr size_t TRIMMED_DATA_SIZE = 1 << 20;

static fewest_stop parse_body(struct job *base, const fewest_budget *budget, job_plan *plan)
{
    api_job *job = base->context;
    request_body *body = job->body;
    job->has_read_body = true;
    if (!api_read_body(&job->call, body ? body->bytes : nullptr, base->input_size, budget) &&
        api_get_read_stop(&job->call))
        return api_get_read_stop(&job->call);
    if (body)
        clear_body(body, &job->service->heap);
    *plan = (job_plan){api_get_task_count(&job->call),
                       job->start_time + api_get_timeout_ms(&job->call) * MILLISECOND,
                       api_get_call_memory(&job->call)};
    return FEWEST_NOT_STOPPED;
}

static fewest_stop run_task(struct job *base, size_t task_index, fewest_solver *solver,
                            const fewest_budget *budget)
{
    api_job *job = base->context;
    return api_run_task(&job->call, task_index, solver, budget);
}

static void notify_finished(struct job *base)
{
    const api_job *job = base->context;
    job->listener.notify(job->listener.context);
}

static const job_callbacks callbacks = {parse_body, run_task, notify_finished};

static enum MHD_Result read_query_parameter(void *call, [[maybe_unused]] enum MHD_ValueKind kind,
                                            const char *name, size_t name_length, const char *value,
                                            size_t value_length)
{
    const bool is_stray_ampersand = name_length == 0 && !value;
    return is_stray_ampersand || api_read_query_parameter(call, name, name_length,
                                                          value ? value : "", value_length)
               ? MHD_YES
               : MHD_NO;
}

void begin_api_job(api_job *job, http_service *service, http_route route,
                   struct MHD_Connection *handle, request_body *body)
{
    job->service = service;
    job->puzzle_index = route.puzzle_index;
    job->body = body;
    job->start_time = fewest_now();
    job->has_read_body = job->is_refused = false;
    const int64_t max_timeout_ms = service->config->max_timeout_ms;
    api_begin_call(&job->call, (api_config){service->engine, max_timeout_ms},
                   fewest_puzzle_at(route.puzzle_index), route.endpoint_index);
    const int64_t default_timeout_ms = api_get_timeout_ms(&job->call);
    MHD_get_connection_values_n(handle, MHD_GET_ARGUMENT_KIND, read_query_parameter, &job->call);

    /* Unless the query has set timeout_ms, the body may still raise it. */
    const int64_t query_timeout_ms = api_get_timeout_ms(&job->call);
    const int64_t timeout_ms =
        query_timeout_ms == default_timeout_ms ? max_timeout_ms : query_timeout_ms;
    job->job = (struct job){.callbacks = &callbacks,
                            .context = job,
                            .plan.deadline = job->start_time +
                                             MAX(timeout_ms, MIN_PARSE_TIMEOUT_MS) * MILLISECOND,
                            .input_size = body ? body->length : 0};
}

bool run_api_job(api_job *job, fewest_solver *solver, job_listener listener)
{
    struct scheduler *scheduler = job->service->scheduler;
    if (try_job_inline(scheduler, &job->job, solver))
        return true;
    job->listener = listener;
    if (submit_job(scheduler, &job->job))
        return false;
    job->is_refused = true;
    return true;
}

/* Sets `error` if the scheduler, and not the call, determines the reply. */
static void find_scheduling_problem(const api_job *job, problem *error)
{
    if (job->is_refused)
        set_problem(error, HTTP_UNAVAILABLE,
                    "every worker is busy and the queue is full; retry shortly");
    else if (job->job.is_cancelled)
        set_shutdown_problem(error);
    else if (!job->has_read_body)
        set_problem(error, HTTP_UNAVAILABLE,
                    "no worker or memory became free to parse the body; retry shortly");
}

api_reply finish_api_job(api_job *job)
{
    http_service *service = job->service;
    if (!job->is_refused)
        count_call_results(&service->metrics, job->puzzle_index, &job->call);
    problem error;
    error.status = HTTP_NO_STATUS;
    find_scheduling_problem(job, &error);
    if (error.status)
        api_fail_call(&job->call, &error);
    if (job->body)
        clear_body(job->body, &service->heap);
    const api_reply reply = api_finish_call(&job->call);
    if (job->job.data_size > 0)
        set_job_data_size(service->scheduler, &job->job, api_get_call_memory(&job->call));
    return reply;
}

void end_api_job(api_job *job)
{
    api_end_call(&job->call);
    if (job->job.data_size >= TRIMMED_DATA_SIZE)
        trim_heap(&job->service->heap);
    set_job_data_size(job->service->scheduler, &job->job, 0);
}
