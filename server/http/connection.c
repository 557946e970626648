/* One client connection, and libmicrohttpd's callbacks for it. */
#include "server/http/connection.h"
#include "server/clock.h"

#include <assert.h>
#include <linux/tcp.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>

/* RFC 9112, section 2.2, allows an empty line before each request. */
constexpr size_t EMPTY_LINE_SIZE = 2;

static void enter_phase(struct connection *connection, connection_phase phase)
{
    connection->phase = phase;
    connection->phase_start_time = fewest_now();
}

/* Thread-safe, and never blocks. */
static void post_connection(void *context)
{
    struct connection *connection = context;
    connection_group *group = connection->group;
    struct connection *top = group->inbox;
    do
        connection->next_in_inbox = top;
    while (!atomic_compare_exchange_weak(&group->inbox, &top, connection));
    if (!top)
        eventfd_write(group->inbox_eventfd, 1);
}

static void discharge_connection(http_service *service, bool is_probe)
{
    if (is_probe)
        service->probe_connection_count--;
    else
        discharge_heap(&service->heap, CONNECTION_CHARGE);
}

bool create_connection(connection_group *group, int socket, bool is_probe)
{
    http_service *service = group->service;
    if (is_probe)
        service->probe_connection_count++;
    else if (!charge_heap(&service->heap, CONNECTION_CHARGE))
        return false;
    struct connection *connection = malloc(sizeof *connection);
    if (!connection) {
        discharge_connection(service, is_probe);
        return false;
    }
    *connection = (struct connection){.channel = {service, nullptr, socket, is_probe},
                                      .group = group,
                                      .phase_start_time = fewest_now(),
                                      .explained_input_size = EMPTY_LINE_SIZE};
    service->metrics.connection_count++;
    post_connection(connection);
    return true;
}

static void end_connection_request(struct connection *connection)
{
    if (connection->has_request)
        end_request(&connection->request);
    connection->has_request = false;
}

void destroy_connection(struct connection *connection)
{
    assert(connection->phase != PHASE_SUSPENDED);
    const request_channel channel = connection->channel;
    end_connection_request(connection);
    LIST_REMOVE(connection, link);
    free(connection);
    discharge_connection(channel.service, channel.is_probe);
    channel.service->metrics.connection_count--;
}

void begin_connection_request(struct connection *connection, int64_t start_time)
{
    if (connection->has_request)
        return;
    connection->has_request = true;
    connection->phase = PHASE_RECEIVING;
    connection->phase_start_time = start_time;
    begin_request(&connection->request, &connection->channel, start_time);
}

/* The job may already have finished, but this thread reads its inbox only later. */
static void suspend_connection(struct connection *connection)
{
    MHD_suspend_connection(connection->channel.handle);
    /* libmicrohttpd stops watching a suspended socket, so it would miss a disconnect. */
    epoll_ctl(connection->group->hangup_epoll, EPOLL_CTL_ADD, connection->channel.socket,
              &(struct epoll_event){EPOLLRDHUP | EPOLLONESHOT, {.ptr = connection}});
    connection->phase = PHASE_SUSPENDED;
    connection->group->suspended_count++;
}

void resume_connection(struct connection *connection)
{
    assert(connection->phase == PHASE_SUSPENDED);
    epoll_ctl(connection->group->hangup_epoll, EPOLL_CTL_DEL, connection->channel.socket, nullptr);
    connection->phase = PHASE_RESUMED;
    connection->group->suspended_count--;
    /* Here, because libmicrohttpd may close this connection without another callback. */
    if (connection->is_abandoned)
        finish_api_job(&connection->request.job);
    MHD_resume_connection(connection->channel.handle);
}

void abandon_connection(struct connection *connection)
{
    http_service *service = connection->channel.service;
    connection->is_abandoned = true;
    service->metrics.abandoned_request_count++;
    cancel_job(service->scheduler, &connection->request.job.job);
}

void shut_down_connection(struct connection *connection)
{
    shutdown(connection->channel.socket, SHUT_RDWR);
    connection->phase = PHASE_CLOSING;
}

socket_counters read_socket_counters(const struct connection *connection)
{
    struct tcp_info info = {};
    getsockopt(connection->channel.socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return (socket_counters){info.tcpi_bytes_received, info.tcpi_bytes_acked,
                             info.tcpi_last_data_recv * MILLISECOND};
}

void *handle_request_line([[maybe_unused]] void *context, const char *target,
                          struct MHD_Connection *handle)
{
    struct connection *connection =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (connection->phase == PHASE_CLOSING)
        return nullptr;
    begin_connection_request(connection, fewest_now());
    handle_request_target(&connection->request, target);
    return connection;
}

static enum MHD_Result apply_action(struct connection *connection, request_action action)
{
    if (action == REQUEST_SUSPEND)
        suspend_connection(connection);
    else if (action == REQUEST_RESPONDED)
        enter_phase(connection, PHASE_RESPONDING);
    else if (action == REQUEST_ABORT)
        connection->phase = PHASE_CLOSING;
    return action == REQUEST_ABORT ? MHD_NO : MHD_YES;
}

enum MHD_Result handle_request_progress([[maybe_unused]] void *context,
                                        [[maybe_unused]] struct MHD_Connection *handle,
                                        const char *target, const char *method, const char *version,
                                        const char *bytes, size_t *length, void **state)
{
    struct connection *connection = *state;
    if (!connection || connection->phase == PHASE_CLOSING)
        return MHD_NO;
    struct request *request = &connection->request;
    if (!request->head.method)
        return apply_action(connection, handle_request_head(request, method, target, version));
    if (*length > 0) {
        const request_action action = handle_request_data(request, bytes, *length);
        *length = 0;
        return apply_action(connection, action);
    }
    if (connection->phase != PHASE_RESUMED)
        return apply_action(connection,
                            handle_complete_request(request, connection->group->solver,
                                                    (job_listener){post_connection, connection}));
    /* A client that has closed only its sending half must not read a cancelled job's reply. */
    return apply_action(connection,
                        connection->is_abandoned ? REQUEST_ABORT : send_job_response(request));
}

void handle_request_completion([[maybe_unused]] void *context,
                               [[maybe_unused]] struct MHD_Connection *handle, void **state,
                               enum MHD_RequestTerminationCode code)
{
    struct connection *connection = *state;
    if (!connection)
        return;
    const struct request *request = &connection->request;
    if (request->is_body_unread && code == MHD_REQUEST_TERMINATED_COMPLETED_OK)
        begin_lingering_close(&connection->channel.service->lingering, connection->channel.socket);
    /* Only the kernel knows the size of a chunked body's framing. */
    if (request->head.is_chunked)
        connection->explained_input_size = read_socket_counters(connection).received_size;
    else
        connection->explained_input_size += request->head.size + request->received_size;
    connection->explained_input_size += EMPTY_LINE_SIZE;
    end_connection_request(connection);
    if (connection->phase != PHASE_CLOSING)
        enter_phase(connection, PHASE_IDLE);
}
