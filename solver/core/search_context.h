/* One running search: its budget, and the scratch memory that its solver lends it. */
#pragma once

#include "solver/fewest.h"

constexpr int SCRATCH_BLOCK_COUNT = 12;
constexpr int STATES_PER_POLL = 256;

/* A growable buffer that is charged to the engine, and reused from search to search. */
typedef struct {
    void *memory;
    size_t size;
} scratch_block;

struct fewest_solver {
    char padding[64]; /* keeps `states` off any cache line that other threads read */
    fewest_engine *engine;
    uint64_t states;
    scratch_block scratch[SCRATCH_BLOCK_COUNT];
};

typedef struct {
    fewest_solver *solver;
    fewest_budget budget;
    uint64_t next_poll;      /* the value of solver->states at which count_states polls */
    uint64_t state_limit;    /* the value of solver->states at which it stops, or 0 */
    fewest_stop stop_reason; /* once set, the search unwinds; what it had proven still holds */
    bool has_lacked_memory;  /* a subsearch has stopped for that */
} search_context;

/* `budget` may be nullptr. The context needs no cleanup. */
search_context begin_search(fewest_solver *solver, const fewest_budget *budget);

/* Returns a context for one strategy of `search`, which also stops after about `max_states`, unless
 * that is 0. Where it does depends on nothing but the states searched. */
search_context begin_subsearch(const search_context *search, uint64_t max_states);

/* Returns whether `search` may continue: a subsearch that ran out of states or of memory, or that
 * reached an earlier deadline, does not stop it. */
bool end_subsearch(search_context *search, const search_context *subsearch);

/* Checks the deadline and the `cancelled` callback. Returns whether the search may continue. */
bool poll_budget(search_context *search);

/* Returns false, for `return stop_search(...)`. */
bool stop_search(search_context *search, fewest_stop reason);

/* Adds `count` to the states searched, and polls periodically. Returns as poll_budget does. */
static inline bool count_states(search_context *search, uint64_t count)
{
    search->solver->states += count;
    return search->solver->states < search->next_poll || poll_budget(search);
}

/* After an allocation of `size` bytes has failed: returns whether to retry it, or else stops the
 * search. It may block, so the caller holds no lock. */
bool wait_for_memory(search_context *search, size_t size);

/* The slow path of reserve_scratch. */
[[nodiscard]] bool grow_scratch(search_context *search, scratch_block *block, size_t size);

/* Makes `block` hold at least `size` bytes, or else stops the search and returns false. The
 * contents are kept, but may move. Growth is charged by the page, and copies no large block. */
[[nodiscard]] static inline bool reserve_scratch(search_context *search, scratch_block *block,
                                                 size_t size)
{
    return size <= block->size || grow_scratch(search, block, size);
}

/* As reserve_scratch, but the first `size` bytes become zero. */
[[nodiscard]] bool reserve_zeroed_scratch(search_context *search, scratch_block *block,
                                          size_t size);

/* Returns the memory of `block` to the engine. */
void free_scratch(fewest_solver *solver, scratch_block *block);

/* Frees the scratch blocks that are too large to keep for the next search. */
void release_scratch_memory(search_context *search);

static inline fewest_outcome make_solved_outcome(int steps)
{
    return (fewest_outcome){.status = FEWEST_SOLVED, .steps = steps};
}

static inline fewest_outcome make_unsolvable_outcome(void)
{
    return (fewest_outcome){.status = FEWEST_UNSOLVABLE};
}

/* Without a stop_reason, this means that the search has passed its max_steps. */
static inline fewest_outcome make_undecided_outcome(const search_context *search, int lower_bound)
{
    return (fewest_outcome){
        .status = FEWEST_UNDECIDED, .lower_bound = lower_bound, .reason = search->stop_reason};
}

static inline bool has_solution(fewest_outcome outcome)
{
    return outcome.status == FEWEST_SOLVED || outcome.status == FEWEST_SOLVABLE;
}
