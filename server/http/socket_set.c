/* A small set of sockets with deadlines. */
#include "server/http/socket_set.h"

#include <assert.h>

void add_socket(socket_set *set, int socket, int64_t deadline)
{
    assert(set->count < MAX_WATCHED_SOCKETS);
    set->polls[set->count] = (struct pollfd){.fd = socket, .events = POLLIN};
    set->deadlines[set->count++] = deadline;
}

bool is_socket_due(const socket_set *set, int index, int64_t now)
{
    return set->polls[index].revents || now >= set->deadlines[index];
}

int remove_socket(socket_set *set, int index)
{
    const int socket = set->polls[index].fd;
    for (set->count--; index < set->count; index++) {
        set->polls[index] = set->polls[index + 1];
        set->deadlines[index] = set->deadlines[index + 1];
    }
    return socket;
}
