/* Accepting connections, and assigning them to the event loops in turn. */
#include "server/http/acceptor.h"
#include "server/clock.h"
#include "server/http/raw_response.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/param.h>
#include <unistd.h>

constexpr int MAX_ACCEPTS_PER_POLL = 32;
constexpr int64_t FIRST_BYTES_TIMEOUT = SECOND;

static bool assign_connection(struct acceptor *acceptor, int socket, bool is_probe)
{
    acceptor->next_loop_index = (acceptor->next_loop_index + 1) % acceptor->loop_count;
    return create_connection(get_connection_group(acceptor->loops[acceptor->next_loop_index]),
                             socket, is_probe);
}

static bool is_at_connection_limit(const struct acceptor *acceptor)
{
    const http_service *service = acceptor->service;
    return service->metrics.connection_count - service->probe_connection_count >=
           acceptor->max_connections;
}

static bool admit_connection(struct acceptor *acceptor, int socket)
{
    return !is_at_connection_limit(acceptor) && assign_connection(acceptor, socket, false);
}

static void refuse_connection(struct acceptor *acceptor, int socket, const char *method)
{
    problem error;
    if (is_at_connection_limit(acceptor))
        set_problem(&error, HTTP_UNAVAILABLE,
                    "the server has its limit of %" PRId64 " connections open",
                    acceptor->max_connections);
    else
        set_memory_problem(&error);
    acceptor->service->metrics.refused_connection_count++;
    send_raw_problem(acceptor->service, socket, &error, &(request_head){.method = method});
    close(socket);
}

/* Admits or refuses the excess connection at `index`, by whatever it has sent so far. */
static void resolve_excess_connection(struct acceptor *acceptor, int index)
{
    const int socket = remove_socket(&acceptor->excess_sockets, index);
    char line[256] = "";
    recv(socket, line, sizeof line - 1, MSG_PEEK | MSG_DONTWAIT);
    char *rest = line;
    const char *method = strsep(&rest, " ");
    const char *target = strsep(&rest, " ?");
    const bool is_probe = rest && is_probe_route(find_route(get_target_path(target)));
    if (admit_connection(acceptor, socket) ||
        (is_probe && acceptor->service->probe_connection_count < MAX_PROBE_CONNECTIONS &&
         assign_connection(acceptor, socket, true)))
        return;
    refuse_connection(acceptor, socket, target ? method : nullptr);
}

/* Returns whether more connections may be waiting. */
static bool accept_connection(struct acceptor *acceptor)
{
    const int socket = accept4(acceptor->listener, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0) {
        if (errno == ECONNABORTED)
            return true;
        /* Without free descriptors the listener stays readable, and polling it would spin. */
        if (errno != EAGAIN)
            usleep(1000);
        return false;
    }
    if (admit_connection(acceptor, socket))
        return true;
    if (acceptor->excess_sockets.count == MAX_WATCHED_SOCKETS)
        resolve_excess_connection(acceptor, 0);
    add_socket(&acceptor->excess_sockets, socket, fewest_now() + FIRST_BYTES_TIMEOUT);
    return true;
}

/* Polls the `count` entries of `polls` together with the sockets of both `sets`. */
static void poll_with_sets(struct pollfd *polls, int count, socket_set *sets[2], int64_t deadline)
{
    struct pollfd *end = polls + count;
    for (int i = 0; i < 2; i++) {
        end = mempcpy(end, sets[i]->polls, sets[i]->count * sizeof *polls);
        if (sets[i]->count > 0)
            deadline = get_earlier_time(deadline, sets[i]->deadlines[0]);
    }
    const int64_t timeout_ms = (deadline - fewest_now()) / MILLISECOND + 1;
    poll(polls, (nfds_t)(end - polls), (int)MAX(timeout_ms, 0));
    for (int i = 0; i < 2; count += sets[i++]->count)
        memcpy(sets[i]->polls, polls + count, sets[i]->count * sizeof *polls);
}

bool poll_acceptor(struct acceptor *acceptor, int signal_descriptor, int64_t deadline)
{
    enum { SIGNALS, LISTENER, LINGER_INBOX, FIXED_POLL_COUNT };
    lingering_sockets *lingering = &acceptor->service->lingering;
    socket_set *excess = &acceptor->excess_sockets;
    struct pollfd polls[FIXED_POLL_COUNT + 2 * MAX_WATCHED_SOCKETS] = {
        [SIGNALS] = {.fd = signal_descriptor, .events = POLLIN},
        [LISTENER] = {.fd = acceptor->listener, .events = POLLIN},
        [LINGER_INBOX] = {.fd = lingering->inbox[0], .events = POLLIN}};
    poll_with_sets(polls, FIXED_POLL_COUNT, (socket_set *[]){&lingering->sockets, excess},
                   deadline);

    update_lingering_sockets(lingering, polls[LINGER_INBOX].revents);
    const int64_t now = fewest_now();
    for (int i = excess->count - 1; i >= 0; i--)
        if (is_socket_due(excess, i, now))
            resolve_excess_connection(acceptor, i);
    for (int i = 0;
         i < MAX_ACCEPTS_PER_POLL && polls[LISTENER].revents && accept_connection(acceptor); i++)
        continue;
    return polls[SIGNALS].revents;
}

void close_listener(struct acceptor *acceptor)
{
    for (int i = 0; i < SOMAXCONN && acceptor->loop_count > 0 && accept_connection(acceptor); i++)
        continue;
    close(acceptor->listener);
    acceptor->listener = -1;
    while (acceptor->excess_sockets.count > 0)
        resolve_excess_connection(acceptor, 0);
}
