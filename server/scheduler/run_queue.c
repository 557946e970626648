/* Granting run slots to jobs. */
#include "server/scheduler/run_queue.h"
#include "server/scheduler/worker_pool.h"

#include <assert.h>

static int get_time_level(int64_t cpu_time)
{
    const uint64_t milliseconds = (uint64_t)(cpu_time / MILLISECOND);
    return milliseconds ? 64 - __builtin_clzll(milliseconds) : 0;
}

int get_priority_level(const struct job *job)
{
    return get_time_level(job->cpu_time);
}

int get_preemption_level(const struct job *job)
{
    return get_time_level(job->cpu_time / 4 * 3);
}

/* Equal jobs get one slot each before any gets a second, so fewer tasks are suspended later. */
static bool has_precedence(const struct job *first, const struct job *second)
{
    const int level_difference = get_priority_level(first) - get_priority_level(second);
    if (level_difference != 0)
        return level_difference < 0;
    if (first->running_count != second->running_count)
        return first->running_count < second->running_count;
    return first->arrival_index < second->arrival_index;
}

void record_job_data_size(struct scheduler *scheduler, struct job *job, size_t size)
{
    scheduler->job_data_size = scheduler->job_data_size - job->data_size + size;
    job->data_size = size;
}

void enqueue_job(struct scheduler *scheduler, struct job *job)
{
    job->is_queued = true;
    job->is_prepared |= !job->callbacks->prepare;
    job->is_cancelled = scheduler->cancels_all_jobs;
    job->arrival_index = scheduler->arrival_count++;
    TAILQ_INSERT_TAIL(&scheduler->jobs, job, link);
    scheduler->job_count++;
    record_job_data_size(scheduler, job, job->plan.data_size);
}

static void finish_job(struct scheduler *scheduler, struct job *job)
{
    assert(job->worker_count == 0 && job->running_count == 0);
    TAILQ_REMOVE(&scheduler->jobs, job, link);
    scheduler->job_count--;
    job->is_queued = false;
    if (!job->is_synchronous)
        job->callbacks->notify_finished(job);
}

/* A job that has workers is left to them: each one watches the deadline while it waits. */
static void finish_ended_jobs(struct scheduler *scheduler, int64_t now)
{
    int64_t next_expiry_time = INT64_MAX;
    for (struct job *job = TAILQ_FIRST(&scheduler->jobs), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        if (job->worker_count > 0)
            continue;
        if (job->is_cancelled || now >= get_job_deadline(job) ||
            (job->is_prepared && job->next_task_index >= job->plan.task_count))
            finish_job(scheduler, job);
        else
            next_expiry_time = get_earlier_time(next_expiry_time, get_job_deadline(job));
    }
    scheduler->next_expiry_time = next_expiry_time;
}

/* Half of the threads are kept for the first worker of each job. */
static int get_thread_limit(const struct scheduler *scheduler, const struct job *job)
{
    return job->worker_count == 0 ? scheduler->max_thread_count : scheduler->max_thread_count / 2;
}

/* Results cannot be evicted. If jobs that together exceed the budget ran at once, all would stall
 * half-way, so a large one starts only when the data of the others leaves room for its own. */
static bool has_room_for_data(const struct scheduler *scheduler, const struct job *job)
{
    const size_t size = estimate_job_data_size(job);
    return size <= get_budget_fraction(scheduler, 256) ||
           scheduler->job_data_size <= get_budget_fraction(scheduler, 16) ||
           scheduler->job_data_size + size <= get_budget_fraction(scheduler, 2);
}

static bool needs_worker(const struct scheduler *scheduler, const struct job *job, int64_t now)
{
    if (job->worker_count == 0)
        return job->is_prepared || has_room_for_data(scheduler, job);
    return job->is_prepared && !job->is_synchronous && !job->is_cancelled &&
           job->next_task_index < job->plan.task_count &&
           job->worker_count < scheduler->config.slot_count && now < get_job_deadline(job);
}

/* What could use a run slot. */
typedef struct {
    struct job *job;       /* nullptr if nothing could */
    struct worker *worker; /* a suspended worker of `job`, or nullptr if it needs a new one */
} slot_candidate;

static slot_candidate find_best_candidate(struct scheduler *scheduler, int64_t now,
                                          bool can_start_thread)
{
    slot_candidate best = {};
    int occupied_thread_count = 0;
    struct worker *worker;
    LIST_FOREACH (worker, &scheduler->workers, link) {
        occupied_thread_count += worker->state != WORKER_IDLE && !worker->is_attached;
        if (worker->state == WORKER_READY && (!best.job || has_precedence(worker->job, best.job)))
            best = (slot_candidate){worker->job, worker};
    }
    if (!can_start_thread && occupied_thread_count == scheduler->thread_count)
        return best;
    struct job *job;
    TAILQ_FOREACH (job, &scheduler->jobs, link)
        if (needs_worker(scheduler, job, now) &&
            occupied_thread_count < get_thread_limit(scheduler, job) &&
            (!best.job || has_precedence(job, best.job)))
            best = (slot_candidate){job, nullptr};
    return best;
}

static void grant_run_slot(struct worker *worker)
{
    worker->state = WORKER_RUNNING;
    worker->should_yield = false;
    worker->job->running_count++;
    worker->scheduler->running_count++;
    pthread_cond_signal(&worker->wakeup);
}

/* Starts a worker on the next task of `job`, or as a helper of `parent` if that is not nullptr. */
static bool start_worker(struct scheduler *scheduler, struct job *job, struct worker *parent)
{
    struct worker *worker = obtain_idle_worker(scheduler, get_thread_limit(scheduler, job));
    if (!worker)
        return false;
    worker->job = job;
    worker->parent = parent;
    job->worker_count++;
    if (parent) {
        parent->helper_count++;
    } else if (job->is_prepared) {
        worker->first_task_index = job->next_task_index++;
    } else {
        record_job_data_size(scheduler, job, estimate_job_data_size(job));
    }
    grant_run_slot(worker);
    return true;
}

static bool start_helper(struct scheduler *scheduler)
{
    struct worker *parent = nullptr;
    struct worker *worker;
    LIST_FOREACH (worker, &scheduler->workers, link)
        if (worker->accepts_helpers && worker->state == WORKER_RUNNING &&
            (!parent || worker->helper_count < parent->helper_count))
            parent = worker;
    return parent && start_worker(scheduler, parent->job, parent);
}

/* One worker at a time: when it yields, it dispatches again, which preempts the next. */
static void preempt_worker(struct scheduler *scheduler, const struct job *waiting_job)
{
    struct worker *victim = nullptr;
    struct worker *worker;
    LIST_FOREACH (worker, &scheduler->workers, link)
        if (worker->state == WORKER_RUNNING && !worker->should_yield &&
            (!victim || has_precedence(victim->job, worker->job)))
            victim = worker;
    if (victim && get_preemption_level(victim->job) > get_priority_level(waiting_job))
        victim->should_yield = true;
}

void dispatch_workers(struct scheduler *scheduler)
{
    const int64_t now = fewest_now();
    finish_ended_jobs(scheduler, now);
    for (bool can_start_thread = true; scheduler->pause_count == 0;) {
        const slot_candidate best = find_best_candidate(scheduler, now, can_start_thread);
        if (scheduler->running_count == scheduler->config.slot_count) {
            if (best.job)
                preempt_worker(scheduler, best.job);
            return;
        }
        if (best.worker)
            grant_run_slot(best.worker);
        else if (best.job)
            can_start_thread &= start_worker(scheduler, best.job, nullptr);
        else if (!start_helper(scheduler))
            return;
    }
}

void account_cpu_time(struct worker *worker, int64_t now)
{
    const int64_t elapsed = now - worker->accounted_time;
    const uint64_t states = fewest_states_searched(worker->solver);
    worker->job->cpu_time += elapsed;
    worker->task_cpu_time += elapsed;
    worker->scheduler->state_count += states - worker->accounted_states;
    worker->accounted_time = now;
    worker->accounted_states = states;
}

void release_run_slot(struct worker *worker, worker_state state)
{
    struct scheduler *scheduler = worker->scheduler;
    if (worker->state == WORKER_RUNNING) {
        account_cpu_time(worker, fewest_now());
        worker->job->running_count--;
        if (--scheduler->running_count == 0 && scheduler->pause_count > 0)
            pthread_cond_broadcast(&scheduler->memory_changed);
    }
    worker->state = state;
}

void wait_for_run_slot(struct worker *worker)
{
    release_run_slot(worker, WORKER_READY);
    dispatch_workers(worker->scheduler);
    while (worker->state == WORKER_READY) {
        if (should_stop_task(worker))
            worker->state = WORKER_BLOCKED;
        else
            wait_for_condition(&worker->wakeup, &worker->scheduler->mutex, worker->deadline);
    }
    worker->accounted_time = fewest_now();
    worker->priority_level = get_priority_level(worker->job);
}

void leave_job(struct worker *worker)
{
    struct scheduler *scheduler = worker->scheduler;
    struct job *job = worker->job;
    release_run_slot(worker, WORKER_IDLE);
    if (worker->parent) {
        /* A helper returns only when no work is left for another. */
        worker->parent->accepts_helpers = false;
        worker->parent->helper_count--;
        pthread_cond_signal(&worker->parent->wakeup);
    }
    worker->job = nullptr;
    worker->parent = nullptr;
    job->worker_count--;
    /* obtain_idle_worker takes the first, and this one's caches and scratch memory are warm. */
    LIST_REMOVE(worker, link);
    LIST_INSERT_HEAD(&scheduler->workers, worker, link);
    dispatch_workers(scheduler);
}
