/* Lingering close, for a connection whose client may still be sending.
 *
 * Closing a socket with unread bytes resets it, and the client may then never read the response.
 * So the accepting thread keeps such sockets for 2 s, and discards their input. */
#pragma once

#include "server/http/socket_set.h"

typedef struct {
    int inbox[2]; /* a pipe of descriptors, from any thread */
    socket_set sockets;
} lingering_sockets;

[[nodiscard]] bool open_lingering_sockets(lingering_sockets *lingering);
void close_lingering_sockets(lingering_sockets *lingering);

/* Ends the output of `socket`, and has a duplicate linger. The caller still closes `socket`. */
void begin_lingering_close(lingering_sockets *lingering, int socket);

/* For the accepting thread, once it has polled `sockets` and `inbox[0]`. */
void update_lingering_sockets(lingering_sockets *lingering, bool is_inbox_readable);
