/* The CPU and memory limits that cgroups, version 1 or 2, set on this process. `root` is prefixed
 * to /proc and /sys, and is "" except in tests. Both return INT64_MAX if there is no limit. */
#pragma once

#include <stdint.h>

/* Returns the CPU quota in cores, rounded up. */
int64_t read_cgroup_cpu_limit(const char *root);

/* Returns the bytes above which the process is killed or throttled. */
int64_t read_cgroup_memory_limit(const char *root);
