/* Creating and destroying workers and their threads. The caller holds the scheduler's mutex. */
#pragma once

#include "server/scheduler/state.h"

/* The resident stack and allocator state of one pool thread, as charged to the budget. */
constexpr size_t WORKER_THREAD_CHARGE = 128 << 10;

/* Returns an idle worker without a thread, or nullptr if memory is short. */
[[nodiscard]] struct worker *create_worker(struct scheduler *scheduler);

/* Called by the worker's own thread, which must be idle. */
void destroy_worker(struct worker *worker);

/* Returns an idle worker of the pool. If there is none, starts one, unless the pool already has
 * `max_thread_count` threads or memory is short: then it returns nullptr. */
[[nodiscard]] struct worker *obtain_idle_worker(struct scheduler *scheduler, int max_thread_count);

/* Wakes every worker of `job`, wherever it waits. */
void wake_job_workers(struct scheduler *scheduler, const struct job *job);
