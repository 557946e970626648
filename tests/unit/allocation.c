/* Makes each of the solver's allocations fail in turn. The linker routes them through here. */
#include "tests/unit/support/unit_test.h"

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size);
void *__real_mmap(void *address, size_t size, int protection, int flags, int file, off_t offset);
void *__wrap_mmap(void *address, size_t size, int protection, int flags, int file, off_t offset);

/* Exactly one allocation fails: the one that brings this to zero. */
static int failure_countdown;

void *__wrap_malloc(size_t size)
{
    return --failure_countdown == 0 ? nullptr : __real_malloc(size);
}

void *__wrap_mmap(void *address, size_t size, int protection, int flags, int file, off_t offset)
{
    return --failure_countdown == 0 ? MAP_FAILED
                                    : __real_mmap(address, size, protection, flags, file, offset);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* Replaces the C library's. The solver never passes MREMAP_FIXED, so there is no fifth argument. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved */
void *mremap(void *address, size_t old_size, size_t new_size, int flags, ...)
{
    if (--failure_countdown == 0)
        return MAP_FAILED;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the system call returns an address */
    return (void *)syscall(SYS_mremap, address, old_size, new_size, flags);
}

/* Returns whether the failure stopped the search. Either way, a second attempt must succeed. */
static bool solve_despite_failure(fewest_solver *new_solver, const fewest_board *board, int optimum)
{
    const fewest_outcome first = fewest_solve(new_solver, board, FEWEST_NO_LIMIT, nullptr, nullptr);
    if (first.status == FEWEST_SOLVED) {
        assert_int_equal(first.steps, optimum);
        return false;
    }
    if (first.status == FEWEST_SOLVABLE)
        assert_true(board->puzzle == montana && first.steps >= optimum);
    else
        assert_int_equal(first.status, FEWEST_UNDECIDED);
    assert_int_equal(first.reason, FEWEST_MEMORY);
    assert_in_range(first.lower_bound, 0, optimum);
    assert_int_equal(fewest_solve(new_solver, board, FEWEST_NO_LIMIT, nullptr, nullptr).steps,
                     optimum);
    return true;
}

/* Returns how many of the failures stopped the search. */
static int fail_each_allocation(const fewest_board *board, int optimum, size_t max_table_size)
{
    int stopped_count = 0;
    failure_countdown = 0;
    for (int failing_index = 1; failure_countdown <= 0; failing_index++) {
        failure_countdown = failing_index;
        fewest_engine *new_engine = fewest_engine_new(0);
        const size_t initial_size = new_engine ? fewest_memory_used(new_engine) : 0;
        fewest_solver *new_solver = new_engine ? fewest_solver_new(new_engine) : nullptr;
        stopped_count += new_solver && solve_despite_failure(new_solver, board, optimum);
        fewest_solver_free(new_solver);
        if (new_engine)
            assert_in_range(fewest_memory_used(new_engine), initial_size,
                            initial_size + max_table_size);
        fewest_engine_free(new_engine);
    }
    failure_countdown = 0;
    return stopped_count;
}

TEST(cards_survive_each_failure)
{
    const fewest_board deal = parse_test_board(cards, hard_deal);
    assert_true(fail_each_allocation(&deal, HARD_DEAL_STEPS, 0) >= 4);
}

/* Far enough to build the perimeter table and the first pattern database, which the engine keeps.
 */
TEST(triangle_survives_each_failure)
{
    const fewest_board ships = parse_test_board(triangle, "2/14/325/5453/44304/553215");
    assert_true(fail_each_allocation(&ships, 38, 4 << 20) >= 4);
}

TEST(montana_survives_each_failure)
{
    fewest_recipe recipe = {montana, 9, FEWEST_ANY_STEPS};
    assert_true(fewest_set_parameter(montana, &recipe.parameters, "lock_twos", true, nullptr));
    fewest_board deal;
    const int optimum = fewest_generate(solver, &recipe, nullptr, &deal).steps;
    assert_true(fail_each_allocation(&deal, optimum, 0) >= 4);

    deal = generate_test_board(montana, 6, FEWEST_ANY_STEPS, 0);
    assert_true(fewest_set_parameter(montana, &deal.parameters, "optimal", true, nullptr));
    /* With free twos, a later stage of the portfolio may make up for one that failed. */
    fail_each_allocation(&deal, find_verified_optimum(&deal), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cards_survive_each_failure),
        cmocka_unit_test(triangle_survives_each_failure),
        cmocka_unit_test(montana_survives_each_failure),
    };
    return RUN_TESTS(tests);
}
