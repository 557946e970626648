/* What every endpoint works on: the validated request, and the list of its tasks. */
#pragma once

#include "api/fields.h"
#include "api/problem.h"
#include "api/search_stats.h"

/* What the server needs in order to route a request. */
typedef struct {
    const char *name;
    size_t body_limit;
    bool allows_get;
} api_route;

/* One search. It is the first member of each endpoint's own task type. */
typedef struct {
    fewest_outcome outcome; /* of the task's board; undecided until it has run */
    fewest_stop stop;       /* why its latest run stopped early, if it did */
    bool has_result;        /* it has what its endpoint needs in order to reply */
    bool is_invalid;        /* a bad board of a batch, which never runs */
    search_stats stats;
    void *payload; /* the variable-length part of the result, owned by the task */
    size_t payload_size;
} api_task;

typedef struct {
    fewest_engine *engine;
    const char *endpoint_name;
    field_set fields;
    bool has_random_seed;
    fewest_board board;
    fewest_move *played_moves;
    size_t played_move_count;

    char *tasks;
    size_t task_size, task_count, task_capacity;
    atomic_size_t total_payload_size;

    problem error;
} api_request;

/* Returns task `index`, as the endpoint's own type. */
static inline void *get_task(const api_request *request, size_t index)
{
    return request->tasks + (index * request->task_size);
}

/* Appends an undecided task whose other members are zero. Returns it, valid until the next call,
 * or NULL with `request->error` set. */
[[nodiscard]] void *append_task(api_request *request, const fewest_budget *budget);

/* Replaces the payload of `task` with a copy of `size` `bytes`. Returns false, with the old payload
 * kept, if allocate_block fails. */
[[nodiscard]] bool store_payload(api_request *request, api_task *task, const void *bytes,
                                 size_t size, const fewest_budget *budget);

/* Chooses a seed unless the request has one. Returns false with `request->error` set on failure. */
bool prepare_seed(api_request *request);

/* Frees the tasks and the played moves, and leaves `request` without any. */
void clear_request(api_request *request);

/* Returns the statistics of `task`, or NULL unless the request asked for them. */
static inline const search_stats *get_requested_stats(const api_request *request,
                                                      const api_task *task)
{
    return request->fields.values[FIELD_STATS] ? &task->stats : nullptr;
}
