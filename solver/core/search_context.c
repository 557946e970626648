/* Solvers, and the budget and scratch memory of the searches that run on them. */
#include "solver/core/search_context.h"
#include "solver/core/engine.h"

#include <string.h>
#include <time.h>

constexpr size_t MIN_BLOCK_SIZE = 16 << 10;
constexpr size_t ALWAYS_KEPT_SIZE = 256 << 10;
/* A search that needs a larger block runs too long to notice the page faults of a fresh one. */
constexpr size_t MAX_KEPT_SIZE = 16 << 20;
constexpr size_t HUGE_PAGE_SIZE = 2 << 20;

void free_scratch(fewest_solver *solver, scratch_block *block)
{
    fewest_free(solver->engine, block->memory, block->size);
    *block = (scratch_block){};
}

static void free_all_scratch(fewest_solver *solver)
{
    for (int i = 0; i < SCRATCH_BLOCK_COUNT; i++)
        free_scratch(solver, &solver->scratch[i]);
}

fewest_solver *fewest_solver_new(fewest_engine *engine)
{
    fewest_solver *solver = fewest_alloc(engine, sizeof *solver);
    if (solver)
        *solver = (fewest_solver){.engine = engine};
    return solver;
}

void fewest_solver_free(fewest_solver *solver)
{
    if (!solver)
        return;
    free_all_scratch(solver);
    fewest_free(solver->engine, solver, sizeof *solver);
}

uint64_t fewest_states_searched(const fewest_solver *solver)
{
    return solver ? solver->states : 0;
}

int64_t fewest_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return ((int64_t)now.tv_sec * 1'000'000'000) + now.tv_nsec;
}

size_t fewest_solver_memory(const fewest_solver *solver)
{
    size_t size = 0;
    for (int i = 0; solver && i < SCRATCH_BLOCK_COUNT; i++)
        size += solver->scratch[i].size;
    return size;
}

search_context begin_search(fewest_solver *solver, const fewest_budget *budget)
{
    /* Blocks kept from earlier searches must not use up budget->memory. */
    if (budget && budget->memory && fewest_solver_memory(solver) > budget->memory / 4)
        free_all_scratch(solver);
    return (search_context){.solver = solver,
                            .budget = budget ? *budget : (fewest_budget){},
                            .next_poll = solver->states + STATES_PER_POLL};
}

search_context begin_subsearch(const search_context *search, uint64_t max_states)
{
    search_context subsearch = *search;
    subsearch.state_limit = max_states ? search->solver->states + max_states : 0;
    subsearch.next_poll = search->stop_reason ? 0 : search->solver->states + STATES_PER_POLL;
    return subsearch;
}

bool end_subsearch(search_context *search, const search_context *subsearch)
{
    search->has_lacked_memory |=
        subsearch->has_lacked_memory || subsearch->stop_reason == FEWEST_MEMORY;
    if (subsearch->stop_reason == FEWEST_CANCELLED)
        return stop_search(search, FEWEST_CANCELLED);
    return !subsearch->stop_reason || poll_budget(search);
}

bool stop_search(search_context *search, fewest_stop reason)
{
    search->stop_reason = reason;
    search->next_poll = 0;
    return false;
}

bool poll_budget(search_context *search)
{
    if (search->stop_reason)
        return false;
    if (search->budget.cancelled && search->budget.cancelled(search->budget.context))
        return stop_search(search, FEWEST_CANCELLED);
    if ((search->budget.deadline && fewest_now() >= search->budget.deadline) ||
        (search->state_limit && search->solver->states >= search->state_limit))
        return stop_search(search, FEWEST_TIMEOUT);
    search->next_poll = search->solver->states + STATES_PER_POLL;
    return true;
}

bool wait_for_memory(search_context *search, size_t size)
{
    const fewest_budget *budget = &search->budget;
    if (!budget->wait_for_memory)
        return stop_search(search, FEWEST_MEMORY);
    const bool should_retry = budget->wait_for_memory(budget->context, size);
    /* The wait may have ended at the deadline, which is then the reason to report. */
    return poll_budget(search) && (should_retry || stop_search(search, FEWEST_MEMORY));
}

/* Small blocks double. Large ones are remapped, not copied, so they grow by whole huge pages. */
static size_t round_block_size(size_t size)
{
    if (size > HUGE_PAGE_SIZE)
        return (size + HUGE_PAGE_SIZE - 1) / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE;
    size_t rounded = MIN_BLOCK_SIZE;
    while (rounded < size)
        rounded *= 2;
    return rounded;
}

bool grow_scratch(search_context *search, scratch_block *block, size_t size)
{
    const fewest_budget *budget = &search->budget;
    const size_t new_size = round_block_size(size);
    const size_t growth = new_size - block->size;
    if (budget->memory && fewest_solver_memory(search->solver) + growth > budget->memory)
        return stop_search(search, FEWEST_MEMORY);

    void *memory;
    while (!(memory =
                 grow_search_memory(search->solver->engine, block->memory, block->size, new_size)))
        if (!wait_for_memory(search, growth))
            return false;
    *block = (scratch_block){memory, new_size};
    return true;
}

bool reserve_zeroed_scratch(search_context *search, scratch_block *block, size_t size)
{
    if (size > block->size) {
        free_scratch(search->solver, block);
        return grow_scratch(search, block, size);
    }
    memset(block->memory, 0, size);
    return true;
}

void release_scratch_memory(search_context *search)
{
    fewest_solver *solver = search->solver;
    const size_t limit = fewest_memory_limit(solver->engine);
    for (int i = 0; i < SCRATCH_BLOCK_COUNT; i++) {
        const size_t size = solver->scratch[i].size;
        if (size > ALWAYS_KEPT_SIZE && (size > MAX_KEPT_SIZE || search->stop_reason ||
                                        fewest_solver_memory(solver) > limit / 16 ||
                                        fewest_memory_used(solver->engine) > limit / 2))
            free_scratch(solver, &solver->scratch[i]);
    }
}

void fewest_solver_trim(fewest_solver *solver)
{
    if (solver)
        free_all_scratch(solver);
}
