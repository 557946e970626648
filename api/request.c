/* The state that every endpoint keeps for a request. */
#include "api/request.h"
#include "api/allocation.h"

#include <stdckdint.h>

static bool grow_tasks(api_request *request, const fewest_budget *budget)
{
    const size_t capacity = request->task_capacity + (request->task_capacity / 2) + 1;
    size_t size = 0;
    char *tasks = ckd_mul(&size, capacity, request->task_size)
                      ? nullptr
                      : grow_block(request->engine, budget, request->tasks,
                                   request->task_capacity * request->task_size, size);
    if (!tasks)
        return set_allocation_problem(&request->error, budget);
    request->tasks = tasks;
    request->task_capacity = capacity;
    return true;
}

void *append_task(api_request *request, const fewest_budget *budget)
{
    if (request->task_count == request->task_capacity && !grow_tasks(request, budget))
        return nullptr;
    api_task *task = memset(get_task(request, request->task_count++), 0, request->task_size);
    task->outcome = (fewest_outcome){FEWEST_UNDECIDED, .reason = FEWEST_TIMEOUT};
    task->stop = FEWEST_TIMEOUT;
    return task;
}

bool store_payload(api_request *request, api_task *task, const void *bytes, size_t size,
                   const fewest_budget *budget)
{
    void *payload = nullptr;
    if (size > 0) {
        payload = allocate_block(request->engine, budget, size);
        if (!payload)
            return false;
        memcpy(payload, bytes, size);
    }
    fewest_free(request->engine, task->payload, task->payload_size);
    request->total_payload_size += size - task->payload_size;
    task->payload = payload;
    task->payload_size = size;
    return true;
}

bool prepare_seed(api_request *request)
{
    request->has_random_seed = !has_field_value(&request->fields, FIELD_SEED);
    return ensure_seed(&request->fields) ||
           set_problem(&request->error, HTTP_UNAVAILABLE, "getentropy failed; give a seed");
}

void clear_request(api_request *request)
{
    for (size_t i = 0; i < request->task_count; i++) {
        const api_task *task = get_task(request, i);
        fewest_free(request->engine, task->payload, task->payload_size);
    }
    fewest_free(request->engine, request->tasks, request->task_capacity * request->task_size);
    fewest_free(request->engine, request->played_moves,
                request->played_move_count * sizeof *request->played_moves);
    request->total_payload_size = 0;
    request->tasks = nullptr;
    request->played_moves = nullptr;
    request->task_count = request->task_capacity = request->played_move_count = 0;
}
