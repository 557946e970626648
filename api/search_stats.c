/* Measuring the states and the CPU time of a search, on every thread that takes part in it. */
#include "api/search_stats.h"

#include <time.h>

typedef struct {
    stats_meter *meter;
    fewest_shared_task task;
    void *argument;
} measured_task;

static search_stats read_counters(const fewest_solver *solver)
{
    struct timespec time = {};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (search_stats){fewest_states_searched(solver),
                          (time.tv_sec * INT64_C(1'000'000'000)) + time.tv_nsec};
}

static void run_measured_task(fewest_solver *solver, const fewest_budget *budget, void *argument)
{
    const measured_task *measured = argument;
    const search_stats before = read_counters(solver);
    measured->task(solver, budget, measured->argument);
    if (solver == measured->meter->solver)
        return;
    const search_stats after = read_counters(solver);
    measured->meter->shared_state_count += after.state_count - before.state_count;
    measured->meter->shared_cpu_nanoseconds += after.cpu_nanoseconds - before.cpu_nanoseconds;
}

static void share_measured_task(void *context, fewest_solver *solver, fewest_shared_task task,
                                void *argument)
{
    const fewest_budget *budget = ((stats_meter *)context)->wrapped_budget;
    budget->share_task(budget->context, solver, run_measured_task,
                       &(measured_task){context, task, argument});
}

/* The callbacks of a budget have one context, so replacing share_task means wrapping them all. */
static bool forward_cancelled(void *context)
{
    const fewest_budget *budget = ((stats_meter *)context)->wrapped_budget;
    return budget->cancelled && budget->cancelled(budget->context);
}

static bool forward_wait_for_memory(void *context, size_t size)
{
    const fewest_budget *budget = ((stats_meter *)context)->wrapped_budget;
    return budget->wait_for_memory && budget->wait_for_memory(budget->context, size);
}

const fewest_budget *start_stats_meter(stats_meter *meter, const fewest_solver *solver,
                                       const fewest_budget *budget)
{
    *meter = (stats_meter){
        .wrapped_budget = budget, .solver = solver, .initial_counters = read_counters(solver)};
    if (!budget || !budget->share_task)
        return budget;
    meter->budget = *budget;
    meter->budget.context = meter;
    meter->budget.cancelled = forward_cancelled;
    meter->budget.wait_for_memory = forward_wait_for_memory;
    meter->budget.share_task = share_measured_task;
    return &meter->budget;
}

void stop_stats_meter(const stats_meter *meter, search_stats *total)
{
    const search_stats now = read_counters(meter->solver);
    total->state_count +=
        now.state_count - meter->initial_counters.state_count + meter->shared_state_count;
    total->cpu_nanoseconds += now.cpu_nanoseconds - meter->initial_counters.cpu_nanoseconds +
                              meter->shared_cpu_nanoseconds;
}
