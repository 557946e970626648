/* Durations and timed waits, in nanoseconds on the clock of fewest_now. */
#pragma once

#include <pthread.h>
#include <stdint.h>
#include <time.h>

constexpr int64_t MICROSECOND = 1000;
constexpr int64_t MILLISECOND = 1000 * MICROSECOND;
constexpr int64_t SECOND = 1000 * MILLISECOND;

static inline int64_t get_earlier_time(int64_t first, int64_t second)
{
    return first < second ? first : second;
}

/* Waits on `condition` with `mutex` held. Returns false if `deadline` passed first. */
static inline bool wait_for_condition(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                      int64_t deadline)
{
    const struct timespec time = {deadline / SECOND, deadline % SECOND};
    return pthread_cond_clockwait(condition, mutex, CLOCK_MONOTONIC, &time) == 0;
}
