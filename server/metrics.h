/* The server's counters, and their exposition in Prometheus's text format. */
#pragma once

#include "api/call.h"
#include "server/scheduler/scheduler.h"

#define METRICS_CONTENT_TYPE "text/plain; version=0.0.4; charset=utf-8"

constexpr size_t MAX_ROUTE_COUNT = 8 + FEWEST_MAX_PUZZLES * API_ENDPOINT_COUNT;
constexpr int HTTP_STATUS_COUNT = 11;
constexpr int LATENCY_BUCKET_COUNT = 13;

typedef _Atomic int64_t metric_value;

typedef struct {
    metric_value by_status[HTTP_STATUS_COUNT];
    metric_value by_latency[LATENCY_BUCKET_COUNT + 1];
    metric_value total_latency; /* nanoseconds */
} route_metrics;

typedef struct {
    route_metrics routes[MAX_ROUTE_COUNT];
    metric_value results[FEWEST_MAX_PUZZLES][FEWEST_STATUS_COUNT];
    metric_value abandoned_request_count, refused_connection_count;
    metric_value connection_count; /* a gauge */
} server_metrics;

/* What write_metrics needs from the server's other parts. */
typedef struct {
    void (*write_route_label)(size_t route_index, string_buffer *out);
    scheduler_statistics scheduler;
    size_t memory_limit;
    bool is_ready;
} metrics_sources;

/* `latency` is in nanoseconds. */
void count_response(server_metrics *metrics, size_t route_index, http_status status,
                    int64_t latency);

/* Counts the boards of `call`, which is for the puzzle fewest_puzzle_at(`puzzle_index`). */
void count_call_results(server_metrics *metrics, size_t puzzle_index, const api_call *call);

void write_metrics(const server_metrics *metrics, const metrics_sources *sources,
                   string_buffer *out);
