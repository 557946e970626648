/* One client connection, from accept to close, and libmicrohttpd's callbacks for it. Its event loop
 * owns it, and only that thread touches it, except to post it to the loop's inbox. */
#pragma once

#include "server/http/request.h"

/* libmicrohttpd's buffer for a connection. It must hold the head and a copy of its cookies. */
constexpr size_t CONNECTION_BUFFER_SIZE = 20 << 10;

typedef enum {
    PHASE_ACCEPTED,  /* not yet known to libmicrohttpd */
    PHASE_IDLE,      /* between requests */
    PHASE_RECEIVING, /* a request has begun */
    PHASE_SUSPENDED, /* the scheduler has the request's job */
    PHASE_RESUMED,   /* the job has finished */
    PHASE_RESPONDING,
    PHASE_CLOSING /* shut down, until libmicrohttpd notices */
} connection_phase;

/* What the connections of one event loop share. */
typedef struct {
    http_service *service;
    fewest_solver *solver;
    LIST_HEAD(, connection) connections;
    int suspended_count;
    int hangup_epoll; /* watches the suspended connections */

    /* A lock-free stack of connections that are new or whose job has finished. */
    _Atomic(struct connection *) inbox;
    int inbox_eventfd;
} connection_group;

struct connection {
    request_channel channel;
    connection_group *group;
    LIST_ENTRY(connection) link;
    struct connection *next_in_inbox;
    connection_phase phase;
    int64_t phase_start_time;
    uint64_t explained_input_size; /* bytes that earlier requests account for */
    uint64_t acknowledged_size;    /* of its output, at the last timeout check */
    bool has_request, is_abandoned;
    struct request request;
};

/* The margin is for libmicrohttpd's own structures and for malloc's headers. */
constexpr size_t CONNECTION_CHARGE = sizeof(struct connection) + CONNECTION_BUFFER_SIZE + 2048;

/* For the accepting thread: creates a connection for `socket`, and posts it to `group`. Returns
 * false if memory is short; the caller then still owns `socket`. A probe connection is not charged
 * to the budget, and closes after one request. */
[[nodiscard]] bool create_connection(connection_group *group, int socket, bool is_probe);

/* `connection` must be in a list, and its socket closed or about to be. */
void destroy_connection(struct connection *connection);

/* Does nothing if `connection` already has a request. */
void begin_connection_request(struct connection *connection, int64_t start_time);

/* For a suspended connection whose job has finished. */
void resume_connection(struct connection *connection);

/* For a suspended connection whose client has disconnected: cancels its job. */
void abandon_connection(struct connection *connection);

/* Makes libmicrohttpd close a connection that is not suspended. */
void shut_down_connection(struct connection *connection);

/* The kernel's view of a connection's traffic. */
typedef struct {
    uint64_t received_size, acknowledged_size;
    int64_t input_age; /* nanoseconds since bytes last arrived */
} socket_counters;

socket_counters read_socket_counters(const struct connection *connection);

/* ---- libmicrohttpd's callbacks. The first returns what the others get as `*state`. ---- */

void *handle_request_line(void *context, const char *target, struct MHD_Connection *handle);

/* Called for the head, for each piece of the body, and then until a response is queued. */
enum MHD_Result handle_request_progress(void *context, struct MHD_Connection *handle,
                                        const char *target, const char *method, const char *version,
                                        const char *bytes, size_t *length, void **state);

void handle_request_completion(void *context, struct MHD_Connection *handle, void **state,
                               enum MHD_RequestTerminationCode code);
