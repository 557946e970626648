/* Lingering close, for a connection whose client may still be sending. */
#include "server/http/linger.h"
#include "server/clock.h"
#include "solver/fewest.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

constexpr int64_t LINGER_TIME = 2 * SECOND;

bool open_lingering_sockets(lingering_sockets *lingering)
{
    lingering->sockets.count = 0;
    return pipe2(lingering->inbox, O_CLOEXEC | O_NONBLOCK) == 0;
}

static void drain_inbox(lingering_sockets *lingering)
{
    for (int socket; read(lingering->inbox[0], &socket, sizeof socket) == sizeof socket;) {
        if (lingering->sockets.count == MAX_WATCHED_SOCKETS)
            close(remove_socket(&lingering->sockets, 0));
        add_socket(&lingering->sockets, socket, fewest_now() + LINGER_TIME);
    }
}

void close_lingering_sockets(lingering_sockets *lingering)
{
    drain_inbox(lingering);
    while (lingering->sockets.count > 0)
        close(remove_socket(&lingering->sockets, 0));
    close(lingering->inbox[0]);
    close(lingering->inbox[1]);
}

void begin_lingering_close(lingering_sockets *lingering, int socket)
{
    shutdown(socket, SHUT_WR);
    const int duplicate = fcntl(socket, F_DUPFD_CLOEXEC, 0);
    if (duplicate >= 0 &&
        write(lingering->inbox[1], &duplicate, sizeof duplicate) != sizeof duplicate)
        close(duplicate);
}

/* Returns false once the client has closed the connection. */
static bool discard_input(int socket)
{
    static char discarded[64 << 10];
    const ssize_t length = recv(socket, discarded, sizeof discarded, MSG_DONTWAIT);
    return length > 0 || (length < 0 && errno == EAGAIN);
}

void update_lingering_sockets(lingering_sockets *lingering, bool is_inbox_readable)
{
    socket_set *sockets = &lingering->sockets;
    const int64_t now = fewest_now();
    for (int i = sockets->count - 1; i >= 0; i--)
        if (is_socket_due(sockets, i, now) &&
            (now >= sockets->deadlines[i] || !discard_input(sockets->polls[i].fd)))
            close(remove_socket(sockets, i));
    if (is_inbox_readable)
        drain_inbox(lingering);
}
