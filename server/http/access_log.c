/* The log entry of one request, for --access-log. */
#include "server/http/access_log.h"
#include "server/clock.h"
#include "server/log.h"

#include <netdb.h>

/* An IPv4 client of a dual-stack listener is logged without the prefix of its mapped address. */
static const char *format_peer_address(int socket, char host[NI_MAXHOST])
{
    static const char mapped_prefix[] = "::ffff:";
    struct sockaddr_storage address;
    socklen_t size = sizeof address;
    if (getpeername(socket, (struct sockaddr *)&address, &size) != 0 ||
        getnameinfo((struct sockaddr *)&address, size, host, NI_MAXHOST, nullptr, 0,
                    NI_NUMERICHOST) != 0)
        return "";
    const size_t length = strlen(mapped_prefix);
    return strncmp(host, mapped_prefix, length) == 0 && strchr(host, '.') ? host + length : host;
}

void log_request(int socket, const request_head *head, http_status status, size_t body_size,
                 int64_t latency)
{
    char host[NI_MAXHOST];
    log_entry entry;
    begin_log_entry(&entry, "info", "request");
    add_log_string(&entry, "client", format_peer_address(socket, host));
    add_log_string(&entry, "method", head->method ? head->method : "");
    add_log_string(&entry, "path", head->method ? head->path : "");
    add_log_integer(&entry, "status", status);
    add_log_integer(&entry, "bytes", (int64_t)body_size);
    add_log_integer(&entry, "microseconds", latency / MICROSECOND);
    if (head->request_id)
        add_log_string(&entry, "request_id", head->request_id);
    submit_log_entry(&entry);
}
