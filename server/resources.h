/* The process's default thread count and memory budget, and the engine that enforces the budget.
 * `root` is as in cgroup.h. */
#pragma once

#include "solver/fewest.h"

/* The resident stack and allocator state of a thread that the scheduler did not start. */
constexpr size_t THREAD_CHARGE = 256 << 10;

/* Returns 1024, or three quarters of the available memory if that is less. The last quarter is for
 * what the kernel charges to the process, such as socket buffers. */
int64_t get_default_memory_mib(const char *root);

/* Returns the usable cores, or as many threads as `memory_mib` suits if that is fewer. */
int64_t get_default_thread_count(const char *root, int64_t memory_mib);

/* Returns an engine whose budget covers the whole process: the program and `thread_count` threads
 * are charged to it at once. On failure, prints an error and returns nullptr. */
[[nodiscard]] fewest_engine *create_process_engine(int64_t memory_mib, int64_t thread_count);
