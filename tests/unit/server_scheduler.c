/* The scheduler's CPU and memory policies, with synthetic tasks that the tests control. */
#include "server/clock.h"
#include "server/scheduler/scheduler.h"
#include "solver/core/search_context.h"
#include "tests/unit/support/unit_test.h"

#include <unistd.h>

constexpr size_t MIB = 1 << 20;
constexpr size_t BUDGET_MIB = 256;
constexpr size_t MAX_TASKS = 64;

#define wait_until(condition)                                                                      \
    for (int attempt_count = 0; !(condition); attempt_count++, usleep(1000))                       \
    assert_true(attempt_count < 120'000)

/* Each task grows its scratch memory to `memory_mib`, and then polls while `is_endless`. */
typedef struct {
    struct job job;
    size_t memory_mib;
    atomic_bool is_endless, is_finished;
    atomic_int start_count, grown_count, participant_count;
    atomic_size_t index_sum;
    _Atomic fewest_stop stops[MAX_TASKS];
} test_job;

static fewest_engine *test_engine;
static struct scheduler *test_scheduler;

static fewest_stop run_test_task(struct job *job, size_t index, fewest_solver *task_solver,
                                 const fewest_budget *budget)
{
    test_job *test = job->context;
    test->start_count++;
    search_context search = begin_search(task_solver, budget);
    for (size_t mib = 2; mib <= test->memory_mib && poll_budget(&search) &&
                         reserve_scratch(&search, &task_solver->scratch[0], mib * MIB);
         mib += 2)
        usleep(100);
    test->grown_count += poll_budget(&search);
    while (test->is_endless && poll_budget(&search))
        usleep(100);
    free_scratch(task_solver, &task_solver->scratch[0]);
    return test->stops[index] = search.stop_reason;
}

static void mark_finished(struct job *job)
{
    ((test_job *)job->context)->is_finished = true;
}

static const job_callbacks test_callbacks = {.run_task = run_test_task,
                                             .notify_finished = mark_finished};

static void start_scheduler(int slot_count, int max_job_count)
{
    test_engine = fewest_engine_new(BUDGET_MIB * MIB);
    test_scheduler = create_scheduler(test_engine, (scheduler_config){slot_count, max_job_count});
    assert_non_null(test_scheduler);
}

static void stop_scheduler(void)
{
    destroy_scheduler(test_scheduler);
    assert_in_range(fewest_memory_used(test_engine), 0, 64 << 10);
    fewest_engine_free(test_engine);
}

static void initialize_job(test_job *test, size_t task_count)
{
    test->job.callbacks = test->job.callbacks ? test->job.callbacks : &test_callbacks;
    test->job.context = test;
    test->job.plan.task_count = task_count;
}

static void submit_test_job(test_job *test, size_t task_count)
{
    initialize_job(test, task_count);
    assert_true(submit_job(test_scheduler, &test->job));
}

static void assert_completes(test_job *test)
{
    test->is_endless = false;
    wait_until(test->is_finished);
    for (size_t i = 0; i < test->job.plan.task_count; i++)
        assert_int_equal(test->stops[i], FEWEST_NOT_STOPPED);
}

static void wait_until_long(const test_job *test)
{
    wait_until(test->grown_count > 0 && test->job.cpu_time > 300 * MILLISECOND);
}

TEST(short_job_preempts_100_long_ones_which_lose_no_work)
{
    static test_job long_jobs[100];
    start_scheduler(2, 101);
    for (int i = 0; i < 100; i++) {
        long_jobs[i].is_endless = true;
        submit_test_job(&long_jobs[i], 1);
    }
    for (int i = 0; i < 100; i++)
        wait_until(long_jobs[i].grown_count == 1);
    const scheduler_statistics statistics = get_scheduler_statistics(test_scheduler);
    assert_int_equal(statistics.running_count, 2);
    assert_int_equal(statistics.waiting_job_count, 98);

    test_job short_job = {};
    submit_test_job(&short_job, 3);
    assert_completes(&short_job);
    assert_int_equal(short_job.start_count, 3);
    for (int i = 0; i < 100; i++)
        long_jobs[i].is_endless = false;
    for (int i = 0; i < 100; i++) {
        assert_completes(&long_jobs[i]);
        assert_int_equal(long_jobs[i].start_count, 1);
    }
    stop_scheduler();
}

static fewest_stop count_task_run(struct job *job, size_t index,
                                  [[maybe_unused]] fewest_solver *task_solver,
                                  [[maybe_unused]] const fewest_budget *budget)
{
    test_job *test = job->context;
    test->start_count++;
    test->index_sum += index;
    if (index % 50 == 0)
        usleep(200);
    return FEWEST_NOT_STOPPED;
}

TEST(jobs_that_yield_between_tasks_run_each_task_once)
{
    constexpr size_t task_count = 5000;
    static const job_callbacks callbacks = {nullptr, count_task_run, mark_finished};
    static test_job jobs[12];
    start_scheduler(3, 12);
    for (int i = 0; i < 12; i++) {
        jobs[i].job.callbacks = &callbacks;
        submit_test_job(&jobs[i], task_count);
    }
    for (int i = 0; i < 12; i++) {
        wait_until(jobs[i].is_finished);
        assert_int_equal(jobs[i].start_count, task_count);
        assert_int_equal(jobs[i].index_sum, task_count * (task_count - 1) / 2);
    }
    stop_scheduler();
}

TEST(admits_at_most_max_job_count)
{
    start_scheduler(1, 1);
    test_job admitted = {.is_endless = true};
    test_job refused = {};
    submit_test_job(&admitted, 1);
    initialize_job(&refused, 1);
    assert_false(submit_job(test_scheduler, &refused.job));
    assert_completes(&admitted);
    submit_test_job(&refused, 1);
    assert_completes(&refused);
    stop_scheduler();
}

TEST(deadlines_and_cancellation_reach_suspended_jobs)
{
    start_scheduler(1, 8);
    test_job jobs[4] = {{.is_endless = true}, {.is_endless = true}, {.is_endless = true}, {}};
    submit_test_job(&jobs[0], 1);
    submit_test_job(&jobs[1], 1);
    wait_until(jobs[0].start_count && jobs[1].start_count);
    jobs[2].job.plan.deadline = fewest_now() + 30 * MILLISECOND;
    submit_test_job(&jobs[2], 5);
    wait_until(jobs[2].is_finished);
    assert_in_range(jobs[2].start_count, 0, 1);
    assert_false(jobs[2].job.is_cancelled);

    cancel_job(test_scheduler, &jobs[0].job);
    wait_until(jobs[0].is_finished);
    assert_int_equal(jobs[0].stops[0], FEWEST_CANCELLED);
    assert_false(jobs[1].is_finished);
    cancel_all_jobs(test_scheduler);
    submit_test_job(&jobs[3], 1);
    wait_until(jobs[1].is_finished && jobs[3].is_finished);
    assert_int_equal(jobs[3].start_count, 0);
    assert_true(jobs[3].job.is_cancelled);
    stop_scheduler();
}

TEST(tasks_that_each_need_most_of_the_budget_all_complete)
{
    static test_job jobs[40];
    start_scheduler(4, 40);
    for (int i = 0; i < 40; i++) {
        jobs[i].memory_mib = i % 4 ? 200 : 40;
        submit_test_job(&jobs[i], 2);
    }
    int start_count = 0;
    for (int i = 0; i < 40; i++) {
        assert_completes(&jobs[i]);
        start_count += jobs[i].start_count;
    }
    assert_in_range(start_count, 80, 80 * 8);
    stop_scheduler();
}

TEST(only_a_task_that_cannot_fit_alone_is_refused)
{
    start_scheduler(4, 8);
    test_job too_large = {.memory_mib = BUDGET_MIB};
    test_job fitting = {.memory_mib = 220};
    submit_test_job(&too_large, 3);
    submit_test_job(&fitting, 3);
    assert_completes(&fitting);
    wait_until(too_large.is_finished);
    for (int i = 0; i < 3; i++)
        assert_int_equal(too_large.stops[i], FEWEST_MEMORY);
    stop_scheduler();
}

TEST(short_task_gets_memory_beside_one_that_fills_the_budget)
{
    start_scheduler(1, 8);
    test_job large = {.memory_mib = 230, .is_endless = true};
    submit_test_job(&large, 1);
    wait_until_long(&large);
    test_job small = {.memory_mib = 6};
    submit_test_job(&small, 20);
    assert_completes(&small);
    assert_completes(&large);
    assert_int_equal(large.start_count, 1);
    stop_scheduler();
}

TEST(short_task_evicts_the_youngest_long_task_but_never_the_oldest)
{
    start_scheduler(3, 8);
    test_job older = {.memory_mib = 130, .is_endless = true};
    test_job younger = {.memory_mib = 100, .is_endless = true};
    submit_test_job(&older, 1);
    wait_until_long(&older);
    submit_test_job(&younger, 1);
    wait_until_long(&younger);
    test_job small = {.memory_mib = 20};
    submit_test_job(&small, 1);
    /* On a slow machine `small` may count as long; it then waits, and nothing is evicted. */
    wait_until(small.is_finished || small.job.cpu_time > 100 * MILLISECOND);
    const bool was_short = small.is_finished;
    assert_completes(&older);
    assert_completes(&younger);
    assert_completes(&small);
    assert_int_equal(older.start_count, 1);
    assert_in_range(younger.start_count, 1 + was_short, 2);
    stop_scheduler();
}

static fewest_stop prepare_test_job(struct job *job, const fewest_budget *budget,
                                    [[maybe_unused]] job_plan *plan)
{
    fewest_solver *parse_solver = fewest_solver_new(test_engine);
    const fewest_stop stop = run_test_task(job, 0, parse_solver, budget);
    fewest_solver_free(parse_solver);
    return stop;
}

static void assert_delayed_by_job_data(const job_callbacks *callbacks, size_t task_count)
{
    start_scheduler(2, 8);
    struct job finished_job = {};
    assert_true(reserve_memory(test_scheduler, 100 * MIB));
    set_job_data_size(test_scheduler, &finished_job, 100 * MIB);
    test_job large = {.job.callbacks = callbacks, .memory_mib = 200};
    submit_test_job(&large, task_count);
    wait_until(large.start_count > 1 || large.is_finished);
    fewest_release(test_engine, 100 * MIB);
    set_job_data_size(test_scheduler, &finished_job, 0);
    wait_until(large.is_finished);
    assert_int_equal(large.stops[0], FEWEST_NOT_STOPPED);
    stop_scheduler();
}

TEST(other_jobs_data_delays_a_task_instead_of_failing_it)
{
    assert_delayed_by_job_data(&test_callbacks, 1);
}

TEST(other_jobs_data_delays_parsing_instead_of_failing_it)
{
    assert_delayed_by_job_data(&(job_callbacks){prepare_test_job, run_test_task, mark_finished}, 0);
}

TEST(a_task_waits_for_transient_memory)
{
    start_scheduler(2, 8);
    set_transient_memory_use(test_scheduler, true);
    assert_true(fewest_reserve(test_engine, 100 * MIB));
    test_job large = {.memory_mib = 200};
    submit_test_job(&large, 1);
    wait_until(large.is_finished || get_scheduler_statistics(test_scheduler).waiting_job_count > 0);
    usleep(20'000);
    fewest_release(test_engine, 100 * MIB);
    set_transient_memory_use(test_scheduler, false);
    assert_completes(&large);
    assert_int_equal(large.start_count, 1);
    stop_scheduler();
}

static void count_participant(fewest_solver *task_solver, const fewest_budget *budget,
                              void *argument)
{
    test_job *test = argument;
    test->participant_count++;
    search_context search = begin_search(task_solver, budget);
    while (test->participant_count < 4 && poll_budget(&search))
        usleep(100);
}

static fewest_stop run_shared_task(struct job *job, [[maybe_unused]] size_t index,
                                   fewest_solver *task_solver, const fewest_budget *budget)
{
    budget->share_task(budget->context, task_solver, count_participant, job->context);
    return FEWEST_NOT_STOPPED;
}

TEST(free_run_slots_help_a_shared_task)
{
    static const job_callbacks callbacks = {.run_task = run_shared_task};
    start_scheduler(4, 0);
    test_job shared = {.job = {&callbacks, .task_timeout = 120 * SECOND}};
    initialize_job(&shared, 1);
    struct worker *worker = attach_worker(test_scheduler);
    run_job(worker, &shared.job);
    detach_worker(worker);
    assert_int_equal(shared.participant_count, 4);
    stop_scheduler();
}

static void *run_on_attached_worker(void *argument)
{
    struct worker *worker = attach_worker(test_scheduler);
    run_job(worker, &((test_job *)argument)->job);
    detach_worker(worker);
    return nullptr;
}

TEST(synchronous_jobs_share_the_memory_policy)
{
    test_job jobs[4] = {};
    pthread_t threads[4];
    start_scheduler(4, 0);
    for (int i = 0; i < 4; i++) {
        jobs[i].memory_mib = 236;
        initialize_job(&jobs[i], 3);
        assert_int_equal(pthread_create(&threads[i], nullptr, run_on_attached_worker, &jobs[i]), 0);
    }
    for (int i = 0; i < 4; i++) {
        pthread_join(threads[i], nullptr);
        for (int task = 0; task < 3; task++)
            assert_int_equal(jobs[i].stops[task], FEWEST_NOT_STOPPED);
    }
    stop_scheduler();
}

TEST(task_timeout_applies_to_each_task)
{
    start_scheduler(1, 0);
    test_job endless = {.job.task_timeout = 2 * MILLISECOND, .is_endless = true};
    initialize_job(&endless, 3);
    run_on_attached_worker(&endless);
    for (int i = 0; i < 3; i++)
        assert_int_equal(endless.stops[i], FEWEST_TIMEOUT);
    stop_scheduler();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_job_preempts_100_long_ones_which_lose_no_work),
        cmocka_unit_test(jobs_that_yield_between_tasks_run_each_task_once),
        cmocka_unit_test(admits_at_most_max_job_count),
        cmocka_unit_test(deadlines_and_cancellation_reach_suspended_jobs),
        cmocka_unit_test(tasks_that_each_need_most_of_the_budget_all_complete),
        cmocka_unit_test(only_a_task_that_cannot_fit_alone_is_refused),
        cmocka_unit_test(short_task_gets_memory_beside_one_that_fills_the_budget),
        cmocka_unit_test(short_task_evicts_the_youngest_long_task_but_never_the_oldest),
        cmocka_unit_test(other_jobs_data_delays_a_task_instead_of_failing_it),
        cmocka_unit_test(other_jobs_data_delays_parsing_instead_of_failing_it),
        cmocka_unit_test(a_task_waits_for_transient_memory),
        cmocka_unit_test(free_run_slots_help_a_shared_task),
        cmocka_unit_test(synchronous_jobs_share_the_memory_policy),
        cmocka_unit_test(task_timeout_applies_to_each_task),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
