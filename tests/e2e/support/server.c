/* The one server that a test has running. */
#include "tests/e2e/support/server.h"
#include "tests/e2e/support/arena.h"
#include "tests/e2e/support/assertions.h"

#include <signal.h>

static process server;
static int port;

void adopt_server(process started)
{
    static const char expected_prefix[] = "fewest is listening on http://127.0.0.1:";
    require(!is_server_running(), "a server is running already");
    server = started;
    const char *line = read_process_line(&server);
    require(strncmp(line, expected_prefix, strlen(expected_prefix)) == 0,
            "the server said <%s> and logged <%s>", line, read_server_log());
    port = (int)strtol(line + strlen(expected_prefix), nullptr, 10);
}

void start_server_with_command(const char *command_line)
{
    adopt_server(start_process(command_line));
}

void start_server(const char *options)
{
    start_server_with_command(format_string("serve --port 0 --threads 2 %s", options));
}

void start_small_server(const char *options)
{
    start_server(format_string("--memory-mib 64 %s", options));
}

bool is_server_running(void)
{
    return server.id > 0;
}

int get_server_port(void)
{
    return port;
}

const process *get_server_process(void)
{
    return &server;
}

void signal_server(int signal)
{
    require(is_server_running() && kill(server.id, signal) == 0, "there is no server to signal");
}

const char *read_server_log(void)
{
    return read_descriptor(server.errors);
}

const cJSON *wait_for_server_exit(void)
{
    const process_result result = finish_process(&server);
    if (result.status != 0)
        fputs(result.errors, stderr); /* too long for one of cmocka's messages */
    require(result.status == 0, "the server ended with status %d", result.status);
    cJSON *entries = cJSON_CreateArray();
    for (char **line = split_string(result.errors, "\n"); *line; line++) {
        const cJSON *entry = parse_json(*line);
        require(has_member(entry, "time") && has_member(entry, "level") &&
                    has_member(entry, "event"),
                "an incomplete log entry: %s", *line);
        cJSON_AddItemToArray(entries, cJSON_Duplicate(entry, true));
    }
    return entries;
}
