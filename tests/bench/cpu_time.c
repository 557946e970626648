/* bench_cpu_time PID
 * Prints the CPU seconds of a running process, including those of its threads that have exited.
 * /proc has that total only in ticks of 10 ms. */
#include "tests/bench/clock.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    clockid_t clock = 0;
    if (argc != 2 || clock_getcpuclockid((pid_t)strtol(argv[1], nullptr, 10), &clock) != 0)
        return EXIT_FAILURE;
    printf("%.9f\n", read_seconds(clock));
    return EXIT_SUCCESS;
}
