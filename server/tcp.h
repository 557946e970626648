/* TCP sockets by host and port. The host "::" stands for every IPv4 and IPv6 address, or for every
 * IPv4 address if the kernel has no IPv6. */
#pragma once

/* Returns a non-blocking listening socket. On failure, prints an error and returns -1. */
[[nodiscard]] int open_listener(const char *host, int port);

/* Returns a socket connected to the server that listens on `host`, on which every operation times
 * out after 2 s. On failure, prints an error and returns -1. */
[[nodiscard]] int connect_to_server(const char *host, int port);

int get_listener_port(int listener);

/* Returns a loopback address if `host` is a wildcard address, and otherwise `host`. */
const char *get_connectable_host(const char *host);
