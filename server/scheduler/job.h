/* A job: the unit that the scheduler admits, prioritizes and cancels. It consists of tasks. */
#pragma once

#include "solver/fewest.h"

#include <stdatomic.h>
#include <sys/queue.h>

struct job;

typedef struct {
    size_t task_count;
    int64_t deadline; /* by fewest_now, or 0 for none; tasks not started by then never run */
    size_t data_size; /* bytes that `prepare` has allocated for the tasks */
} job_plan;

/* `prepare` and `run_task` must pass `budget` to their searches, and return why they stopped early
 * or FEWEST_NOT_STOPPED. One that is evicted to free its memory is called again, so both must be
 * restartable. */
typedef struct {
    /* Optional. Runs before any task, to parse the job's input, and sets `plan` if it completes. */
    fewest_stop (*prepare)(struct job *job, const fewest_budget *budget, job_plan *plan);

    fewest_stop (*run_task)(struct job *job, size_t task_index, fewest_solver *solver,
                            const fewest_budget *budget);

    /* For submit_job. Returns the job to its owner, on any thread and with the scheduler's mutex
     * held: it must not block or call the scheduler. */
    void (*notify_finished)(struct job *job);
} job_callbacks;

/* The owner sets the first group of members and zeroes the rest. */
struct job {
    const job_callbacks *callbacks;
    void *context;
    job_plan plan;        /* with `prepare`: no tasks, and the deadline of `prepare` itself */
    int64_t task_timeout; /* nanoseconds from the start of each task, or 0 for none */
    size_t input_size;    /* bytes that `prepare` parses */

    /* Set by cancel_job and cancel_all_jobs, if the job had not finished. */
    atomic_bool is_cancelled;

    /* Private to the scheduler. */
    TAILQ_ENTRY(job) link;
    bool is_queued, is_prepared, is_synchronous;
    int worker_count, running_count;
    uint64_t arrival_index;
    atomic_size_t next_task_index;
    size_t data_size;         /* see set_job_data_size */
    _Atomic int64_t cpu_time; /* nanoseconds for which its workers have held run slots */
};
