/* Each thread claims a chunk of boards, processes it and leaves its output in a queue. The thread
 * that completes the oldest chunk writes all that are complete, so a slow board stalls no other. */
#include "cli/pipeline.h"
#include "server/clock.h"
#include "server/print_error.h"
#include "server/resources.h"

#include <errno.h>
#include <stdlib.h>

/* Chunks grow until they take this long, which amortizes the locks and the write. */
constexpr int64_t TARGET_CHUNK_TIME = MILLISECOND;

/* Another thread's claim usually ends sooner than sleeping and waking would. */
constexpr int64_t SPIN_TIME = 60 * MICROSECOND;

/* The share of the memory budget for output that waits behind a slow board. */
constexpr size_t BACKLOG_DIVISOR = 64;

/* The results and output of the chunk that a thread is processing. */
constexpr size_t CHUNK_CHARGE = 128 << 10;

typedef struct queued_chunk {
    STAILQ_ENTRY(queued_chunk) link;
    string_buffer output, error;
    bool is_complete;
} queued_chunk;

typedef struct {
    const options *arguments;
    const pipeline_stages *stages;
    struct scheduler *scheduler;

    /* Output does not compete with searches for memory: it has a fixed part of their budget, which
     * claim_chunk enforces, and its own engine to allocate from. */
    fewest_engine *output_engine;
    size_t max_backlog_size;

    alignas(128) pthread_mutex_t input_mutex;
    board_source *source;
    board_total total;
    int64_t claimed_count;
    bool has_input_ended;
    int64_t helper_count;
    pthread_t *helpers;

    alignas(128) pthread_mutex_t output_mutex;
    pthread_cond_t backlog_shrunk;
    STAILQ_HEAD(, queued_chunk) queue;
    size_t backlog_size;
    bool has_failed;
    char error[1024];
    outcome_summary *summary;
    progress_meter meter;
} pipeline;

static void *run_helper_thread(void *argument);

static void lock_input(pipeline *run)
{
    const int64_t deadline = fewest_now() + SPIN_TIME;
    while (pthread_mutex_trylock(&run->input_mutex) != 0) {
        if (fewest_now() > deadline) {
            pthread_mutex_lock(&run->input_mutex);
            return;
        }
    }
}

/* The caller holds `output_mutex`. The first error is the one reported. */
static void fail_run(pipeline *run, const char *prefix, const char *message)
{
    if (run->has_failed)
        return;
    run->has_failed = true;
    snprintf(run->error, sizeof run->error, "%s%s", prefix, message);
    cancel_all_jobs(run->scheduler);
}

/* Returns a new last entry of the queue, once the backlog allows one, or NULL after a failure. */
static queued_chunk *enqueue_chunk(pipeline *run)
{
    queued_chunk *entry = nullptr;
    pthread_mutex_lock(&run->output_mutex);
    while (!run->has_failed && run->backlog_size > run->max_backlog_size)
        pthread_cond_wait(&run->backlog_shrunk, &run->output_mutex);
    if (!run->has_failed)
        entry = calloc(1, sizeof *entry);
    if (entry)
        STAILQ_INSERT_TAIL(&run->queue, entry, link);
    else
        fail_run(run, "", strerror(ENOMEM));
    pthread_mutex_unlock(&run->output_mutex);
    return entry;
}

/* Threads start one at a time while boards remain, so a short input does not pay for them all. */
static void start_helper_if_useful(pipeline *run)
{
    const bool is_exhausted = run->claimed_count == run->total.count && !run->total.is_estimate;
    if (!is_exhausted && run->helper_count < run->arguments->config.thread_count - 1 &&
        pthread_create(&run->helpers[run->helper_count], nullptr, run_helper_thread, run) == 0)
        run->helper_count++;
}

/* Fills `boards` with up to `capacity` items, none at the end of the input. Returns the entry for
 * its output, or NULL if the run is over. */
static queued_chunk *claim_chunk(pipeline *run, chunk *boards, size_t capacity, board_total *total)
{
    lock_input(run);
    queued_chunk *entry = run->has_input_ended ? nullptr : enqueue_chunk(run);
    boards->count = entry ? read_board_items(run->source, boards->items, capacity) : 0;
    run->has_input_ended = boards->count == 0;
    if (boards->count > 0) {
        run->claimed_count += (int64_t)boards->count;
        run->total = get_board_total(run->source);
        start_helper_if_useful(run);
    }
    *total = run->total;
    pthread_mutex_unlock(&run->input_mutex);
    return entry;
}

static size_t get_entry_size(const queued_chunk *entry)
{
    return sizeof *entry + entry->output.capacity;
}

static void write_entry(pipeline *run, queued_chunk *entry)
{
    const string_buffer *output = &entry->output;
    if (output->has_failed || entry->error.has_failed)
        fail_run(run, "", strerror(ENOMEM));
    else if (output->length > 0 &&
             (fwrite(output->bytes, output->length, 1, stdout) != 1 || fflush(stdout) != 0))
        fail_run(run, "cannot write the output: ", strerror(errno));
    else if (entry->error.length > 0)
        fail_run(run, "", terminate_string(&entry->error));
}

static void complete_chunk(pipeline *run, queued_chunk *entry, const chunk *boards,
                           board_total total)
{
    pthread_mutex_lock(&run->output_mutex);
    entry->output = boards->output;
    entry->error = boards->error;
    entry->is_complete = true;
    run->backlog_size += get_entry_size(entry);
    pause_progress(&run->meter);
    while ((entry = STAILQ_FIRST(&run->queue)) && entry->is_complete) {
        if (!run->has_failed)
            write_entry(run, entry);
        STAILQ_REMOVE_HEAD(&run->queue, link);
        run->backlog_size -= get_entry_size(entry);
        free_string_buffer(&entry->output);
        free_string_buffer(&entry->error);
        free(entry);
    }
    resume_progress(&run->meter, (int64_t)boards->count, total);
    pthread_cond_broadcast(&run->backlog_shrunk);
    pthread_mutex_unlock(&run->output_mutex);
}

/* Returns the capacity of the chunk after one of `count` boards that took `duration`. */
static size_t adapt_chunk_size(const pipeline *run, size_t capacity, size_t count, int64_t duration)
{
    const size_t target = (count * TARGET_CHUNK_TIME / (size_t)(duration + 1)) + 1;
    capacity = target < 2 * capacity ? target : 2 * capacity;
    return capacity < run->stages->max_chunk_size ? capacity : run->stages->max_chunk_size;
}

static void process_chunks(pipeline *run, struct worker *worker)
{
    board_item items[MAX_CHUNK_SIZE];
    outcome_summary summary = {};
    chunk boards = {run->arguments, run->stages->context, worker, items, .summary = &summary};
    board_total total;
    size_t capacity = 1;
    for (queued_chunk *entry; (entry = claim_chunk(run, &boards, capacity, &total));) {
        const int64_t start_time = fewest_now();
        boards.output = boards.error = make_string_buffer(run->output_engine, nullptr, 0);
        if (boards.count > 0)
            run->stages->process_chunk(&boards);
        capacity = adapt_chunk_size(run, capacity, boards.count, fewest_now() - start_time);
        complete_chunk(run, entry, &boards, total);
    }
    pthread_mutex_lock(&run->output_mutex);
    merge_summary(run->summary, &summary);
    pthread_mutex_unlock(&run->output_mutex);
}

/* A helper that gets no worker leaves the boards to the other threads. */
static void *run_helper_thread(void *argument)
{
    pipeline *run = argument;
    struct worker *worker = attach_worker(run->scheduler);
    if (worker)
        process_chunks(run, worker);
    detach_worker(worker);
    return nullptr;
}

static bool run_threads(pipeline *run, struct worker *worker)
{
    board_source source;
    pthread_t helpers[MAX_THREAD_COUNT];
    open_board_source(&source, run->arguments, run->stages->is_series,
                      run->stages->accepts_requests);
    run->source = &source;
    run->helpers = helpers;
    start_progress(&run->meter, !is_interactive_source(&source));
    process_chunks(run, worker);
    detach_worker(worker);
    /* The input has ended, so no more helpers start. */
    for (int64_t i = 0; i < run->helper_count; i++)
        pthread_join(helpers[i], nullptr);
    stop_progress(&run->meter);
    close_board_source(&source);
    run->source = nullptr;
    run->helpers = nullptr;
    const char *error = run->has_failed ? run->error : source.error;
    return !*error || print_error("%s", error);
}

bool run_pipeline(const options *arguments, const pipeline_stages *stages, outcome_summary *summary)
{
    const server_config *config = &arguments->config;
    fewest_engine *engine = create_process_engine(config->memory_mib, config->thread_count);
    if (!engine)
        return false;
    pipeline run = {
        .arguments = arguments,
        .stages = stages,
        .scheduler =
            create_scheduler(engine, (scheduler_config){.slot_count = (int)config->thread_count}),
        .output_engine = fewest_engine_new(SIZE_MAX),
        .max_backlog_size = fewest_memory_limit(engine) / BACKLOG_DIVISOR,
        .input_mutex = PTHREAD_MUTEX_INITIALIZER,
        .output_mutex = PTHREAD_MUTEX_INITIALIZER,
        .backlog_shrunk = PTHREAD_COND_INITIALIZER,
        .summary = summary,
    };
    STAILQ_INIT(&run.queue);
    const size_t output_charge =
        run.max_backlog_size + ((size_t)config->thread_count * CHUNK_CHARGE);
    struct worker *worker =
        run.scheduler && run.output_engine && fewest_reserve(engine, output_charge)
            ? attach_worker(run.scheduler)
            : nullptr;
    const bool is_success =
        worker ? run_threads(&run, worker)
               : print_error("too little memory; increase --memory-mib or reduce --threads");
    destroy_scheduler(run.scheduler);
    fewest_engine_free(run.output_engine);
    fewest_engine_free(engine);
    return is_success;
}

void run_chunk_tasks(const chunk *boards, size_t count, int64_t timeout_ms, task_function run_task,
                     void *context)
{
    const job_callbacks callbacks = {.run_task = run_task};
    struct job job = {.callbacks = &callbacks,
                      .context = context,
                      .plan.task_count = count,
                      .task_timeout = timeout_ms == NO_TIMEOUT ? 0 : timeout_ms * MILLISECOND};
    if (count > 0)
        run_job(boards->worker, &job);
}
