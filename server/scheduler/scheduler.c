/* The scheduler's entry points. */
#include "server/scheduler/scheduler.h"
#include "server/scheduler/memory_arbiter.h"
#include "server/scheduler/run_queue.h"
#include "server/scheduler/worker.h"
#include "server/scheduler/worker_pool.h"

#include <assert.h>
#include <sys/param.h>
#include <sys/resource.h>

/* About what handing a job to a worker and back would add to its latency. */
constexpr int64_t INLINE_TIME_LIMIT = 100 * MICROSECOND;

/* An input of this size is parsed in a few dozen microseconds. */
constexpr size_t INLINE_INPUT_LIMIT = 4096;

/* Threads get a quarter of the budget, and at least two for each run slot. */
static int get_max_thread_count(const fewest_engine *engine, int slot_count)
{
    const size_t affordable_count = fewest_memory_limit(engine) / 4 / WORKER_THREAD_CHARGE;
    return MAX((int)MIN(affordable_count, 4096), 2 * slot_count);
}

struct scheduler *create_scheduler(fewest_engine *engine, scheduler_config config)
{
    assert(config.slot_count > 0);
    struct scheduler *created = fewest_alloc(engine, sizeof *created);
    if (!created)
        return nullptr;
    *created = (struct scheduler){
        .engine = engine,
        .config = config,
        .mutex = PTHREAD_MUTEX_INITIALIZER,
        .next_expiry_time = INT64_MAX,
        .run_thread = run_worker_thread,
        .max_thread_count = get_max_thread_count(engine, config.slot_count),
        .nice_value = getpriority(PRIO_PROCESS, 0) + config.niceness,
        .thread_exited = PTHREAD_COND_INITIALIZER,
        .memory_changed = PTHREAD_COND_INITIALIZER,
        .reserve_capacity = config.max_job_count > 0 ? fewest_memory_limit(engine) / 32 : 0,
    };
    TAILQ_INIT(&created->jobs);
    pthread_mutex_lock(&created->mutex);
    refill_reserve(created);
    const bool is_started = config.max_job_count == 0 || obtain_idle_worker(created, 1);
    pthread_mutex_unlock(&created->mutex);
    if (is_started)
        return created;
    destroy_scheduler(created);
    return nullptr;
}

void destroy_scheduler(struct scheduler *scheduler)
{
    if (!scheduler)
        return;
    pthread_mutex_lock(&scheduler->mutex);
    assert(scheduler->job_count == 0);
    scheduler->is_stopping = true;
    wake_job_workers(scheduler, nullptr);
    while (scheduler->thread_count > 0)
        pthread_cond_wait(&scheduler->thread_exited, &scheduler->mutex);
    assert(LIST_EMPTY(&scheduler->workers));
    pthread_mutex_unlock(&scheduler->mutex);
    pthread_mutex_destroy(&scheduler->mutex);
    fewest_release(scheduler->engine, scheduler->reserve_size);
    fewest_free(scheduler->engine, scheduler, sizeof *scheduler);
}

bool try_job_inline(struct scheduler *scheduler, struct job *job, fewest_solver *solver)
{
    if (job->callbacks->prepare &&
        (job->input_size > INLINE_INPUT_LIMIT ||
         job->callbacks->prepare(job, &(fewest_budget){}, &job->plan) != FEWEST_NOT_STOPPED))
        return false;
    job->is_prepared = true;
    const uint64_t initial_states = fewest_states_searched(solver);
    const fewest_budget budget = {.deadline = fewest_now() + INLINE_TIME_LIMIT};
    size_t index = 0;
    while (index < job->plan.task_count && (index == 0 || fewest_now() < budget.deadline) &&
           job->callbacks->run_task(job, index, solver, &budget) == FEWEST_NOT_STOPPED)
        index++;
    scheduler->state_count += fewest_states_searched(solver) - initial_states;
    atomic_store_explicit(&job->next_task_index, index, memory_order_relaxed);
    return index == job->plan.task_count;
}

bool submit_job(struct scheduler *scheduler, struct job *job)
{
    pthread_mutex_lock(&scheduler->mutex);
    const bool is_admitted = scheduler->job_count < scheduler->config.max_job_count;
    if (is_admitted) {
        enqueue_job(scheduler, job);
        dispatch_workers(scheduler);
    }
    pthread_mutex_unlock(&scheduler->mutex);
    return is_admitted;
}

static void mark_job_cancelled(struct scheduler *scheduler, struct job *job)
{
    job->is_cancelled = true;
    wake_job_workers(scheduler, job);
}

void cancel_job(struct scheduler *scheduler, struct job *job)
{
    pthread_mutex_lock(&scheduler->mutex);
    if (job->is_queued) {
        mark_job_cancelled(scheduler, job);
        dispatch_workers(scheduler);
    }
    pthread_mutex_unlock(&scheduler->mutex);
}

void expire_jobs(struct scheduler *scheduler)
{
    pthread_mutex_lock(&scheduler->mutex);
    dispatch_workers(scheduler);
    pthread_mutex_unlock(&scheduler->mutex);
}

void cancel_all_jobs(struct scheduler *scheduler)
{
    pthread_mutex_lock(&scheduler->mutex);
    scheduler->cancels_all_jobs = true;
    struct job *job;
    TAILQ_FOREACH (job, &scheduler->jobs, link)
        mark_job_cancelled(scheduler, job);
    dispatch_workers(scheduler);
    pthread_mutex_unlock(&scheduler->mutex);
}

struct worker *attach_worker(struct scheduler *scheduler)
{
    pthread_mutex_lock(&scheduler->mutex);
    struct worker *worker = create_worker(scheduler);
    if (worker)
        worker->is_attached = true;
    pthread_mutex_unlock(&scheduler->mutex);
    return worker;
}

void detach_worker(struct worker *worker)
{
    if (!worker)
        return;
    struct scheduler *scheduler = worker->scheduler;
    pthread_mutex_lock(&scheduler->mutex);
    destroy_worker(worker);
    pthread_mutex_unlock(&scheduler->mutex);
}

void run_job(struct worker *worker, struct job *job)
{
    struct scheduler *scheduler = worker->scheduler;
    pthread_mutex_lock(&scheduler->mutex);
    job->is_synchronous = true;
    job->worker_count = 1;
    enqueue_job(scheduler, job);
    worker->job = job;
    worker->first_task_index = job->is_prepared ? job->next_task_index++ : 0;
    worker->deadline = get_job_deadline(job);
    wait_for_run_slot(worker);
    execute_assigned_job(worker);
    pthread_mutex_unlock(&scheduler->mutex);
}

bool reserve_memory(struct scheduler *scheduler, size_t size)
{
    if (try_reserve_memory(scheduler, size))
        return true;
    pthread_mutex_lock(&scheduler->mutex);
    reclaim_memory(scheduler, size + get_reply_margin(scheduler));
    const bool is_reserved = try_reserve_memory(scheduler, size);
    pthread_mutex_unlock(&scheduler->mutex);
    return is_reserved;
}

void set_transient_memory_use(struct scheduler *scheduler, bool is_in_use)
{
    pthread_mutex_lock(&scheduler->mutex);
    scheduler->has_transient_memory = is_in_use;
    pthread_mutex_unlock(&scheduler->mutex);
}

bool add_input_size(struct scheduler *scheduler, size_t size)
{
    if ((scheduler->input_size += size) <= 3 * get_budget_fraction(scheduler, 8))
        return true;
    scheduler->input_size -= size;
    return false;
}

void subtract_input_size(struct scheduler *scheduler, size_t size)
{
    scheduler->input_size -= size;
}

void set_job_data_size(struct scheduler *scheduler, struct job *job, size_t size)
{
    assert(!job->is_queued);
    if (size == job->data_size)
        return;
    pthread_mutex_lock(&scheduler->mutex);
    record_job_data_size(scheduler, job, size);
    dispatch_workers(scheduler);
    pthread_mutex_unlock(&scheduler->mutex);
}

scheduler_statistics get_scheduler_statistics(struct scheduler *scheduler)
{
    pthread_mutex_lock(&scheduler->mutex);
    scheduler_statistics statistics = {
        .running_count = scheduler->running_count,
        .memory_used = fewest_memory_used(scheduler->engine) - scheduler->reserve_size,
        .state_count = scheduler->state_count,
        .eviction_count = scheduler->eviction_count,
    };
    const struct job *job;
    TAILQ_FOREACH (job, &scheduler->jobs, link)
        statistics.waiting_job_count += job->running_count == 0;
    pthread_mutex_unlock(&scheduler->mutex);
    return statistics;
}
