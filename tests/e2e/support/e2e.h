/* Everything that an end-to-end test needs. */
#pragma once

#include "tests/e2e/support/arena.h"
#include "tests/e2e/support/assertions.h"
#include "tests/e2e/support/http.h"
#include "tests/e2e/support/json.h"
#include "tests/e2e/support/process.h"
#include "tests/e2e/support/raw_socket.h"
#include "tests/e2e/support/server.h"
#include "tests/e2e/support/vectors.h"
#include "tests/e2e/support/workloads.h"

/* Stops the test's server, which must exit cleanly, and releases the test's sockets and memory. */
int tear_down_test(void **state);

#define TEST(function) cmocka_unit_test_teardown(function, tear_down_test)

/* Closes the test's HTTP connection, sends SIGTERM and returns as wait_for_server_exit does. */
const cJSON *stop_server(void);
