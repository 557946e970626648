/* A small set of sockets, each with a deadline, that one thread polls for input. */
#pragma once

#include <poll.h>
#include <stdint.h>

constexpr int MAX_WATCHED_SOCKETS = 64;

/* In order of insertion. */
typedef struct {
    int count;
    struct pollfd polls[MAX_WATCHED_SOCKETS];
    int64_t deadlines[MAX_WATCHED_SOCKETS];
} socket_set;

/* `set` must not be full. */
void add_socket(socket_set *set, int socket, int64_t deadline);

/* Whether the socket at `index` had an event in the latest poll, or has reached its deadline. */
bool is_socket_due(const socket_set *set, int index, int64_t now);

/* Returns the socket that was at `index`, which the caller now owns. */
[[nodiscard]] int remove_socket(socket_set *set, int index);
