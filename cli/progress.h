/* A progress line on standard error, if that is a terminal and the run is long. */
#pragma once

#include <pthread.h>
#include <stdint.h>

/* The number of boards in a run: 0 while it is unknown. */
typedef struct {
    int64_t count;
    bool is_estimate;
} board_total;

/* Its members are private. */
typedef struct {
    pthread_mutex_t mutex;
    pthread_cond_t stop_requested;
    pthread_t thread;
    bool is_running, is_visible, shares_terminal;
    int64_t start_time, done_count;
    board_total total;
} progress_meter;

/* `is_enabled` is false while the user may be typing on the terminal. */
void start_progress(progress_meter *meter, bool is_enabled);
void stop_progress(progress_meter *meter);

/* Standard output is written between these two, so that it never lands on the progress line.
 * resume_progress also counts `done_count` more boards. */
void pause_progress(progress_meter *meter);
void resume_progress(progress_meter *meter, int64_t done_count, board_total total);
