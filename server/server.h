/* The server's entry point. */
#pragma once

#include "server/config.h"

/* Serves until SIGTERM or SIGINT, drains, and returns true. If it cannot start, prints an error
 * and returns false. Call it once, from a process that has no other thread. */
[[nodiscard]] bool run_server(const server_config *config);
