/* The data that the scheduler's modules share. Unless a member is atomic, constant or marked
 * otherwise, `scheduler.mutex` guards it. */
#pragma once

#include "server/clock.h"
#include "server/scheduler/config.h"
#include "server/scheduler/job.h"

#include <sys/param.h>

typedef enum {
    WORKER_IDLE,    /* has no job */
    WORKER_RUNNING, /* holds a run slot */
    WORKER_READY,   /* waits for a run slot */
    WORKER_BLOCKED, /* waits for memory, or unwinds a stopped task */
    WORKER_JOINING  /* waits for its helpers to return */
} worker_state;

/* A thread and its solver. */
struct worker {
    struct scheduler *scheduler;
    fewest_solver *solver;
    LIST_ENTRY(worker) link;
    pthread_cond_t wakeup;
    bool is_attached; /* the thread belongs to the caller of attach_worker */
    worker_state state;
    struct job *job;
    size_t first_task_index;
    atomic_bool should_yield;

    /* The current task, as the memory arbiter sees it. */
    _Atomic int64_t task_start_time; /* kept across restarts: the oldest task wins memory */
    _Atomic int64_t task_cpu_time;
    atomic_size_t task_memory;
    atomic_bool is_evicted;
    bool is_contender; /* has waited for memory */
    int64_t contention_end_cpu_time;
    int restart_count;
    size_t restart_size; /* free bytes that an evicted task waits for */

    /* share_task. */
    struct worker *parent; /* the worker that this one helps */
    int helper_count;
    bool accepts_helpers;
    fewest_shared_task shared_task;
    void *shared_argument;

    /* Written only by the worker's own thread. */
    int64_t deadline; /* INT64_MAX for none */
    int64_t accounted_time, share_time;
    uint64_t accounted_states;
    int priority_level;
    int spurious_failure_count;
    bool is_preparing, was_refused;
};

struct scheduler {
    fewest_engine *engine;
    scheduler_config config;
    pthread_mutex_t mutex;

    /* The run queue. */
    TAILQ_HEAD(, job) jobs; /* in order of arrival */
    int job_count, running_count;
    uint64_t arrival_count;
    int pause_count; /* while positive, no run slot is granted */
    bool cancels_all_jobs;
    _Atomic int64_t next_expiry_time; /* the earliest deadline of a job that has no worker */

    /* The worker pool. */
    LIST_HEAD(, worker) workers;
    void *(*run_thread)(void *worker);
    int thread_count, max_thread_count, nice_value;
    bool is_stopping;
    pthread_cond_t thread_exited;

    /* The memory arbiter. */
    pthread_cond_t memory_changed;
    bool has_transient_memory; /* see set_transient_memory_use */
    size_t reserve_capacity;
    atomic_size_t reserve_size; /* charged to the engine, and released to short tasks */
    atomic_size_t input_size;   /* see add_input_size */
    size_t job_data_size;       /* see set_job_data_size */

    _Atomic uint64_t state_count;
    uint64_t eviction_count;
};

/* Returns the worker that owns the task on which `worker` works. */
static inline struct worker *get_task_owner(struct worker *worker)
{
    return worker->parent ? worker->parent : worker;
}

/* Whether the budget's `cancelled` callback must return true. */
static inline bool is_task_cancelled(struct worker *worker)
{
    return worker->job->is_cancelled || get_task_owner(worker)->is_evicted;
}

static inline bool should_stop_task(struct worker *worker)
{
    return is_task_cancelled(worker) || fewest_now() >= worker->deadline;
}

static inline size_t get_budget_fraction(const struct scheduler *scheduler, size_t denominator)
{
    return fewest_memory_limit(scheduler->engine) / denominator;
}

/* Returns the bytes that connections, bodies and threads leave free, for writing replies. */
static inline size_t get_reply_margin(const struct scheduler *scheduler)
{
    return MIN(get_budget_fraction(scheduler, 16), 4 << 20);
}

[[nodiscard]] static inline bool try_reserve_memory(struct scheduler *scheduler, size_t size)
{
    fewest_engine *engine = scheduler->engine;
    return fewest_memory_used(engine) + size + get_reply_margin(scheduler) <=
               fewest_memory_limit(engine) &&
           fewest_reserve(engine, size);
}

/* Returns a generous estimate of the bytes that the tasks and results of `job` will occupy. */
static inline size_t estimate_job_data_size(const struct job *job)
{
    return MAX(10 * job->input_size, job->plan.data_size);
}

static inline int64_t get_job_deadline(const struct job *job)
{
    return job->plan.deadline ? job->plan.deadline : INT64_MAX;
}
