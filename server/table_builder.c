/* Building the solver's shared tables in the background, at start-up. */
#include "server/table_builder.h"
#include "server/clock.h"
#include "server/http/service.h"
#include "server/log.h"

#include <sys/resource.h>
#include <unistd.h>

constexpr int MAX_RETRY_COUNT = 50;
constexpr useconds_t RETRY_INTERVAL_MICROSECONDS = 100'000;

static bool is_draining(void *context)
{
    return ((const http_service *)context)->is_draining;
}

static fewest_stop build_tables(http_service *service)
{
    const fewest_budget budget = {.cancelled = is_draining, .context = service};
    /* A build needs more memory than the finished table keeps. */
    set_transient_memory_use(service->scheduler, true);
    fewest_solver *solver = fewest_solver_new(service->engine);
    const fewest_stop stop = solver ? fewest_prepare(solver, &budget) : FEWEST_MEMORY;
    fewest_solver_free(solver);
    set_transient_memory_use(service->scheduler, false);
    return stop;
}

static bool has_unfinished_jobs(struct scheduler *scheduler)
{
    const scheduler_statistics statistics = get_scheduler_statistics(scheduler);
    return statistics.running_count > 0 || statistics.waiting_job_count > 0;
}

/* A budget that is too small for some tables still ends in readiness: only speed depends on them.
 */
void *run_table_builder(void *argument)
{
    http_service *service = argument;
    const int64_t start_time = fewest_now();
    const id_t thread_id = (id_t)gettid();
    setpriority(PRIO_PROCESS, thread_id, getpriority(PRIO_PROCESS, thread_id) + WORKER_NICENESS);
    fewest_stop stop = build_tables(service);
    /* Searches may hold the memory only briefly. */
    for (int retry_count = 0; stop == FEWEST_MEMORY && retry_count < MAX_RETRY_COUNT &&
                              !service->is_draining && has_unfinished_jobs(service->scheduler);
         retry_count++) {
        usleep(RETRY_INTERVAL_MICROSECONDS);
        stop = build_tables(service);
    }
    if (stop == FEWEST_CANCELLED)
        return nullptr;
    log_entry entry;
    begin_log_entry(&entry, stop ? "warn" : "info", "ready");
    add_log_integer(&entry, "milliseconds", (fewest_now() - start_time) / MILLISECOND);
    if (stop)
        add_log_string(&entry, "detail",
                       "some tables do not fit --memory-mib, so deep triangles may time out");
    submit_log_entry(&entry);
    service->has_tables = true;
    return nullptr;
}
