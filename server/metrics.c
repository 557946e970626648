/* The server's counters, and their exposition in Prometheus's text format. */
#include "server/metrics.h"
#include "api/result_json.h"
#include "server/clock.h"
#include "server/log.h"

#include <inttypes.h>

static const http_status statuses[HTTP_STATUS_COUNT] = {
    HTTP_OK,
    HTTP_NO_CONTENT,
    HTTP_BAD_REQUEST,
    HTTP_NOT_FOUND,
    HTTP_METHOD_NOT_ALLOWED,
    HTTP_REQUEST_TIMEOUT,
    HTTP_CONTENT_TOO_LARGE,
    HTTP_UNSUPPORTED_MEDIA_TYPE,
    HTTP_UNPROCESSABLE,
    HTTP_HEADERS_TOO_LARGE,
    HTTP_UNAVAILABLE,
};

static const int64_t bucket_microseconds[LATENCY_BUCKET_COUNT] = {
    25, 100, 250, 1000, 2500, 10000, 25000, 100000, 250000, 1000000, 2500000, 10000000, 60000000};

void count_response(server_metrics *metrics, size_t route_index, http_status status,
                    int64_t latency)
{
    route_metrics *route = &metrics->routes[route_index];
    int status_index = 0;
    while (status_index < HTTP_STATUS_COUNT - 1 && statuses[status_index] != status)
        status_index++;
    int bucket = 0;
    while (bucket < LATENCY_BUCKET_COUNT && latency > bucket_microseconds[bucket] * MICROSECOND)
        bucket++;
    route->by_status[status_index]++;
    route->by_latency[bucket]++;
    route->total_latency += latency;
}

void count_call_results(server_metrics *metrics, size_t puzzle_index, const api_call *call)
{
    uint64_t counts[FEWEST_STATUS_COUNT] = {};
    api_count_results(call, counts);
    for (int status = 0; status < FEWEST_STATUS_COUNT; status++)
        if (counts[status])
            metrics->results[puzzle_index][status] += (int64_t)counts[status];
}

static void write_metadata(string_buffer *out, const char *name, const char *type, const char *help)
{
    append_format(out, "# HELP fewest_%s %s\n# TYPE fewest_%s %s\n", name, help, name, type);
}

static void write_scalar(string_buffer *out, const char *name, const char *type, uint64_t value,
                         const char *help)
{
    write_metadata(out, name, type, help);
    append_format(out, "fewest_%s %" PRIu64 "\n", name, value);
}

static void write_request_counts(const route_metrics *route, const char *label, string_buffer *out)
{
    for (int i = 0; i < HTTP_STATUS_COUNT; i++)
        if (route->by_status[i] > 0)
            append_format(out,
                          "fewest_http_requests_total{route=\"%s\",status=\"%d\"} %" PRId64 "\n",
                          label, (int)statuses[i], route->by_status[i]);
}

static void write_latencies(const route_metrics *route, const char *label, string_buffer *out)
{
    static const char name[] = "fewest_http_request_duration_seconds";
    int64_t count = 0;
    for (int bucket = 0; bucket <= LATENCY_BUCKET_COUNT; bucket++) {
        count += route->by_latency[bucket];
        append_format(out, "%s_bucket{route=\"%s\",le=\"", name, label);
        if (bucket < LATENCY_BUCKET_COUNT)
            append_format(out, "%g", (double)bucket_microseconds[bucket] / 1e6);
        else
            append_string(out, "+Inf");
        append_format(out, "\"} %" PRId64 "\n", count);
    }
    append_format(out, "%s_sum{route=\"%s\"} %.9f\n", name, label,
                  (double)route->total_latency / 1e9);
    append_format(out, "%s_count{route=\"%s\"} %" PRId64 "\n", name, label, count);
}

/* Calls `write_samples` for each route that has had a request. */
static void write_routes(const server_metrics *metrics, const metrics_sources *sources,
                         void (*write_samples)(const route_metrics *route, const char *label,
                                               string_buffer *out),
                         string_buffer *out)
{
    for (size_t index = 0; index < MAX_ROUTE_COUNT; index++) {
        if (metrics->routes[index].total_latency == 0)
            continue;
        char storage[64];
        string_buffer label = make_string_buffer(nullptr, storage, sizeof storage);
        sources->write_route_label(index, &label);
        write_samples(&metrics->routes[index], terminate_string(&label), out);
    }
}

static void write_results(const server_metrics *metrics, string_buffer *out)
{
    for (size_t puzzle = 0; fewest_puzzle_at(puzzle); puzzle++)
        for (int status = 0; status < FEWEST_STATUS_COUNT; status++)
            append_format(out, "fewest_results_total{puzzle=\"%s\",status=\"%s\"} %" PRId64 "\n",
                          fewest_puzzle_facts(fewest_puzzle_at(puzzle))->name,
                          get_status_name((fewest_status)status), metrics->results[puzzle][status]);
}

void write_metrics(const server_metrics *metrics, const metrics_sources *sources,
                   string_buffer *out)
{
    const scheduler_statistics *scheduler = &sources->scheduler;
    write_metadata(out, "http_requests_total", "counter",
                   "Requests answered, by route and status.");
    write_routes(metrics, sources, write_request_counts, out);
    write_metadata(out, "http_request_duration_seconds", "histogram",
                   "Time from a request's headers to the start of its response.");
    write_routes(metrics, sources, write_latencies, out);
    write_metadata(out, "results_total", "counter", "Boards searched, by puzzle and status.");
    write_results(metrics, out);
    write_scalar(out, "states_searched_total", "counter", scheduler->state_count,
                 "States searched.");
    write_scalar(out, "searches_evicted_total", "counter", scheduler->eviction_count,
                 "Searches restarted to free their memory.");
    write_scalar(out, "requests_abandoned_total", "counter", metrics->abandoned_request_count,
                 "Requests cancelled because their client disconnected.");
    write_scalar(out, "connections_refused_total", "counter", metrics->refused_connection_count,
                 "Connections refused at the connection limit or the memory limit.");
    write_scalar(out, "log_lines_dropped_total", "counter", get_dropped_log_line_count(),
                 "Log lines that standard error did not accept.");
    write_scalar(out, "connections", "gauge", metrics->connection_count, "Open connections.");
    write_scalar(out, "queue_depth", "gauge", scheduler->waiting_job_count,
                 "Requests waiting for a worker or for memory, whether started or not.");
    write_scalar(out, "busy_workers", "gauge", scheduler->running_count,
                 "Workers that are parsing or searching.");
    write_scalar(out, "memory_used_bytes", "gauge", scheduler->memory_used,
                 "Memory charged to the budget.");
    write_scalar(out, "memory_limit_bytes", "gauge", sources->memory_limit, "The memory budget.");
    write_scalar(out, "ready", "gauge", sources->is_ready, "Whether /readyz answers 200.");
}
