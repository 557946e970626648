/* Deciding which task gets memory when the budget is exhausted. */
#include "server/scheduler/memory_arbiter.h"
#include "server/scheduler/run_queue.h"
#include "server/scheduler/worker_pool.h"

#include <sys/param.h>

constexpr int64_t SHORT_TASK_CPU_TIME = 100 * MILLISECOND;

/* A task that resumes counts as a contender for this much CPU time, or while it is large. */
constexpr int64_t CONTENTION_CPU_TIME = 500 * MILLISECOND;

/* Searches free memory without telling the scheduler, so waiting tasks also poll. */
constexpr int64_t POLL_INTERVAL = 2 * MILLISECOND;
constexpr int64_t THROTTLED_POLL_INTERVAL = 200 * MILLISECOND;

constexpr int64_t MAX_PAUSE_TIME = SECOND;
constexpr int64_t MAX_RECLAIM_TIME = 100 * MILLISECOND;

/* A search reports a block's growth, but a small block is copied, and so briefly exists twice. */
constexpr size_t MAX_COPIED_BLOCK_SIZE = 128 << 10;

/* Consecutive allocations that fail although the budget has room: a race, or else the system has
 * none. */
constexpr int MAX_SPURIOUS_FAILURES = 1000;

typedef enum {
    DECISION_GRANT,
    DECISION_WAIT,
    DECISION_THROTTLE,
    DECISION_REFUSE,
} memory_decision;

/* The memory of the tasks other than a requester's. */
typedef struct {
    size_t evicted_size; /* about to be freed */
    size_t evictable_size, protected_size;
    struct worker *victim; /* the youngest evictable task */
} memory_survey;

static size_t subtract_saturating(size_t minuend, size_t subtrahend)
{
    return minuend > subtrahend ? minuend - subtrahend : 0;
}

static size_t get_free_size(const struct scheduler *scheduler)
{
    return fewest_memory_limit(scheduler->engine) - fewest_memory_used(scheduler->engine);
}

size_t get_shortfall(const struct scheduler *scheduler, size_t size)
{
    return subtract_saturating(size, fewest_search_memory_available(scheduler->engine));
}

void refill_reserve(struct scheduler *scheduler)
{
    const size_t deficit = scheduler->reserve_capacity - scheduler->reserve_size;
    const size_t available_size = fewest_search_memory_available(scheduler->engine);
    const size_t size = MIN(deficit, available_size);
    if (size > 0 && fewest_reserve(scheduler->engine, size))
        scheduler->reserve_size += size;
}

static bool draw_from_reserve(struct scheduler *scheduler, size_t size)
{
    if (size > scheduler->reserve_size)
        return false;
    scheduler->reserve_size -= size;
    fewest_release(scheduler->engine, size);
    return true;
}

static void trim_idle_solvers(struct scheduler *scheduler)
{
    struct worker *worker;
    LIST_FOREACH (worker, &scheduler->workers, link)
        if (worker->state == WORKER_IDLE)
            fewest_solver_trim(worker->solver);
}

static bool is_older(const struct worker *first, const struct worker *second)
{
    const int64_t difference = first->task_start_time - second->task_start_time;
    return difference ? difference < 0 : (uintptr_t)first < (uintptr_t)second;
}

static bool is_short_task(const struct worker *worker, size_t extra_size)
{
    return worker->task_cpu_time < SHORT_TASK_CPU_TIME && worker->restart_count < 2 &&
           worker->task_memory + extra_size <= get_budget_fraction(worker->scheduler, 8);
}

/* Whether evicting the task would free enough to be worth its lost work. */
static bool holds_memory(const struct worker *worker)
{
    return worker->state != WORKER_IDLE &&
           worker->task_memory > get_budget_fraction(worker->scheduler, 1024);
}

static struct worker *find_oldest_holder(struct scheduler *scheduler)
{
    struct worker *oldest = nullptr;
    struct worker *worker;
    LIST_FOREACH (worker, &scheduler->workers, link)
        if (holds_memory(worker) && (!oldest || is_older(worker, oldest)))
            oldest = worker;
    return oldest;
}

static bool is_contending(const struct worker *worker)
{
    return worker->is_contender &&
           (worker->state == WORKER_BLOCKED ||
            worker->task_cpu_time < worker->contention_end_cpu_time ||
            worker->task_memory > get_budget_fraction(worker->scheduler, 32));
}

static bool is_throttled(const struct worker *requester)
{
    int older_count = 0;
    const struct worker *other;
    LIST_FOREACH (other, &requester->scheduler->workers, link)
        older_count += is_contending(other) && is_older(other, requester);
    return older_count >= requester->scheduler->config.slot_count;
}

/* `requester` is nullptr for memory outside searches, which has the rights of a short task. */
static memory_survey survey_memory(struct scheduler *scheduler, const struct worker *requester,
                                   bool is_short)
{
    const struct worker *oldest = find_oldest_holder(scheduler);
    memory_survey survey = {};
    struct worker *other;
    LIST_FOREACH (other, &scheduler->workers, link) {
        if (other == requester || !holds_memory(other))
            continue;
        /* A short task that is not blocked soon ends or becomes long, so it is worth awaiting. */
        const bool is_other_short = is_short_task(other, 0);
        const bool is_evictable =
            (is_short && !is_other_short && get_task_owner(other) != oldest && other != oldest) ||
            (requester && is_older(requester, other) &&
             (!is_other_short || other->state == WORKER_BLOCKED));
        if (get_task_owner(other)->is_evicted) {
            survey.evicted_size += other->task_memory;
        } else if (is_evictable) {
            survey.evictable_size += other->task_memory;
            if (!survey.victim || is_older(survey.victim, other))
                survey.victim = other;
        } else {
            survey.protected_size += other->task_memory;
        }
    }
    return survey;
}

static void evict_task(struct worker *victim)
{
    get_task_owner(victim)->is_evicted = true;
    victim->scheduler->eviction_count++;
    wake_job_workers(victim->scheduler, victim->job);
}

/* Evicts tasks until they will free `shortfall` bytes, or none if they cannot. */
static memory_survey evict_tasks(struct scheduler *scheduler, const struct worker *requester,
                                 bool is_short, size_t shortfall)
{
    for (;;) {
        const memory_survey survey = survey_memory(scheduler, requester, is_short);
        if (!survey.victim || survey.evicted_size >= shortfall ||
            survey.evicted_size + survey.evictable_size < shortfall)
            return survey;
        evict_task(survey.victim);
    }
}

static memory_decision decide_request(struct worker *requester, size_t size)
{
    struct scheduler *scheduler = requester->scheduler;
    const bool is_short = is_short_task(requester, size);
    if (!is_short && is_throttled(requester))
        return DECISION_THROTTLE;
    trim_idle_solvers(scheduler);
    if (!is_short)
        refill_reserve(scheduler);
    const size_t shortfall = get_shortfall(scheduler, size);
    if (shortfall == 0 || (is_short && draw_from_reserve(scheduler, shortfall)))
        return DECISION_GRANT;
    const memory_survey survey = evict_tasks(scheduler, requester, is_short, shortfall);
    const size_t held_size = survey.evicted_size + survey.evictable_size + survey.protected_size;
    return held_size >= shortfall || scheduler->has_transient_memory ? DECISION_WAIT
                                                                     : DECISION_REFUSE;
}

/* A running task's `task_memory` lags its allocations until its next poll, which could make a
 * request look impossible. So a refusal is decided again while every other task is suspended. */
static memory_decision confirm_refusal(struct worker *requester, size_t size)
{
    struct scheduler *scheduler = requester->scheduler;
    const int64_t deadline = get_earlier_time(fewest_now() + MAX_PAUSE_TIME, requester->deadline);
    scheduler->pause_count++;
    struct worker *worker;
    LIST_FOREACH (worker, &scheduler->workers, link)
        worker->should_yield = true;
    while (scheduler->running_count > 0 &&
           wait_for_condition(&scheduler->memory_changed, &scheduler->mutex, deadline))
        continue;
    scheduler->pause_count--;
    return decide_request(requester, size);
}

static size_t get_prepared_data_size(const struct scheduler *scheduler)
{
    size_t size = scheduler->job_data_size;
    const struct job *job;
    TAILQ_FOREACH (job, &scheduler->jobs, link)
        size -= job->is_prepared ? 0 : job->data_size;
    return size;
}

/* Whether the bodies and results of other jobs may be why `size` bytes do not fit. A job that is
 * being prepared waits only for prepared ones, or two oversized bodies would wait for each other.
 */
static bool is_displaced_by_job_data(const struct worker *requester, size_t size)
{
    const struct scheduler *scheduler = requester->scheduler;
    const size_t data_size =
        requester->is_preparing
            ? get_prepared_data_size(scheduler)
            : scheduler->input_size + scheduler->job_data_size - requester->job->data_size;
    return data_size > get_budget_fraction(scheduler, 16) &&
           data_size >= get_shortfall(scheduler, size);
}

static void block_task(struct worker *worker, memory_decision decision)
{
    struct scheduler *scheduler = worker->scheduler;
    const int64_t interval =
        decision == DECISION_THROTTLE ? THROTTLED_POLL_INTERVAL : POLL_INTERVAL;
    worker->is_contender = true;
    release_run_slot(worker, WORKER_BLOCKED);
    dispatch_workers(scheduler);
    wait_for_condition(&scheduler->memory_changed, &scheduler->mutex,
                       get_earlier_time(fewest_now() + interval, worker->deadline));
}

static void resume_task(struct worker *worker)
{
    worker->contention_end_cpu_time = worker->task_cpu_time + CONTENTION_CPU_TIME;
    if (worker->state != WORKER_RUNNING)
        wait_for_run_slot(worker);
}

bool acquire_task_memory(struct worker *worker, size_t size)
{
    size += MAX_COPIED_BLOCK_SIZE;
    if (get_shortfall(worker->scheduler, size) == 0)
        return ++worker->spurious_failure_count < MAX_SPURIOUS_FAILURES;
    worker->spurious_failure_count = 0;
    memory_decision decision = DECISION_WAIT;
    while (!should_stop_task(worker)) {
        decision = decide_request(worker, size);
        if (decision != DECISION_GRANT && get_task_owner(worker)->helper_count > 0) {
            evict_task(worker); /* it restarts without helpers */
            break;
        }
        if (decision == DECISION_REFUSE) {
            release_run_slot(worker, WORKER_BLOCKED);
            decision = confirm_refusal(worker, size);
        }
        if (decision == DECISION_REFUSE && is_displaced_by_job_data(worker, size)) {
            /* Those jobs may need this task's memory to finish, so it restarts behind them. */
            block_task(worker, DECISION_THROTTLE);
            worker->task_start_time = fewest_now();
            evict_task(worker);
        }
        if (decision == DECISION_GRANT || decision == DECISION_REFUSE)
            break;
        block_task(worker, decision);
    }
    resume_task(worker);
    return decision == DECISION_GRANT;
}

/* An evicted task restarts when the older tasks have ended, or when it fits beside them. */
static memory_decision decide_restart(struct worker *requester)
{
    struct scheduler *scheduler = requester->scheduler;
    if (is_short_task(requester, requester->restart_size) &&
        get_shortfall(scheduler, requester->restart_size) <= scheduler->reserve_size)
        return DECISION_GRANT;
    if (is_throttled(requester))
        return DECISION_THROTTLE;
    bool has_older_task = false;
    size_t expected_size = requester->restart_size;
    const struct worker *other;
    LIST_FOREACH (other, &scheduler->workers, link) {
        if (!is_older(other, requester) || !(holds_memory(other) || is_contending(other)))
            continue;
        has_older_task = true;
        if (is_contending(other))
            expected_size += subtract_saturating(other->restart_size, other->task_memory);
    }
    return has_older_task && get_shortfall(scheduler, expected_size) > 0 ? DECISION_WAIT
                                                                         : DECISION_GRANT;
}

void wait_for_restart(struct worker *worker, size_t freed_size)
{
    /* The task needs more than it had. Doubling bounds the restarts of one that keeps losing. */
    const size_t budget_size = fewest_memory_limit(worker->scheduler->engine);
    worker->restart_size = MIN(budget_size, 2 * MAX(worker->restart_size, freed_size));
    worker->restart_count++;
    worker->is_evicted = false;
    pthread_cond_broadcast(&worker->scheduler->memory_changed);
    /* It blocks at least once, so that the evicting task is first to take the memory. */
    for (memory_decision decision = DECISION_WAIT;
         decision != DECISION_GRANT && !should_stop_task(worker); decision = decide_restart(worker))
        block_task(worker, decision);
    resume_task(worker);
}

void end_memory_contention(struct worker *worker)
{
    if (worker->is_contender || worker->is_evicted)
        pthread_cond_broadcast(&worker->scheduler->memory_changed);
    worker->is_contender = false;
    worker->restart_count = 0;
    worker->restart_size = 0;
    worker->is_evicted = false;
    refill_reserve(worker->scheduler);
}

void reclaim_memory(struct scheduler *scheduler, size_t size)
{
    const int64_t deadline = fewest_now() + MAX_RECLAIM_TIME;
    for (int64_t now = fewest_now(); now < deadline; now = fewest_now()) {
        trim_idle_solvers(scheduler);
        const size_t shortfall = subtract_saturating(size, get_free_size(scheduler));
        if (shortfall == 0)
            return;
        if (evict_tasks(scheduler, nullptr, true, shortfall).evicted_size < shortfall) {
            draw_from_reserve(scheduler, shortfall);
            return;
        }
        wait_for_condition(&scheduler->memory_changed, &scheduler->mutex, now + POLL_INTERVAL);
    }
}
