/* Allocating within the engine's memory budget. */
#include "solver/core/engine.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Blocks this large are mapped, so that freeing one gives its pages back to the system. */
constexpr size_t MAPPED_SIZE = 128 << 10;
constexpr size_t MAX_WITHHELD_SIZE = 16 << 20;

void *get_puzzle_tables(const fewest_engine *engine, const fewest_puzzle *puzzle)
{
    size_t index = 0;
    while (fewest_puzzle_at(index) != puzzle)
        index++;
    return engine->tables[index];
}

static bool reserve_below(fewest_engine *engine, size_t size, size_t ceiling)
{
    size_t used = atomic_load(&engine->used);
    do {
        if (size > ceiling || used > ceiling - size)
            return false;
    } while (!atomic_compare_exchange_weak(&engine->used, &used, used + size));
    return true;
}

bool fewest_reserve(fewest_engine *engine, size_t size)
{
    return engine && reserve_below(engine, size, engine->limit);
}

void fewest_release(fewest_engine *engine, size_t size)
{
    if (engine)
        atomic_fetch_sub(&engine->used, size);
}

static void *map_zeroed_pages(size_t size)
{
    void *block = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED)
        return nullptr;
    /* Tables are read at random, where huge pages save most of the address translation. */
    madvise(block, size, MADV_HUGEPAGE);
    return block;
}

/* What a block of `size` bytes really takes: malloc adds a header, and a mapping is whole pages. */
static size_t get_charge(size_t size)
{
    const size_t unit = size < MAPPED_SIZE ? 16 : 4096;
    const size_t padded = size < MAPPED_SIZE ? size + unit : size;
    return padded > SIZE_MAX - unit ? SIZE_MAX : (padded + unit - 1) / unit * unit;
}

static void *allocate_below(fewest_engine *engine, size_t size, size_t ceiling)
{
    if (!reserve_below(engine, get_charge(size), ceiling))
        return nullptr;
    void *block = size < MAPPED_SIZE ? malloc(size ? size : 1) : map_zeroed_pages(size);
    if (!block)
        fewest_release(engine, get_charge(size));
    return block;
}

void *fewest_alloc(fewest_engine *engine, size_t size)
{
    return engine ? allocate_below(engine, size, engine->limit) : nullptr;
}

static size_t get_search_ceiling(const fewest_engine *engine)
{
    const size_t eighth = engine->limit / 8;
    return engine->limit - (eighth < MAX_WITHHELD_SIZE ? eighth : MAX_WITHHELD_SIZE);
}

size_t fewest_search_memory_available(const fewest_engine *engine)
{
    const size_t used = fewest_memory_used(engine);
    return engine && used < get_search_ceiling(engine) ? get_search_ceiling(engine) - used : 0;
}

void *allocate_search_memory(fewest_engine *engine, size_t size)
{
    void *block = allocate_below(engine, size, get_search_ceiling(engine));
    return block && size < MAPPED_SIZE ? memset(block, 0, size) : block;
}

/* A mapped block is remapped, which copies nothing and touches no page. */
static void *grow_below(fewest_engine *engine, void *block, size_t old_size, size_t new_size,
                        size_t ceiling)
{
    if (old_size < MAPPED_SIZE) {
        void *copy = allocate_below(engine, new_size, ceiling);
        if (copy && block) {
            memcpy(copy, block, old_size);
            fewest_free(engine, block, old_size);
        }
        return copy;
    }
    const size_t growth = get_charge(new_size) - get_charge(old_size);
    if (!reserve_below(engine, growth, ceiling))
        return nullptr;
    void *remapped = mremap(block, old_size, new_size, MREMAP_MAYMOVE);
    if (remapped != MAP_FAILED)
        return remapped;
    fewest_release(engine, growth);
    return nullptr;
}

void *fewest_grow(fewest_engine *engine, void *block, size_t old_size, size_t new_size)
{
    if (!engine || new_size < old_size || (!block && old_size > 0))
        return nullptr;
    return grow_below(engine, block, old_size, new_size, engine->limit);
}

void *grow_search_memory(fewest_engine *engine, void *block, size_t old_size, size_t new_size)
{
    char *grown = grow_below(engine, block, old_size, new_size, get_search_ceiling(engine));
    if (grown && new_size < MAPPED_SIZE)
        memset(grown + old_size, 0, new_size - old_size);
    return grown;
}

void fewest_free(fewest_engine *engine, void *block, size_t size)
{
    if (!block)
        return;
    if (size < MAPPED_SIZE)
        free(block);
    else
        munmap(block, size);
    fewest_release(engine, get_charge(size));
}

size_t fewest_memory_used(const fewest_engine *engine)
{
    return engine ? atomic_load(&engine->used) : 0;
}

size_t fewest_memory_limit(const fewest_engine *engine)
{
    return engine ? engine->limit : 0;
}
