/* Measuring the states and the CPU time of a search, on every thread that takes part in it. */
#pragma once

#include "solver/fewest.h"

#include <stdatomic.h>

typedef struct {
    uint64_t state_count;
    int64_t cpu_nanoseconds;
} search_stats;

/* Its members are private. */
typedef struct {
    fewest_budget budget;
    const fewest_budget *wrapped_budget;
    const fewest_solver *solver;
    search_stats initial_counters;
    atomic_uint_least64_t shared_state_count; /* on other threads */
    atomic_int_least64_t shared_cpu_nanoseconds;
} stats_meter;

/* Starts measuring `solver` on this thread. Returns the budget to search with: it has the effect
 * of `budget`, which may be NULL, and is valid as long as `meter` is. */
const fewest_budget *start_stats_meter(stats_meter *meter, const fewest_solver *solver,
                                       const fewest_budget *budget);

/* Adds to `total` what was used since start_stats_meter. */
void stop_stats_meter(const stats_meter *meter, search_stats *total);
