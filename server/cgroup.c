/* Reading the limits of this process's cgroups. */
#include "server/cgroup.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

constexpr int64_t UNLIMITED = INT64_MAX;

typedef int64_t (*limit_reader)(const char *directory, bool is_version_2);

/* Returns field 0 or 1 of a one-line file. "max", -1 and a missing file all mean no limit. */
static int64_t read_limit_file(const char *directory, const char *name, int field_index)
{
    char path[2 * PATH_MAX];
    char line[64] = "";
    snprintf(path, sizeof path, "%s/%s", directory, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return UNLIMITED;
    const char *field = fgets(line, sizeof line, file) && field_index ? strchr(line, ' ') : line;
    fclose(file);
    const int64_t limit = field ? strtoll(field, nullptr, 10) : 0;
    return limit > 0 ? limit : UNLIMITED;
}

static int64_t read_cpu_limit(const char *directory, bool is_version_2)
{
    const int64_t quota =
        read_limit_file(directory, is_version_2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
    if (quota == UNLIMITED)
        return UNLIMITED;
    const int64_t period = is_version_2 ? read_limit_file(directory, "cpu.max", 1)
                                        : read_limit_file(directory, "cpu.cfs_period_us", 0);
    return 1 + (quota - 1) / period;
}

static int64_t read_memory_limit(const char *directory, bool is_version_2)
{
    if (!is_version_2)
        return read_limit_file(directory, "memory.limit_in_bytes", 0);
    const int64_t kill_limit = read_limit_file(directory, "memory.max", 0);
    const int64_t throttle_limit = read_limit_file(directory, "memory.high", 0);
    return MIN(kill_limit, throttle_limit);
}

static bool contains_controller(char *controllers, const char *controller)
{
    for (const char *name; (name = strsep(&controllers, ","));)
        if (strcmp(name, controller) == 0)
            return true;
    return false;
}

/* Every ancestor's limit applies too. Visiting them also finds the cgroup of a container, which is
 * mounted at the top although it is listed by its path on the host. */
static int64_t find_lowest_limit(const char *root, const char *controller, limit_reader read_limit)
{
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    if (!groups)
        return UNLIMITED;
    int64_t lowest = UNLIMITED;
    while (fgets(line, sizeof line, groups)) {
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":");
        char *group = strsep(&rest, "\n");
        const bool is_version_2 = group && !*controllers;
        if (!group || !(is_version_2 || contains_controller(controllers, controller)))
            continue;
        for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
            char directory[PATH_MAX];
            *end = '\0';
            snprintf(directory, sizeof directory, "%s/sys/fs/cgroup/%s%s", root,
                     is_version_2 ? "" : controller, group);
            const int64_t limit = read_limit(directory, is_version_2);
            lowest = MIN(lowest, limit);
        }
    }
    fclose(groups);
    return lowest;
}

int64_t read_cgroup_cpu_limit(const char *root)
{
    return find_lowest_limit(root, "cpu", read_cpu_limit);
}

int64_t read_cgroup_memory_limit(const char *root)
{
    return find_lowest_limit(root, "memory", read_memory_limit);
}
