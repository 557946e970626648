/* Which shared tables the triangle has, and when each is built. */
#include "solver/puzzles/triangle/shared_tables.h"
#include "solver/core/engine.h"
#include "solver/puzzles/triangle/pattern_builder.h"
#include "solver/puzzles/triangle/rules.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

typedef struct {
    abstraction pattern;
    uint64_t break_even_states; /* of all searches so far */
} database_plan;

constexpr ship_class ROW = ROW_CLASS;
constexpr ship_class COLUMN = COLUMN_CLASS;

/* In the order of building. Databases that merge different types complement each other, which
 * counts for more than their size. A comment lists the types in each class. */
static const database_plan plans[] = {
    {{{[1] = COLUMN, [5] = ROW}}, 250'000},                          /* 1 | 2 3 4 | 5 */
    {{{[1] = COLUMN, [3] = ROW}}, 600'000},                          /* 1 | 2 4 5 | 3 */
    {{{[1] = COLUMN, [2] = ROW}}, 900'000},                          /* 1 | 2 | 3 4 5 */
    {{{[1] = COLUMN, [4] = ROW}}, 2'000'000},                        /* 1 | 2 3 5 | 4 */
    {{{[1] = COLUMN, [2] = ROW, [3] = ROW}}, 5'000'000},             /* 1 | 2 3 | 4 5 */
    {{{[1] = ROW, [2] = ROW, [3] = ROW, [5] = COLUMN}}, 12'000'000}, /* 1 2 3 | 4 | 5 */
    {{{[3] = ROW, [4] = ROW, [5] = COLUMN}}, 22'000'000},            /* 1 2 | 3 4 | 5 */
    {{{[3] = COLUMN, [4] = ROW, [5] = ROW}}, 40'000'000},            /* 1 2 | 3 | 4 5 */
};

constexpr int PLAN_COUNT = sizeof plans / sizeof *plans;
static_assert(PLAN_COUNT <= MAX_DATABASES);

/* A search with less time than this before its deadline builds no database. */
constexpr int64_t MIN_BUILD_NANOSECONDS = 500'000'000;

typedef struct {
    _Atomic(base_tables *) base;
    pthread_mutex_t base_lock;
    pattern_database *databases[MAX_DATABASES];
    atomic_int ready_count; /* the leading `databases` that are finished */
    int capacity;           /* the leading `plans` that the memory limit allows */
    pthread_mutex_t build_lock;
    atomic_uint_fast64_t searched_states;
} shared_tables;

static shared_tables *get_shared_tables(const search_context *search)
{
    return get_puzzle_tables(search->solver->engine, &triangle_puzzle);
}

/* The finished tables keep to half of `memory_limit`, and to three quarters during a build. */
static int count_fitting_plans(size_t memory_limit)
{
    size_t size = sizeof(base_tables);
    int count = 0;
    while (count < PLAN_COUNT &&
           size + get_peak_build_size(plans[count].pattern) <= memory_limit / 4 * 3 &&
           (size += get_database_size(plans[count].pattern)) <= memory_limit / 2)
        count++;
    return count;
}

void *create_triangle_tables(fewest_engine *engine)
{
    shared_tables *tables = fewest_alloc(engine, sizeof *tables);
    if (tables)
        *tables = (shared_tables){.base_lock = PTHREAD_MUTEX_INITIALIZER,
                                  .capacity = count_fitting_plans(fewest_memory_limit(engine)),
                                  .build_lock = PTHREAD_MUTEX_INITIALIZER};
    return tables;
}

void free_triangle_tables(fewest_engine *engine, void *shared)
{
    shared_tables *tables = shared;
    fewest_free(engine, tables->base, sizeof(base_tables));
    for (int i = 0; i < tables->ready_count; i++)
        fewest_free(engine, tables->databases[i], get_database_size(plans[i].pattern));
    fewest_free(engine, tables, sizeof *tables);
}

constexpr size_t QUEUE_SIZE = PERIMETER_QUEUE_SIZE * sizeof(uint64_t);

static base_tables *build_base_tables(fewest_engine *engine)
{
    uint64_t *queue = allocate_search_memory(engine, QUEUE_SIZE);
    base_tables *base = queue ? allocate_search_memory(engine, sizeof *base) : nullptr;
    if (base) {
        build_bidirectional_tables(&base->bidirectional, queue);
        build_spanning_tree(&base->tree);
    }
    fewest_free(engine, queue, QUEUE_SIZE);
    return base;
}

const base_tables *get_base_tables(search_context *search)
{
    shared_tables *tables = get_shared_tables(search);
    while (!tables->base) {
        pthread_mutex_lock(&tables->base_lock);
        if (!tables->base)
            tables->base = build_base_tables(search->solver->engine);
        pthread_mutex_unlock(&tables->base_lock);
        if (!tables->base && !wait_for_memory(search, sizeof(base_tables) + QUEUE_SIZE))
            return nullptr;
    }
    return tables->base;
}

/* The caller holds build_lock. */
static bool build_next_database(search_context *search, shared_tables *tables)
{
    const int index = tables->ready_count;
    const base_tables *base = tables->base;
    tables->databases[index] = build_pattern_database(search, &base->tree, plans[index].pattern);
    if (!tables->databases[index])
        return false;
    tables->ready_count = index + 1;
    return true;
}

void prepare_triangle_tables(search_context *search)
{
    shared_tables *tables = get_shared_tables(search);
    if (!get_base_tables(search))
        return;
    while (tables->ready_count < tables->capacity && poll_budget(search)) {
        if (pthread_mutex_trylock(&tables->build_lock) != 0) {
            usleep(1000);
            continue;
        }
        const int index = tables->ready_count;
        const bool is_built = index == tables->capacity || build_next_database(search, tables);
        pthread_mutex_unlock(&tables->build_lock);
        if (!is_built && !search->stop_reason)
            wait_for_memory(search, get_peak_build_size(plans[index].pattern));
    }
    if (!search->stop_reason && tables->capacity < PLAN_COUNT)
        stop_search(search, FEWEST_MEMORY);
}

static bool is_build_due(const shared_tables *tables)
{
    const int index = tables->ready_count;
    return index < tables->capacity && tables->searched_states >= plans[index].break_even_states;
}

static bool has_time_to_build(const search_context *search)
{
    return !search->budget.deadline ||
           search->budget.deadline - fewest_now() > MIN_BUILD_NANOSECONDS;
}

void record_searched_states(const search_context *search, uint64_t state_count)
{
    shared_tables *tables = get_shared_tables(search);
    if (tables->ready_count < tables->capacity)
        tables->searched_states += state_count;
}

database_set update_databases(search_context *search, uint64_t state_count)
{
    record_searched_states(search, state_count);
    shared_tables *tables = get_shared_tables(search);
    if (is_build_due(tables) && has_time_to_build(search) &&
        pthread_mutex_trylock(&tables->build_lock) == 0) {
        /* A build that fails, for time or memory, is retried after as many states again. */
        if (is_build_due(tables) && !build_next_database(search, tables))
            tables->searched_states = 0;
        pthread_mutex_unlock(&tables->build_lock);
    }

    database_set set = {};
    for (int i = tables->ready_count - 1; i >= 0; i--)
        set.databases[set.count++] = tables->databases[i];
    return set;
}
