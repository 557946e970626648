/* bench_run_process CPU_SECONDS INPUT OUTPUT PROGRAM [ARGUMENT]...
 * Runs PROGRAM for at most CPU_SECONDS, with those files as its standard input and output. Prints
 * as JSON the CPU time and the peak memory of the whole process, its wall time, and its exit status
 * (128 + N for signal N). */
#include "tests/bench/clock.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double convert_to_seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int argc, char **argv)
{
    if (argc < 5)
        return EXIT_FAILURE;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, argv[2], O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, argv[3], O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    const rlim_t cpu_limit = strtoul(argv[1], nullptr, 10);
    setrlimit(RLIMIT_CPU, &(struct rlimit){cpu_limit, cpu_limit});

    const double start = read_seconds(CLOCK_MONOTONIC);
    pid_t child = 0;
    int status = 0;
    struct rusage usage;
    if (posix_spawnp(&child, argv[4], &actions, nullptr, argv + 4, environ) != 0 ||
        wait4(child, &status, 0, &usage) < 0) {
        fprintf(stderr, "cannot run %s\n", argv[4]);
        return EXIT_FAILURE;
    }
    printf("{\"cpu\":%.6f,\"wall\":%.6f,\"memory\":%ld,\"status\":%d}\n",
           convert_to_seconds(usage.ru_utime) + convert_to_seconds(usage.ru_stime),
           read_seconds(CLOCK_MONOTONIC) - start, usage.ru_maxrss * 1024,
           WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
    return EXIT_SUCCESS;
}
