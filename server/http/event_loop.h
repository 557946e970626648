/* An I/O thread: one libmicrohttpd daemon, and the connections assigned to it. */
#pragma once

#include "server/http/connection.h"

struct event_loop;

/* Returns a running loop, or nullptr on failure. */
[[nodiscard]] struct event_loop *start_event_loop(http_service *service);

/* Returns the group to which create_connection adds connections for `loop`. */
connection_group *get_connection_group(struct event_loop *loop);

/* Makes the loop close its connections as they become idle, and stop when none is left. At
 * `deadline`, which a later call may advance, it stops as soon as its jobs have finished. */
void drain_event_loop(struct event_loop *loop, int64_t deadline);

/* Waits for a draining loop to stop, and closes its remaining connections. */
void join_event_loop(struct event_loop *loop);

void destroy_event_loop(struct event_loop *loop);
