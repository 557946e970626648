/* Reads a POSIX clock for the benchmark's tools. */
#pragma once

#include <stdlib.h>
#include <time.h>

static inline double read_seconds(clockid_t clock)
{
    struct timespec time;
    if (clock_gettime(clock, &time) != 0)
        abort();
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}
