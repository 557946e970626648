/* Default threads and memory, under mock cgroup trees. */
#include "server/cgroup.h"
#include "server/resources.h"
#include "tests/unit/support/unit_test.h"

#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>

static char root[64];

static int create_root(void **state)
{
    (void)state;
    snprintf(root, sizeof root, "/tmp/fewest-cgroup-XXXXXX");
    return mkdtemp(root) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position)
{
    (void)status;
    (void)kind;
    (void)position;
    return remove(path);
}

static int remove_root(void **state)
{
    (void)state;
    return nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void write_file(const char *name, const char *content)
{
    char path[256];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "w");
    assert_true(file && fputs(content, file) >= 0 && fclose(file) == 0);
}

TEST(unlimited_cgroup_changes_nothing)
{
    const int64_t cores = get_default_thread_count(root, 1024);
    const int64_t memory = get_default_memory_mib(root);
    assert_in_range(memory, 1, 1024);
    write_file("proc/self/cgroup", "0::/\n");
    write_file("sys/fs/cgroup/cpu.max", "max 100000\n");
    write_file("sys/fs/cgroup/memory.max", "max\n");
    assert_int_equal(get_default_thread_count(root, 1024), cores);
    assert_int_equal(get_default_memory_mib(root), memory);
}

TEST(version_2_takes_the_lowest_ancestor_limit)
{
    write_file("proc/self/cgroup", "0::/pod/container\n");
    write_file("sys/fs/cgroup/pod/memory.max", "268435456\n");
    write_file("sys/fs/cgroup/pod/container/memory.max", "536870912\n");
    write_file("sys/fs/cgroup/pod/container/cpu.max", "50000 100000\n");
    assert_int_equal(get_default_thread_count(root, 1024), 1);
    assert_int_equal(get_default_memory_mib(root), 192);
}

TEST(version_1_in_a_container_is_mounted_at_the_top)
{
    write_file("proc/self/cgroup",
               "5:cpuset:/docker/abc\n4:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc\n");
    write_file("sys/fs/cgroup/memory/memory.limit_in_bytes", "134217728\n");
    write_file("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n");
    write_file("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    assert_int_equal(get_default_thread_count(root, 1024), 1);
    assert_int_equal(get_default_memory_mib(root), 96);
}

TEST(version_2_honours_memory_high)
{
    write_file("proc/self/cgroup", "0::/service\n");
    write_file("sys/fs/cgroup/service/memory.max", "max\n");
    write_file("sys/fs/cgroup/service/memory.high", "268435456\n");
    assert_int_equal(read_cgroup_memory_limit(root), 256 << 20);
    write_file("sys/fs/cgroup/service/memory.max", "134217728\n");
    assert_int_equal(read_cgroup_memory_limit(root), 128 << 20);
}

TEST(default_thread_count_fits_the_memory_budget)
{
    assert_int_equal(get_default_thread_count(root, 12), 1);
    assert_in_range(get_default_thread_count(root, 16), 1, 2);
    assert_in_range(get_default_thread_count(root, 64), 1, 14);
}

#define CGROUP_TEST(name) cmocka_unit_test_setup_teardown(name, create_root, remove_root)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CGROUP_TEST(unlimited_cgroup_changes_nothing),
        CGROUP_TEST(version_2_takes_the_lowest_ancestor_limit),
        CGROUP_TEST(version_1_in_a_container_is_mounted_at_the_top),
        CGROUP_TEST(version_2_honours_memory_high),
        CGROUP_TEST(default_thread_count_fits_the_memory_budget),
    };
    return RUN_TESTS(tests);
}
