/* The timeouts of a connection's phases. libmicrohttpd's own timeout counts only the time between
 * its system calls, so it would spare a client that sends slowly and drop one that reads slowly. */
#pragma once

#include "server/http/connection.h"

/* Returns the nanoseconds between checks of each connection. */
int64_t get_timeout_check_interval(const http_service *service);

/* Closes `connection` if its current phase has exceeded that phase's timeout, or if it is idle and
 * `should_close_idle` is set. */
void check_connection_timeout(struct connection *connection, int64_t now, bool should_close_idle);
