/* Running tasks, and the budget callbacks through which the scheduler controls them. */
#include "server/scheduler/worker.h"
#include "server/scheduler/memory_arbiter.h"
#include "server/scheduler/run_queue.h"
#include "server/scheduler/worker_pool.h"

#include <sys/resource.h>
#include <unistd.h>

constexpr int64_t ACCOUNTING_INTERVAL = 250 * MICROSECOND;
constexpr int64_t IDLE_THREAD_TIMEOUT = 2 * SECOND;

/* A shared task that ends sooner would not repay waking a helper. */
constexpr int64_t HELPER_DELAY = MILLISECOND;

/* Cheap tasks are claimed in runs, or workers would mostly contend for `next_task_index`. */
constexpr int64_t CHEAP_CLAIM_TIME = 50 * MICROSECOND;
constexpr size_t MAX_CLAIM_SIZE = 64;

/* What a task may have lacked, for a shared table, if it fails without calling wait_for_memory. */
constexpr size_t UNREPORTED_ALLOCATION_SIZE = 4 << 20;

/* What `prepare` allocates is not solver memory, so an estimate stands in for it. */
static void publish_task_memory(struct worker *worker)
{
    const size_t size = worker->is_preparing ? estimate_job_data_size(worker->job)
                                             : fewest_solver_memory(worker->solver);
    atomic_store_explicit(&worker->task_memory, size, memory_order_relaxed);
}

/* The point at which a worker can be preempted. It takes the mutex only if there is a reason. */
static void poll_scheduler(struct worker *worker, int64_t now)
{
    struct scheduler *scheduler = worker->scheduler;
    publish_task_memory(worker);
    bool should_reschedule = worker->should_yield || worker->state != WORKER_RUNNING;
    if (!should_reschedule && now - worker->accounted_time >= ACCOUNTING_INTERVAL) {
        account_cpu_time(worker, now);
        should_reschedule = get_preemption_level(worker->job) > worker->priority_level ||
                            now >= scheduler->next_expiry_time;
    }
    const bool should_invite_helpers = worker->share_time && now >= worker->share_time;
    if (!should_reschedule && !should_invite_helpers)
        return;
    pthread_mutex_lock(&scheduler->mutex);
    if (should_invite_helpers) {
        worker->accepts_helpers = true;
        worker->share_time = 0;
    }
    wait_for_run_slot(worker);
    pthread_mutex_unlock(&scheduler->mutex);
}

static bool poll_cancellation(void *context)
{
    poll_scheduler(context, fewest_now());
    return is_task_cancelled(context);
}

static bool wait_for_memory(void *context, size_t size)
{
    struct worker *worker = context;
    publish_task_memory(worker);
    pthread_mutex_lock(&worker->scheduler->mutex);
    const bool is_granted = acquire_task_memory(worker, size);
    pthread_mutex_unlock(&worker->scheduler->mutex);
    worker->was_refused |= !is_granted;
    return is_granted;
}

static fewest_budget make_budget(struct worker *worker)
{
    return (fewest_budget){.deadline = worker->deadline == INT64_MAX ? 0 : worker->deadline,
                           .cancelled = poll_cancellation,
                           .wait_for_memory = wait_for_memory,
                           .context = worker};
}

static void join_helpers(struct worker *worker)
{
    struct scheduler *scheduler = worker->scheduler;
    pthread_mutex_lock(&scheduler->mutex);
    worker->accepts_helpers = false;
    if (worker->helper_count > 0) {
        release_run_slot(worker, WORKER_JOINING);
        dispatch_workers(scheduler);
        while (worker->helper_count > 0)
            pthread_cond_wait(&worker->wakeup, &scheduler->mutex);
        wait_for_run_slot(worker);
    }
    pthread_mutex_unlock(&scheduler->mutex);
}

static void share_task(void *context, fewest_solver *solver, fewest_shared_task task,
                       void *argument)
{
    struct worker *worker = context;
    const fewest_budget budget = make_budget(worker);
    worker->shared_task = task;
    worker->shared_argument = argument;
    worker->share_time = fewest_now() + HELPER_DELAY;
    task(solver, &budget, argument);
    if (!worker->share_time)
        join_helpers(worker);
    worker->share_time = 0;
}

static void begin_task(struct worker *worker, int64_t now)
{
    const struct job *job = worker->job;
    worker->deadline = get_job_deadline(job);
    if (job->task_timeout)
        worker->deadline = get_earlier_time(worker->deadline, now + job->task_timeout);
    worker->spurious_failure_count = 0;
    worker->was_refused = false;
    atomic_store_explicit(&worker->task_start_time, now, memory_order_relaxed);
    atomic_store_explicit(&worker->task_cpu_time, 0, memory_order_relaxed);
    poll_scheduler(worker, now);
}

static void end_task(struct worker *worker)
{
    struct scheduler *scheduler = worker->scheduler;
    if (!worker->is_contender && !worker->is_evicted &&
        scheduler->reserve_size == scheduler->reserve_capacity)
        return;
    fewest_solver_trim(worker->solver);
    pthread_mutex_lock(&scheduler->mutex);
    worker->task_memory = 0;
    end_memory_contention(worker);
    pthread_mutex_unlock(&scheduler->mutex);
}

/* Returns whether the task of `worker`, which has stopped for `reason`, is to run again. */
static bool prepare_restart(struct worker *worker, fewest_stop reason, bool is_first_attempt)
{
    if (reason == FEWEST_MEMORY && is_first_attempt && !worker->was_refused &&
        get_shortfall(worker->scheduler, UNREPORTED_ALLOCATION_SIZE) > 0 &&
        wait_for_memory(worker, UNREPORTED_ALLOCATION_SIZE))
        return true;
    if (reason == FEWEST_NOT_STOPPED || !worker->is_evicted)
        return false;
    fewest_solver_trim(worker->solver);
    pthread_mutex_lock(&worker->scheduler->mutex);
    wait_for_restart(worker, atomic_exchange(&worker->task_memory, 0));
    pthread_mutex_unlock(&worker->scheduler->mutex);
    return !worker->job->is_cancelled;
}

static void run_task(struct worker *worker, size_t task_index, int64_t now)
{
    struct job *job = worker->job;
    begin_task(worker, now);
    fewest_budget budget = make_budget(worker);
    budget.share_task = worker->scheduler->config.slot_count > 1 ? share_task : nullptr;
    for (bool is_first_attempt = true;; is_first_attempt = false) {
        const fewest_stop reason =
            job->callbacks->run_task(job, task_index, worker->solver, &budget);
        if (!prepare_restart(worker, reason, is_first_attempt))
            break;
        budget.share_task = nullptr;
    }
    end_task(worker);
}

/* Runs the first task, and then claims more until the job has none left, stops or must yield. */
static void run_tasks(struct worker *worker)
{
    struct job *job = worker->job;
    int64_t now = fewest_now();
    for (size_t index = worker->first_task_index, claim_size = 1; index < job->plan.task_count;) {
        const int64_t claim_time = now;
        for (const size_t end = index + claim_size; index < end && index < job->plan.task_count;
             index++) {
            if (job->is_cancelled || now >= get_job_deadline(job))
                return;
            run_task(worker, index, now);
            now = fewest_now();
        }
        if (!job->is_synchronous &&
            (worker->should_yield || get_priority_level(job) > worker->priority_level))
            return;
        if (now - claim_time >= CHEAP_CLAIM_TIME)
            claim_size = (claim_size + 3) / 4;
        else if (claim_size < MAX_CLAIM_SIZE)
            claim_size *= 2;
        index = atomic_fetch_add(&job->next_task_index, claim_size);
    }
}

static void prepare_job(struct worker *worker)
{
    struct job *job = worker->job;
    job_plan plan = {};
    worker->is_preparing = true;
    begin_task(worker, fewest_now());
    const fewest_budget budget = make_budget(worker);
    for (bool is_first_attempt = true;
         prepare_restart(worker, job->callbacks->prepare(job, &budget, &plan), is_first_attempt);)
        is_first_attempt = false;
    worker->is_preparing = false;
    end_task(worker);

    pthread_mutex_lock(&worker->scheduler->mutex);
    job->plan = plan;
    record_job_data_size(worker->scheduler, job, estimate_job_data_size(job));
    job->is_prepared = true;
    worker->first_task_index = job->next_task_index++;
    dispatch_workers(worker->scheduler);
    pthread_mutex_unlock(&worker->scheduler->mutex);
}

static void help_parent(struct worker *helper)
{
    const struct worker *parent = helper->parent;
    helper->deadline = parent->deadline;
    helper->spurious_failure_count = 0;
    helper->task_start_time = fewest_now();
    helper->task_cpu_time = parent->task_cpu_time;
    const fewest_budget budget = make_budget(helper);
    parent->shared_task(helper->solver, &budget, parent->shared_argument);
}

void execute_assigned_job(struct worker *worker)
{
    const bool is_prepared = worker->job->is_prepared;
    worker->accounted_time = fewest_now();
    worker->priority_level = get_priority_level(worker->job);
    pthread_mutex_unlock(&worker->scheduler->mutex);
    if (worker->parent) {
        help_parent(worker);
    } else {
        if (!is_prepared)
            prepare_job(worker);
        run_tasks(worker);
    }
    pthread_mutex_lock(&worker->scheduler->mutex);
    worker->task_memory = 0;
    end_memory_contention(worker);
    leave_job(worker);
}

/* Returns false if the thread should exit. The last one stays, so that a job can always start. */
static bool wait_for_job(struct worker *worker)
{
    struct scheduler *scheduler = worker->scheduler;
    int64_t deadline = fewest_now() + IDLE_THREAD_TIMEOUT;
    while (worker->state == WORKER_IDLE && !scheduler->is_stopping) {
        if (wait_for_condition(&worker->wakeup, &scheduler->mutex, deadline) ||
            worker->state != WORKER_IDLE)
            continue;
        if (scheduler->thread_count > 1)
            break;
        fewest_solver_trim(worker->solver);
        deadline = INT64_MAX;
    }
    return worker->state != WORKER_IDLE;
}

void *run_worker_thread(void *argument)
{
    struct worker *worker = argument;
    struct scheduler *scheduler = worker->scheduler;
    /* On Linux a nice value belongs to one thread. */
    setpriority(PRIO_PROCESS, (id_t)gettid(), scheduler->nice_value);
    pthread_mutex_lock(&scheduler->mutex);
    while (wait_for_job(worker))
        execute_assigned_job(worker);
    destroy_worker(worker);
    pthread_mutex_unlock(&scheduler->mutex);
    return nullptr;
}
