/* Sizing the process from the machine's resources. */
#include "server/resources.h"
#include "server/cgroup.h"
#include "server/print_error.h"

#include <inttypes.h>
#include <sched.h>
#include <sys/param.h>
#include <unistd.h>

constexpr int64_t PROGRAM_MIB = 8; /* resident code and data, shared libraries included */
constexpr int64_t DEFAULT_MEMORY_MIB = 1024;

/* With less, a thread's stack and small searches would displace the large ones. */
constexpr int64_t MIN_MIB_PER_THREAD = 4;

int64_t get_default_memory_mib(const char *root)
{
    const int64_t physical_size = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    const int64_t cgroup_limit = read_cgroup_memory_limit(root);
    const int64_t usable_mib = (MIN(physical_size, cgroup_limit) / 4 * 3) >> 20;
    return MIN(DEFAULT_MEMORY_MIB, usable_mib);
}

int64_t get_default_thread_count(const char *root, int64_t memory_mib)
{
    cpu_set_t affinity;
    const int64_t core_count = sched_getaffinity(0, sizeof affinity, &affinity) == 0
                                   ? CPU_COUNT(&affinity)
                                   : sysconf(_SC_NPROCESSORS_ONLN);
    const int64_t cgroup_limit = read_cgroup_cpu_limit(root);
    const int64_t usable_count = MIN(core_count, cgroup_limit);
    const int64_t affordable_count = MAX(1, (memory_mib - PROGRAM_MIB) / MIN_MIB_PER_THREAD);
    return MIN(usable_count, affordable_count);
}

fewest_engine *create_process_engine(int64_t memory_mib, int64_t thread_count)
{
    fewest_engine *engine = memory_mib > 0 ? fewest_engine_new((size_t)memory_mib << 20) : nullptr;
    if (engine && fewest_reserve(engine, (PROGRAM_MIB << 20) + thread_count * THREAD_CHARGE))
        return engine;
    fewest_engine_free(engine);
    print_error("%" PRId64 " MiB of memory is too little for %" PRId64
                " threads; increase --memory-mib or reduce --threads",
                memory_mib, thread_count);
    return nullptr;
}
