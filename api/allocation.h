/* Allocation and cancellation under the callbacks of a fewest_budget, which may be NULL. */
#pragma once

#include "api/problem.h"

/* Polls `budget`, which may block. */
static inline bool is_budget_cancelled(const fewest_budget *budget)
{
    return budget && budget->cancelled && budget->cancelled(budget->context);
}

/* As fewest_grow, but waits for memory as long as `budget` allows. */
[[nodiscard]] static inline void *grow_block(fewest_engine *engine, const fewest_budget *budget,
                                             void *block, size_t old_size, size_t new_size)
{
    void *grown = fewest_grow(engine, block, old_size, new_size);
    while (!grown && budget && budget->wait_for_memory &&
           budget->wait_for_memory(budget->context, new_size))
        grown = fewest_grow(engine, block, old_size, new_size);
    return grown;
}

/* The same for a new block. */
[[nodiscard]] static inline void *allocate_block(fewest_engine *engine, const fewest_budget *budget,
                                                 size_t size)
{
    return grow_block(engine, budget, nullptr, 0, size);
}

/* Returns why allocate_block returned NULL. */
static inline fewest_stop get_allocation_stop(const fewest_budget *budget)
{
    return is_budget_cancelled(budget) ? FEWEST_CANCELLED : FEWEST_MEMORY;
}

/* Sets `error` to why allocate_block returned NULL. Returns false. */
static inline bool set_allocation_problem(problem *error, const fewest_budget *budget)
{
    return is_budget_cancelled(budget) ? set_shutdown_problem(error) : set_memory_problem(error);
}
