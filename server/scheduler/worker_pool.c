/* Creating and destroying workers and their threads. */
#include "server/scheduler/worker_pool.h"

#include <assert.h>

/* Less than a transparent huge page, which would make 2 MiB of each stack resident. */
constexpr size_t STACK_SIZE = 1536 << 10;

struct worker *create_worker(struct scheduler *scheduler)
{
    struct worker *created = fewest_alloc(scheduler->engine, sizeof *created);
    fewest_solver *solver = fewest_solver_new(scheduler->engine);
    if (!created || !solver) {
        fewest_solver_free(solver);
        fewest_free(scheduler->engine, created, sizeof *created);
        return nullptr;
    }
    *created = (struct worker){
        .scheduler = scheduler, .solver = solver, .wakeup = PTHREAD_COND_INITIALIZER};
    LIST_INSERT_HEAD(&scheduler->workers, created, link);
    return created;
}

void destroy_worker(struct worker *worker)
{
    assert(worker->state == WORKER_IDLE);
    struct scheduler *scheduler = worker->scheduler;
    if (!worker->is_attached) {
        fewest_release(scheduler->engine, WORKER_THREAD_CHARGE);
        scheduler->thread_count--;
        pthread_cond_signal(&scheduler->thread_exited);
    }
    LIST_REMOVE(worker, link);
    pthread_cond_destroy(&worker->wakeup);
    fewest_solver_free(worker->solver);
    fewest_free(scheduler->engine, worker, sizeof *worker);
}

/* A new job may be short, so the reserve for short tasks pays for its thread if nothing else can.
 */
static bool charge_thread(struct scheduler *scheduler)
{
    if (try_reserve_memory(scheduler, WORKER_THREAD_CHARGE))
        return true;
    if (scheduler->reserve_size < WORKER_THREAD_CHARGE)
        return false;
    scheduler->reserve_size -= WORKER_THREAD_CHARGE;
    return true;
}

static struct worker *start_worker_thread(struct scheduler *scheduler)
{
    if (!charge_thread(scheduler))
        return nullptr;
    struct worker *worker = create_worker(scheduler);
    if (!worker) {
        fewest_release(scheduler->engine, WORKER_THREAD_CHARGE);
        return nullptr;
    }
    scheduler->thread_count++;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    const int error = pthread_create(&(pthread_t){}, &attributes, scheduler->run_thread, worker);
    pthread_attr_destroy(&attributes);
    if (!error)
        return worker;
    destroy_worker(worker);
    return nullptr;
}

/* Always taking the first idle worker keeps its caches warm, and lets the others time out. */
struct worker *obtain_idle_worker(struct scheduler *scheduler, int max_thread_count)
{
    struct worker *worker;
    LIST_FOREACH (worker, &scheduler->workers, link)
        if (worker->state == WORKER_IDLE && !worker->is_attached)
            return worker;
    return scheduler->thread_count < max_thread_count ? start_worker_thread(scheduler) : nullptr;
}

void wake_job_workers(struct scheduler *scheduler, const struct job *job)
{
    struct worker *worker;
    LIST_FOREACH (worker, &scheduler->workers, link)
        if (worker->job == job)
            pthread_cond_signal(&worker->wakeup);
    pthread_cond_broadcast(&scheduler->memory_changed);
}
