/* The CPU policy: a multilevel feedback queue, which approximates least attained service.
 *
 * A job's priority level is the binary logarithm of its CPU time in milliseconds. A lower level
 * preempts a higher one; within a level, jobs run in order of arrival. So a long job is
 * suspended for its equals only when its CPU time has doubled.
 *
 * The caller holds the scheduler's mutex, except where noted. */
#pragma once

#include "server/scheduler/state.h"

/* Needs no mutex. */
int get_priority_level(const struct job *job);

/* The level by which a job is preempted in the middle of a task. It lags the priority level, so
 * that a job of many tasks usually yields between two, where it holds no thread and no scratch
 * memory. Needs no mutex. */
int get_preemption_level(const struct job *job);

void enqueue_job(struct scheduler *scheduler, struct job *job);

/* Records in `scheduler` that the data of `job` occupies `size` bytes. */
void record_job_data_size(struct scheduler *scheduler, struct job *job, size_t size);

/* Finishes the ended jobs that have no worker, grants the free run slots, and preempts a worker if
 * one with a lower priority level is waiting. Call it after any change to the queue. */
void dispatch_workers(struct scheduler *scheduler);

/* Charges the time since the last call to the job of `worker`. Needs no mutex. */
void account_cpu_time(struct worker *worker, int64_t now);

/* Gives up the run slot of `worker`, if it has one, and enters `state`. */
void release_run_slot(struct worker *worker, worker_state state);

/* Requeues `worker`, and waits until it has a run slot or until its task should stop. */
void wait_for_run_slot(struct worker *worker);

/* Makes `worker` idle, and dispatches. */
void leave_job(struct worker *worker);
