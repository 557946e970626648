/* What a worker's thread executes: the tasks of a job, under a budget that can suspend them. */
#pragma once

#include "server/scheduler/state.h"

/* Works on the job assigned to `worker` until it has no task left to claim or must yield, and makes
 * the worker idle. The caller holds the scheduler's mutex, which is released meanwhile. */
void execute_assigned_job(struct worker *worker);

/* The start routine of a pool thread; `argument` is its worker. */
void *run_worker_thread(void *argument);
