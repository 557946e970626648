/* Charging malloc's memory to the budget.
 *
 * free() leaves most blocks resident, so a budget that counted them as free would be exceeded by
 * the next large mapping. Their bytes therefore stay charged until malloc_trim has returned their
 * pages to the kernel, or until a small allocation, which malloc serves from them, takes over the
 * charge. All functions are thread-safe. */
#pragma once

#include "server/scheduler/scheduler.h"

typedef struct {
    fewest_engine *engine;
    struct scheduler *scheduler;
    atomic_size_t freed_size; /* freed, but still charged */
} heap_account;

/* Fixes malloc's thresholds. Call it before any thread starts. */
void configure_malloc(void);

/* Charges `size` bytes that the caller is about to allocate. Returns false if they do not fit. */
[[nodiscard]] bool charge_heap(heap_account *heap, size_t size);

/* Ends the charge of `size` bytes that the caller has freed. */
void discharge_heap(heap_account *heap, size_t size);

/* Returns malloc's free pages to the kernel, and their charge to the budget. */
void trim_heap(heap_account *heap);
