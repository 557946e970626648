/* Charging malloc's memory to the budget. */
#include "server/heap.h"

#include <malloc.h>

constexpr int MMAP_THRESHOLD = 128 << 10;

void configure_malloc(void)
{
    /* By default glibc raises its thresholds, up to 32 MiB, whenever a mapped block is freed. */
    mallopt(M_MMAP_THRESHOLD, MMAP_THRESHOLD);
}

static bool reuse_freed_charge(heap_account *heap, size_t size)
{
    size_t freed_size = heap->freed_size;
    while (size < MMAP_THRESHOLD && size <= freed_size)
        if (atomic_compare_exchange_weak(&heap->freed_size, &freed_size, freed_size - size))
            return true;
    return false;
}

bool charge_heap(heap_account *heap, size_t size)
{
    if (reuse_freed_charge(heap, size) || reserve_memory(heap->scheduler, size))
        return true;
    if (heap->freed_size < size)
        return false;
    trim_heap(heap);
    return reserve_memory(heap->scheduler, size);
}

void discharge_heap(heap_account *heap, size_t size)
{
    if ((heap->freed_size += size) > fewest_memory_limit(heap->engine) / 128)
        trim_heap(heap);
}

void trim_heap(heap_account *heap)
{
    const size_t size = atomic_exchange(&heap->freed_size, 0);
    malloc_trim(0);
    fewest_release(heap->engine, size);
}
