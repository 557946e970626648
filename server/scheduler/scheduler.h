/* The scheduler decides which tasks run and which get memory, for the server and the command line.
 *
 * Every started task has a thread, but only the holders of the run slots execute. The others are
 * suspended inside their budget's callbacks, and so lose no work. run_queue.h has the CPU policy,
 * and memory_arbiter.h the memory policy. All functions are thread-safe. */
#pragma once

#include "server/scheduler/config.h"
#include "server/scheduler/job.h"

struct scheduler;
struct worker;

typedef struct {
    int running_count;     /* run slots in use */
    int waiting_job_count; /* unfinished jobs that hold no run slot */
    size_t memory_used;    /* bytes of the engine's budget */
    uint64_t state_count, eviction_count;
} scheduler_statistics;

/* Returns a scheduler for the budget of `engine`, or nullptr if memory or threads are short. */
[[nodiscard]] struct scheduler *create_scheduler(fewest_engine *engine, scheduler_config config);

/* Every job must have finished, and every worker must be detached. Accepts nullptr. */
void destroy_scheduler(struct scheduler *scheduler);

/* ---- Asynchronous jobs ---- */

/* Runs `job` on the calling thread with `solver` for about 0.1 ms, without a run slot. Returns
 * true if that completed it; notify_finished is not called. Otherwise submit_job continues it. */
[[nodiscard]] bool try_job_inline(struct scheduler *scheduler, struct job *job,
                                  fewest_solver *solver);

/* Returns false if max_job_count jobs are unfinished. Otherwise the scheduler owns `job` until it
 * calls notify_finished, which it does soon after the job's deadline at the latest. */
[[nodiscard]] bool submit_job(struct scheduler *scheduler, struct job *job);

/* Stops the running tasks of `job` and skips the rest. Does nothing if it has finished. */
void cancel_job(struct scheduler *scheduler, struct job *job);

/* Finishes expired jobs. Running tasks do that too, so calling it once a second is enough. */
void expire_jobs(struct scheduler *scheduler);

/* Cancels every job, including those submitted later. */
void cancel_all_jobs(struct scheduler *scheduler);

/* ---- Synchronous jobs ---- */

/* Returns a worker, with its own solver, for one of the caller's threads, or nullptr if memory is
 * short. The caller frees it with detach_worker. */
[[nodiscard]] struct worker *attach_worker(struct scheduler *scheduler);
void detach_worker(struct worker *worker);

/* Runs the tasks of `job` in order on the calling thread, and returns when the job has finished.
 * Free run slots are lent to a task that calls share_task. A task must not block on I/O. */
void run_job(struct worker *worker, struct job *job);

/* ---- Memory outside searches ---- */

/* As fewest_reserve, but leaves a small part of the budget for replies, and if necessary evicts
 * tasks and waits up to 0.1 s for their memory. The caller returns `size` with fewest_release. */
[[nodiscard]] bool reserve_memory(struct scheduler *scheduler, size_t size);

/* Declares whether a thread outside the scheduler holds memory that it will soon free. While one
 * does, a task waits for memory where it would otherwise be refused. */
void set_transient_memory_use(struct scheduler *scheduler, bool is_in_use);

/* Declares `size` more bytes of jobs' unparsed input. Returns false, and declares nothing, if all
 * input would exceed three eighths of the budget. */
[[nodiscard]] bool add_input_size(struct scheduler *scheduler, size_t size);
void subtract_input_size(struct scheduler *scheduler, size_t size);

/* Declares the bytes that the results of the finished `job` occupy, in place of an estimate from
 * its `input_size`. While such data fills half the budget, jobs with large inputs do not start.
 * The owner of a submitted job that has `prepare` must set it to 0 before it frees the job. */
void set_job_data_size(struct scheduler *scheduler, struct job *job, size_t size);

scheduler_statistics get_scheduler_statistics(struct scheduler *scheduler);
