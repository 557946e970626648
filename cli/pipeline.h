/* Turns a source's boards into standard output: on all threads, in order, and in bounded memory. */
#pragma once

#include "cli/board_source.h"
#include "cli/summary.h"
#include "server/scheduler/scheduler.h"

constexpr size_t MAX_CHUNK_SIZE = 1024;

/* Consecutive boards that one thread processes. */
typedef struct {
    const options *arguments;
    const void *context; /* the command's own */
    struct worker *worker;
    board_item *items;
    size_t count;

    /* The results. An `error` ends the run, once `output` has been written. */
    string_buffer output, error;
    outcome_summary *summary;
} chunk;

typedef struct {
    bool is_series, accepts_requests; /* as for open_board_source */
    size_t max_chunk_size;
    void (*process_chunk)(chunk *boards);
    const void *context;
} pipeline_stages;

/* Adds the outcomes to `summary`. Returns false, after printing an error, unless every board was
 * read, processed and written. */
bool run_pipeline(const options *arguments, const pipeline_stages *stages,
                  outcome_summary *summary);

typedef fewest_stop (*task_function)(struct job *job, size_t index, fewest_solver *solver,
                                     const fewest_budget *budget);

/* Runs `run_task` for each index below `count` on this thread, under the scheduler's memory policy,
 * with `context` as its job's. A task may be run again after it has stopped early, and is skipped
 * if the run has failed. `timeout_ms` is for each task, or NO_TIMEOUT. */
void run_chunk_tasks(const chunk *boards, size_t count, int64_t timeout_ms, task_function run_task,
                     void *context);
