/* The memory policy: wound-wait by task age, with a reserve for short tasks.
 *
 * When an allocation fails, a task evicts younger tasks, youngest first, and waits for older ones.
 * An evicted task keeps its age and restarts, so the oldest always progresses: there is neither
 * deadlock nor livelock. Against thrashing, only the oldest few of the tasks that have run short
 * may compete again, one for each run slot. A short task instead draws on the reserve, or evicts
 * any long task but the oldest. A task is refused only if it would not fit alone.
 *
 * The caller holds the scheduler's mutex. */
#pragma once

#include "server/scheduler/state.h"

/* Tops up the reserve for short tasks, as far as free memory allows. */
void refill_reserve(struct scheduler *scheduler);

/* Returns how many of `size` bytes a search cannot allocate now. Needs no mutex. */
size_t get_shortfall(const struct scheduler *scheduler, size_t size);

/* Waits, without a run slot, until `size` bytes are free for the task of `worker`. Returns false
 * if the task would not fit alone, or should stop. */
[[nodiscard]] bool acquire_task_memory(struct worker *worker, size_t size);

/* For an evicted task that has freed `freed_size` bytes: waits until it may restart or should
 * stop. */
void wait_for_restart(struct worker *worker, size_t freed_size);

/* Clears the arbiter's state of the task that `worker` has ended. */
void end_memory_contention(struct worker *worker);

/* The slow path of reserve_memory: tries to make `size` bytes of the budget free. */
void reclaim_memory(struct scheduler *scheduler, size_t size);
