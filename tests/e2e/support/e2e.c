/* The teardown of every test. */
#include "tests/e2e/support/e2e.h"

#include <signal.h>

int tear_down_test(void **state)
{
    close_http_connection();
    close_all_sockets();
    if (is_server_running())
        stop_server();
    free_test_memory();
    return 0;
}

const cJSON *stop_server(void)
{
    close_http_connection();
    signal_server(SIGTERM);
    return wait_for_server_exit();
}
