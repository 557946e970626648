/* The task that solve, batch and judge share: the fewest moves for one board. */
#pragma once

#include "api/request.h"

/* Its payload is the packed solution, or for an invalid board the JSON members of the error. */
typedef struct {
    api_task task;
    fewest_board board;
} solve_task;

/* Appends a task for `board`. Returns false with `request->error` set on failure. */
bool append_solve_task(api_request *request, const fewest_board *board,
                       const fewest_budget *budget);

/* Appends a task that only reports `cause`. Returns false with `request->error` set on failure. */
bool append_invalid_task(api_request *request, const problem *cause, const fewest_budget *budget);

/* An api_endpoint's run_task. */
fewest_stop run_solve_task(api_request *request, size_t index, fewest_solver *solver,
                           const fewest_budget *budget);

/* Appends the result of task `index` as a JSON object. */
void write_solve_task(const api_request *request, size_t index, string_buffer *out);
