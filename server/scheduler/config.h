/* The settings of a scheduler. */
#pragma once

typedef struct {
    int slot_count; /* tasks that execute at once */

    /* Jobs that submit_job admits at once. If it is 0, only run_job is available, no thread is
     * started in advance, and no memory is kept back for short tasks. */
    int max_job_count;

    int niceness; /* added to the nice value of the scheduler's own threads */
} scheduler_config;
