/* An I/O thread. It drives libmicrohttpd itself, because the library's own epoll thread stalls
 * whenever exactly 128 events arrive together. */
#include "server/http/event_loop.h"
#include "server/clock.h"
#include "server/http/timeouts.h"

#include <limits.h>
#include <netinet/in.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <unistd.h>

/* At shutdown, a request may already be in transit on an idle connection. */
constexpr int64_t IDLE_CLOSE_DELAY = 250 * MILLISECOND;

struct event_loop {
    connection_group group;
    struct MHD_Daemon *daemon;
    int daemon_epoll;
    pthread_t thread;
    LIST_HEAD(, connection) starting; /* added to the daemon, but not yet started by it */
    int64_t next_check_time;
    int64_t idle_close_time;        /* 0 until the thread has seen `drain_deadline` */
    _Atomic int64_t drain_deadline; /* 0 until drain_event_loop */
};

connection_group *get_connection_group(struct event_loop *loop)
{
    return &loop->group;
}

static struct connection *start_connection(struct event_loop *loop, struct MHD_Connection *handle)
{
    const int socket =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    struct connection *connection = LIST_FIRST(&loop->starting);
    while (connection->channel.socket != socket)
        connection = LIST_NEXT(connection, link);
    LIST_REMOVE(connection, link);
    LIST_INSERT_HEAD(&loop->group.connections, connection, link);
    connection->channel.handle = handle;
    connection->phase = PHASE_IDLE;
    return connection;
}

static void handle_connection_event(void *loop, struct MHD_Connection *handle, void **state,
                                    enum MHD_ConnectionNotificationCode code)
{
    if (code == MHD_CONNECTION_NOTIFY_STARTED)
        *state = start_connection(loop, handle);
    else
        destroy_connection(*state);
}

static void register_connection(struct event_loop *loop, struct connection *connection)
{
    const struct sockaddr_in unused = {.sin_family = AF_INET};
    LIST_INSERT_HEAD(&loop->starting, connection, link);
    MHD_add_connection(loop->daemon, connection->channel.socket, (const struct sockaddr *)&unused,
                       sizeof unused);
}

/* libmicrohttpd starts a connection at once or, from version 1.0, in its next run. One that it has
 * not started by then, it has closed without a notification. */
static void run_daemon(struct event_loop *loop)
{
    MHD_run(loop->daemon);
    while (!LIST_EMPTY(&loop->starting))
        destroy_connection(LIST_FIRST(&loop->starting));
}

static void drain_inbox(struct event_loop *loop)
{
    eventfd_read(loop->group.inbox_eventfd, &(eventfd_t){});
    for (struct connection *connection = atomic_exchange(&loop->group.inbox, nullptr), *next;
         connection; connection = next) {
        next = connection->next_in_inbox;
        if (connection->phase == PHASE_ACCEPTED)
            register_connection(loop, connection);
        else
            resume_connection(connection);
    }
}

static void handle_hangups(const struct event_loop *loop)
{
    struct epoll_event events[64];
    for (int i = epoll_wait(loop->group.hangup_epoll, events, 64, 0) - 1; i >= 0; i--)
        abandon_connection(events[i].data.ptr);
}

static int get_poll_timeout_ms(const struct event_loop *loop, int64_t now)
{
    /* The daemon has no timeouts, so this reports only that it has work left. */
    MHD_UNSIGNED_LONG_LONG daemon_timeout_ms = 0;
    if (MHD_get_timeout(loop->daemon, &daemon_timeout_ms) && daemon_timeout_ms == 0)
        return 0;
    if (LIST_EMPTY(&loop->group.connections))
        return -1;
    return (int)MAX(0, (loop->next_check_time - now) / MILLISECOND + 1);
}

/* With poll, unlike a second epoll, the kernel has nobody to notify while the thread is busy. */
static void wait_for_events(struct event_loop *loop, int64_t now)
{
    struct pollfd polls[] = {{.fd = loop->daemon_epoll, .events = POLLIN},
                             {.fd = loop->group.hangup_epoll, .events = POLLIN},
                             {.fd = loop->group.inbox_eventfd, .events = POLLIN}};
    poll(polls, 3, get_poll_timeout_ms(loop, now));
    if (polls[1].revents)
        handle_hangups(loop);
    if (polls[2].revents)
        drain_inbox(loop);
}

static void check_timeouts(struct event_loop *loop, int64_t now)
{
    if (!loop->idle_close_time && loop->drain_deadline)
        loop->next_check_time = loop->idle_close_time = now + IDLE_CLOSE_DELAY;
    if (now < loop->next_check_time)
        return;
    struct connection *connection;
    LIST_FOREACH (connection, &loop->group.connections, link)
        check_connection_timeout(connection, now, loop->idle_close_time);
    loop->next_check_time = now + get_timeout_check_interval(loop->group.service);
}

/* The daemon must not be stopped while a connection is suspended. */
static bool should_stop(const struct event_loop *loop, int64_t now)
{
    const connection_group *group = &loop->group;
    return loop->drain_deadline && !group->inbox && group->suspended_count == 0 &&
           (LIST_EMPTY(&group->connections) || now >= loop->drain_deadline);
}

static void *run_event_loop(void *argument)
{
    struct event_loop *loop = argument;
    for (int64_t now = fewest_now(); !should_stop(loop, now);) {
        wait_for_events(loop, now);
        run_daemon(loop);
        now = fewest_now();
        check_timeouts(loop, now);
    }
    return nullptr;
}

static struct MHD_Daemon *start_daemon(struct event_loop *loop)
{
    /* clang-format off */
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME, 0, nullptr, nullptr,
        handle_request_progress, nullptr,
        MHD_OPTION_URI_LOG_CALLBACK, handle_request_line, nullptr,
        MHD_OPTION_NOTIFY_COMPLETED, handle_request_completion, nullptr,
        MHD_OPTION_NOTIFY_CONNECTION, handle_connection_event, loop,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)INT_MAX,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_BUFFER_SIZE,
        MHD_OPTION_END);
    /* clang-format on */
}

struct event_loop *start_event_loop(http_service *service)
{
    struct event_loop *loop = fewest_alloc(service->engine, sizeof *loop);
    if (!loop)
        return nullptr;
    *loop = (struct event_loop){.group = {.service = service,
                                          .solver = fewest_solver_new(service->engine),
                                          .hangup_epoll = epoll_create1(EPOLL_CLOEXEC),
                                          .inbox_eventfd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)},
                                .daemon = start_daemon(loop)};
    const connection_group *group = &loop->group;
    if (loop->daemon) {
        loop->daemon_epoll = MHD_get_daemon_info(loop->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
        if (group->solver && group->hangup_epoll >= 0 && group->inbox_eventfd >= 0 &&
            pthread_create(&loop->thread, nullptr, run_event_loop, loop) == 0)
            return loop;
        MHD_stop_daemon(loop->daemon);
    }
    destroy_event_loop(loop);
    return nullptr;
}

void drain_event_loop(struct event_loop *loop, int64_t deadline)
{
    loop->drain_deadline = deadline;
    eventfd_write(loop->group.inbox_eventfd, 1);
}

void join_event_loop(struct event_loop *loop)
{
    pthread_join(loop->thread, nullptr);
    MHD_stop_daemon(loop->daemon);
}

void destroy_event_loop(struct event_loop *loop)
{
    close(loop->group.hangup_epoll);
    close(loop->group.inbox_eventfd);
    fewest_solver_free(loop->group.solver);
    fewest_free(loop->group.service->engine, loop, sizeof *loop);
}
