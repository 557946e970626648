/* fewest health: requests /healthz from a server, so that a container needs no curl. */
#include "cli/commands.h"
#include "server/print_error.h"
#include "server/tcp.h"

#include <sys/socket.h>
#include <unistd.h>

bool run_health_command(const options *arguments)
{
    static const char request[] =
        "GET /healthz HTTP/1.1\r\nHost: fewest\r\nConnection: close\r\n\r\n";
    static const char expected[] = "HTTP/1.1 200";
    const int server = connect_to_server(arguments->config.host, (int)arguments->config.port);
    if (server < 0)
        return false;
    char reply[sizeof expected] = "";
    const bool is_healthy = send(server, request, strlen(request), MSG_NOSIGNAL) > 0 &&
                            recv(server, reply, strlen(expected), MSG_WAITALL) > 0 &&
                            strcmp(reply, expected) == 0;
    close(server);
    return is_healthy || print_error("the server did not answer /healthz with 200");
}
