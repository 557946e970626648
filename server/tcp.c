/* TCP sockets by host and port. */
#include "server/tcp.h"
#include "server/print_error.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

typedef bool (*socket_setup)(int descriptor, const struct addrinfo *address);

static bool set_flag(int descriptor, int level, int option, int value)
{
    return setsockopt(descriptor, level, option, &value, sizeof value) == 0;
}

/* IPV6_V6ONLY is cleared explicitly, because its default is a system setting. */
static bool start_listening(int descriptor, const struct addrinfo *address)
{
    return (address->ai_family != AF_INET6 || set_flag(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, 0)) &&
           set_flag(descriptor, SOL_SOCKET, SO_REUSEADDR, 1) &&
           bind(descriptor, address->ai_addr, address->ai_addrlen) == 0 &&
           listen(descriptor, SOMAXCONN) == 0 && fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0;
}

static bool start_connection(int descriptor, const struct addrinfo *address)
{
    const struct timeval timeout = {.tv_sec = 2};
    return setsockopt(descriptor, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout) == 0 &&
           setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout) == 0 &&
           connect(descriptor, address->ai_addr, address->ai_addrlen) == 0;
}

/* Returns a socket for the first usable address of `host`, or -1 with `*cause` set. */
static int open_socket(const char *host, int port, socket_setup set_up, const char **cause)
{
    char service[16];
    snprintf(service, sizeof service, "%d", port);
    struct addrinfo *addresses = nullptr;
    const int lookup_error =
        getaddrinfo(host, service, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses);
    if (lookup_error) {
        *cause = gai_strerror(lookup_error);
        return -1;
    }
    int descriptor = -1;
    /* If one of a name's addresses is in use, taking another would hide that. */
    int error = 0;
    for (const struct addrinfo *address = addresses; address && error != EADDRINUSE;
         address = address->ai_next) {
        descriptor =
            socket(address->ai_family, address->ai_socktype | SOCK_CLOEXEC, address->ai_protocol);
        if (descriptor >= 0 && set_up(descriptor, address))
            break;
        error = errno;
        *cause = strerrordesc_np(error);
        if (descriptor >= 0)
            close(descriptor);
        descriptor = -1;
    }
    freeaddrinfo(addresses);
    return descriptor;
}

static bool has_ipv6(void)
{
    const int descriptor = socket(AF_INET6, SOCK_STREAM | SOCK_CLOEXEC, 0);
    return descriptor >= 0 && close(descriptor) == 0;
}

int open_listener(const char *host, int port)
{
    const char *cause = "";
    const char *bound_host = strcmp(host, "::") == 0 && !has_ipv6() ? "0.0.0.0" : host;
    const int listener = open_socket(bound_host, port, start_listening, &cause);
    if (listener < 0)
        print_error("cannot listen on %s port %d: %s", host, port, cause);
    return listener;
}

int connect_to_server(const char *host, int port)
{
    const char *cause = "";
    const char *remote_host = get_connectable_host(host);
    int descriptor = open_socket(remote_host, port, start_connection, &cause);
    if (descriptor < 0 && strcmp(host, "::") == 0)
        descriptor = open_socket("::1", port, start_connection, &(const char *){nullptr});
    if (descriptor < 0)
        print_error("cannot reach %s port %d: %s", remote_host, port, cause);
    return descriptor;
}

int get_listener_port(int listener)
{
    /* The port has the same offset in the addresses of both families. */
    struct sockaddr_in6 address = {};
    getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    return ntohs(address.sin6_port);
}

const char *get_connectable_host(const char *host)
{
    return strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0 ? "127.0.0.1" : host;
}
