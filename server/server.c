/* Starting the server's parts, and stopping them without losing a request. */
#include "server/server.h"
#include "server/clock.h"
#include "server/http/acceptor.h"
#include "server/log.h"
#include "server/print_error.h"
#include "server/resources.h"
#include "server/table_builder.h"
#include "server/tcp.h"

#include <signal.h>
#include <stdio.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

/* After the grace period, the last responses and then the last log lines get this long. */
constexpr int64_t RESPONSE_FLUSH_TIME = 1500 * MILLISECOND;
constexpr int64_t LOG_FLUSH_TIME = 250 * MILLISECOND;

constexpr int64_t MAINTENANCE_INTERVAL = SECOND;

/* Descriptors kept back from connections: the threads' own, and those of refused clients. */
constexpr int64_t SPARE_DESCRIPTOR_COUNT =
    16 + 6 * MAX_EVENT_LOOPS + 3 * MAX_WATCHED_SOCKETS + MAX_PROBE_CONNECTIONS;

/* Raises the limit on descriptors as far as allowed, and returns the connections that fit it. */
static int64_t raise_connection_limit(int64_t requested_count)
{
    struct rlimit limit = {};
    getrlimit(RLIMIT_NOFILE, &limit);
    if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max}) == 0)
        limit.rlim_cur = limit.rlim_max;
    if (limit.rlim_cur >= (rlim_t)(requested_count + SPARE_DESCRIPTOR_COUNT))
        return requested_count;
    const int64_t descriptor_count = (int64_t)limit.rlim_cur;
    return MIN(requested_count,
               MAX(descriptor_count - SPARE_DESCRIPTOR_COUNT, descriptor_count / 2));
}

/* One for every two workers. More would each sleep more often, which costs more than a request. */
static int get_event_loop_count(const server_config *config)
{
    return (int)MIN((config->thread_count + 1) / 2, MAX_EVENT_LOOPS);
}

static void announce_address(const struct acceptor *acceptor)
{
    const server_config *config = acceptor->service->config;
    const int port = get_listener_port(acceptor->listener);
    log_entry entry;
    begin_log_entry(&entry, "info", "listening");
    add_log_string(&entry, "version", fewest_version());
    add_log_string(&entry, "host", config->host);
    add_log_integer(&entry, "port", port);
    add_log_integer(&entry, "threads", config->thread_count);
    add_log_integer(&entry, "memory_mib", config->memory_mib);
    add_log_integer(&entry, "max_connections", acceptor->max_connections);
    submit_log_entry(&entry);

    const char *host = get_connectable_host(config->host);
    const fewest_facts *facts = fewest_puzzle_facts(fewest_puzzle_at(0));
    char url[300];
    snprintf(url, sizeof url, strchr(host, ':') ? "http://[%s]:%d" : "http://%s:%d", host, port);
    printf("fewest is listening on %s\nOpen that in a browser, or try:\n"
           "  curl %s/v1/%s/solve -d '{\"board\":\"%s\"}'\n",
           url, url, facts->name, facts->example);
    fflush(stdout);
}

/* Blocks the stop signals in this thread and all that it starts, and returns a descriptor that
 * reads them. That also works as process 1, which ignores signals that have no handler. */
static int open_signal_descriptor(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    signal(SIGPIPE, SIG_IGN);
    return signalfd(-1, &signals, SFD_CLOEXEC);
}

static void accept_until_signal(struct acceptor *acceptor, int signal_descriptor)
{
    int64_t maintenance_time = fewest_now() + MAINTENANCE_INTERVAL;
    while (!poll_acceptor(acceptor, signal_descriptor, maintenance_time)) {
        if (fewest_now() < maintenance_time)
            continue;
        trim_heap(&acceptor->service->heap);
        expire_jobs(acceptor->service->scheduler);
        maintenance_time = fewest_now() + MAINTENANCE_INTERVAL;
    }
    struct signalfd_siginfo received = {};
    log_entry entry;
    begin_log_entry(&entry, "info", "stopping");
    if (read(signal_descriptor, &received, sizeof received) > 0)
        add_log_string(&entry, "signal", received.ssi_signo == SIGINT ? "SIGINT" : "SIGTERM");
    submit_log_entry(&entry);
}

/* A second signal ends the grace period at once. */
static void drain_connections(struct acceptor *acceptor, int signal_descriptor)
{
    http_service *service = acceptor->service;
    const int64_t grace_deadline = fewest_now() + service->config->grace_ms * MILLISECOND;
    service->is_draining = true;
    close_listener(acceptor);
    for (int i = 0; i < acceptor->loop_count; i++)
        drain_event_loop(acceptor->loops[i], INT64_MAX);
    while (service->metrics.connection_count > 0 && fewest_now() < grace_deadline &&
           !poll_acceptor(acceptor, signal_descriptor, fewest_now() + 5 * MILLISECOND))
        continue;
    cancel_all_jobs(service->scheduler);
    const int64_t flush_deadline = fewest_now() + RESPONSE_FLUSH_TIME;
    for (int i = 0; i < acceptor->loop_count; i++)
        drain_event_loop(acceptor->loops[i], flush_deadline);
    for (int i = 0; i < acceptor->loop_count; i++)
        join_event_loop(acceptor->loops[i]);
}

static bool start_event_loops(struct acceptor *acceptor)
{
    const int count = get_event_loop_count(acceptor->service->config);
    for (; acceptor->loop_count < count; acceptor->loop_count++)
        if (!(acceptor->loops[acceptor->loop_count] = start_event_loop(acceptor->service)))
            return false;
    return true;
}

static bool serve_until_signal(struct acceptor *acceptor, int signal_descriptor)
{
    pthread_t table_builder;
    const bool is_started =
        start_event_loops(acceptor) &&
        pthread_create(&table_builder, nullptr, run_table_builder, acceptor->service) == 0;
    if (is_started) {
        announce_address(acceptor);
        accept_until_signal(acceptor, signal_descriptor);
    }
    drain_connections(acceptor, signal_descriptor);
    if (is_started)
        pthread_join(table_builder, nullptr);
    return is_started;
}

/* Creates the scheduler and charges what must be available even when the budget is exhausted. */
static bool initialize_service(http_service *service)
{
    const server_config *config = service->config;
    /* The workers had to fit the budget, but the scheduler charges them as they start. */
    fewest_release(service->engine, config->thread_count * THREAD_CHARGE);
    if (!fewest_reserve(service->engine, PROBE_BUDGET_SIZE +
                                             MAX_PROBE_CONNECTIONS * CONNECTION_CHARGE +
                                             (config->has_access_log ? LOG_BUFFER_SIZE : 0)))
        return false;
    service->probe_engine = fewest_engine_new(PROBE_BUDGET_SIZE);
    service->scheduler = create_scheduler(
        service->engine,
        (scheduler_config){.slot_count = (int)config->thread_count,
                           .max_job_count = (int)(config->thread_count + config->queue_size),
                           .niceness = WORKER_NICENESS});
    service->heap = (heap_account){service->engine, service->scheduler};
    return service->probe_engine && service->scheduler;
}

bool run_server(const server_config *config)
{
    static http_service service;
    configure_malloc();
    const int signal_descriptor = open_signal_descriptor();
    const int listener = open_listener(config->host, (int)config->port);
    const int64_t thread_count = config->thread_count + get_event_loop_count(config);
    service.config = config;
    if (listener < 0 || !(service.engine = create_process_engine(config->memory_mib, thread_count)))
        return false;

    struct acceptor acceptor = {&service, listener,
                                .max_connections = raise_connection_limit(config->max_connections)};
    bool has_served = false;
    if (signal_descriptor >= 0 && initialize_service(&service) && start_log_writer() &&
        open_lingering_sockets(&service.lingering)) {
        has_served = serve_until_signal(&acceptor, signal_descriptor);
        close_lingering_sockets(&service.lingering);
    }
    /* A worker may still be waking an event loop until the scheduler is destroyed. */
    destroy_scheduler(service.scheduler);
    for (int i = 0; i < acceptor.loop_count; i++)
        destroy_event_loop(acceptor.loops[i]);
    fewest_engine_free(service.probe_engine);
    fewest_engine_free(service.engine);
    if (!has_served)
        return print_error("cannot start the server: too little memory, or too few threads or "
                           "file descriptors");
    log_entry entry;
    begin_log_entry(&entry, "info", "stopped");
    submit_log_entry(&entry);
    flush_log(fewest_now() + LOG_FLUSH_TIME);
    return true;
}
