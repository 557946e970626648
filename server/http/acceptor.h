/* The main thread's work: accepting connections, and assigning them to the event loops in turn.
 *
 * A connection past the connection limit or the memory limit is held until its first bytes show
 * what it asks for. A probe is then admitted all the same, and any other request gets a 503. */
#pragma once

#include "server/http/event_loop.h"

constexpr int MAX_EVENT_LOOPS = 16;
constexpr int MAX_PROBE_CONNECTIONS = 16;

struct acceptor {
    http_service *service;
    int listener; /* -1 once closed */
    int64_t max_connections;
    int loop_count, next_loop_index;
    struct event_loop *loops[MAX_EVENT_LOOPS];
    socket_set excess_sockets;
};

/* Waits for events until `deadline` at the latest, and handles them. Returns whether
 * `signal_descriptor` is readable. */
[[nodiscard]] bool poll_acceptor(struct acceptor *acceptor, int signal_descriptor,
                                 int64_t deadline);

/* Admits the connections that the kernel has already established, and refuses all later ones. */
void close_listener(struct acceptor *acceptor);
