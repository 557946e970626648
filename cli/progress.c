/* A progress line, redrawn by a thread of its own so that it changes during a long search. */
#include "cli/progress.h"
#include "server/clock.h"
#include "solver/fewest.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

constexpr int64_t INITIAL_DELAY = SECOND;
constexpr int64_t REDRAW_INTERVAL = SECOND / 5;

static void print_duration(double seconds, const char *suffix)
{
    const int64_t whole = (int64_t)seconds;
    if (whole >= 3600)
        fprintf(stderr, ", %" PRId64 " h %" PRId64 " min %s", whole / 3600, whole / 60 % 60,
                suffix);
    else if (whole >= 60)
        fprintf(stderr, ", %" PRId64 " min %" PRId64 " s %s", whole / 60, whole % 60, suffix);
    else
        fprintf(stderr, ", %" PRId64 " s %s", whole, suffix);
}

static void draw_line(progress_meter *meter)
{
    const double seconds = (double)(fewest_now() - meter->start_time) / SECOND;
    const double rate = (double)meter->done_count / seconds;
    fprintf(stderr, ERASE_LINE "%" PRId64, meter->done_count);
    if (meter->total.count > 0)
        fprintf(stderr, " of %s%" PRId64, meter->total.is_estimate ? "about " : "",
                meter->total.count);
    fprintf(stderr, " boards, %.*f/s", rate < 100 ? 2 : 0, rate);
    print_duration(seconds, "elapsed");
    if (meter->done_count > 0 && meter->total.count > meter->done_count)
        print_duration((double)(meter->total.count - meter->done_count) / rate, "left");
    meter->is_visible = true;
}

static void erase_line(progress_meter *meter)
{
    if (meter->is_visible)
        fputs(ERASE_LINE, stderr);
    meter->is_visible = false;
}

static void *redraw_until_stopped(void *argument)
{
    progress_meter *meter = argument;
    pthread_mutex_lock(&meter->mutex);
    for (int64_t deadline = meter->start_time + INITIAL_DELAY; meter->is_running;
         deadline = fewest_now() + REDRAW_INTERVAL)
        if (!wait_for_condition(&meter->stop_requested, &meter->mutex, deadline))
            draw_line(meter);
    pthread_mutex_unlock(&meter->mutex);
    return nullptr;
}

void start_progress(progress_meter *meter, bool is_enabled)
{
    *meter = (progress_meter){.mutex = PTHREAD_MUTEX_INITIALIZER,
                              .stop_requested = PTHREAD_COND_INITIALIZER,
                              .is_running = is_enabled && isatty(STDERR_FILENO),
                              .shares_terminal = isatty(STDOUT_FILENO),
                              .start_time = fewest_now()};
    if (meter->is_running &&
        pthread_create(&meter->thread, nullptr, redraw_until_stopped, meter) != 0)
        meter->is_running = false;
}

void pause_progress(progress_meter *meter)
{
    pthread_mutex_lock(&meter->mutex);
    if (meter->shares_terminal)
        erase_line(meter);
}

void resume_progress(progress_meter *meter, int64_t done_count, board_total total)
{
    meter->done_count += done_count;
    meter->total = total;
    pthread_mutex_unlock(&meter->mutex);
}

void stop_progress(progress_meter *meter)
{
    if (!meter->is_running)
        return;
    pthread_mutex_lock(&meter->mutex);
    meter->is_running = false;
    pthread_cond_signal(&meter->stop_requested);
    pthread_mutex_unlock(&meter->mutex);
    pthread_join(meter->thread, nullptr);
    erase_line(meter);
}
