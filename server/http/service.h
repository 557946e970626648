/* The state that all threads of a running server share. */
#pragma once

#include "server/config.h"
#include "server/heap.h"
#include "server/http/linger.h"
#include "server/metrics.h"

/* Searches run at a lower priority than the threads that read requests and write responses. */
constexpr int WORKER_NICENESS = 10;

constexpr size_t PROBE_BUDGET_SIZE = 256 << 10;

typedef struct {
    const server_config *config;
    fewest_engine *engine;
    fewest_engine *probe_engine; /* a separate budget, for /metrics when `engine` is exhausted */
    struct scheduler *scheduler;
    heap_account heap;
    lingering_sockets lingering;
    server_metrics metrics;
    atomic_int probe_connection_count;
    atomic_bool has_tables, is_draining;
} http_service;
