/* The timeouts of a connection's phases. */
#include "server/http/timeouts.h"
#include "server/clock.h"

constexpr int64_t IDLE_TIMEOUT = 75 * SECOND;
constexpr int64_t MAX_CHECK_INTERVAL = 2500 * MILLISECOND;
constexpr int64_t DRAINING_CHECK_INTERVAL = 25 * MILLISECOND;

/* A response may make no progress for this many times --request-timeout-ms. */
constexpr int64_t STALLED_RESPONSE_FACTOR = 6;

static int64_t get_request_timeout(const http_service *service)
{
    return service->config->request_timeout_ms * MILLISECOND;
}

int64_t get_timeout_check_interval(const http_service *service)
{
    return service->is_draining
               ? DRAINING_CHECK_INTERVAL
               : get_earlier_time(get_request_timeout(service) / 4, MAX_CHECK_INTERVAL);
}

/* If end-of-file arrives together with the last bytes, libmicrohttpd reads the bytes and waits for
 * an event that has passed. Shutting down the side that has ended anyway raises another. */
static bool repeat_end_of_file_event(const struct connection *connection)
{
    char byte;
    return recv(connection->channel.socket, &byte, 1, MSG_PEEK | MSG_DONTWAIT) == 0 &&
           shutdown(connection->channel.socket, SHUT_RD) == 0;
}

/* libmicrohttpd reports nothing until a request line is complete. One has begun if the kernel has
 * received more than the earlier requests and an empty line after each. */
static void check_idle_timeout(struct connection *connection, int64_t now, bool should_close)
{
    const socket_counters counters = read_socket_counters(connection);
    if (counters.received_size > connection->explained_input_size)
        begin_connection_request(connection, now - counters.input_age);
    else if (should_close || now - connection->phase_start_time > IDLE_TIMEOUT)
        shut_down_connection(connection);
}

static void check_response_timeout(struct connection *connection, int64_t now)
{
    const uint64_t acknowledged_size = read_socket_counters(connection).acknowledged_size;
    if (acknowledged_size != connection->acknowledged_size) {
        connection->acknowledged_size = acknowledged_size;
        connection->phase_start_time = now;
    }
    if (now - connection->phase_start_time >
        STALLED_RESPONSE_FACTOR * get_request_timeout(connection->channel.service))
        shut_down_connection(connection);
}

void check_connection_timeout(struct connection *connection, int64_t now, bool should_close_idle)
{
    const connection_phase phase = connection->phase;
    if ((phase == PHASE_IDLE || phase == PHASE_RECEIVING) && repeat_end_of_file_event(connection))
        return;
    if (phase == PHASE_IDLE) {
        check_idle_timeout(connection, now, should_close_idle);
    } else if (phase == PHASE_RESPONDING) {
        check_response_timeout(connection, now);
    } else if (phase == PHASE_RECEIVING && now - connection->phase_start_time >
                                               get_request_timeout(connection->channel.service)) {
        send_timeout_response(&connection->request);
        shut_down_connection(connection);
    }
}
