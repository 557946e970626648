/* Error responses that are written straight to a socket. */
#include "server/http/raw_response.h"
#include "server/http/cors.h"

#include <sys/socket.h>
#include <time.h>

static void write_date_header(string_buffer *out)
{
    struct tm utc;
    char line[64];
    strftime(line, sizeof line, "Date: %a, %d %b %Y %H:%M:%S GMT\r\n",
             gmtime_r(&(time_t){time(nullptr)}, &utc));
    append_string(out, line);
}

void send_raw_problem(http_service *service, int socket, const problem *error,
                      const request_head *head)
{
    const char *method = head->method;
    char body_storage[MAX_PROBLEM_SIZE];
    char storage[MAX_PROBLEM_SIZE + 1280];
    string_buffer body = make_string_buffer(nullptr, body_storage, sizeof body_storage);
    string_buffer out = make_string_buffer(nullptr, storage, sizeof storage);
    if (method)
        write_problem(error, &body);

    append_format(&out, "HTTP/1.1 %d %s\r\n", (int)error->status, get_status_title(error->status));
    write_date_header(&out);
    append_format(&out,
                  "Connection: close\r\nCache-Control: no-store\r\nContent-Length: %zu\r\n%s%s",
                  body.length, method ? "Content-Type: " PROBLEM_CONTENT_TYPE "\r\n" : "",
                  error->is_retryable ? "Retry-After: 1\r\n" : "");
    if (head->request_id)
        append_format(&out, "X-Request-Id: %s\r\n", head->request_id);
    const char *allowed_origin = find_allowed_origin(&service->config->cors_origins, head->origin);
    if (allowed_origin)
        append_format(&out,
                      "Access-Control-Allow-Origin: %s\r\n"
                      "Access-Control-Expose-Headers: " CORS_EXPOSED_HEADERS "\r\n",
                      allowed_origin);
    append_string(&out, "\r\n");
    if (method && strcmp(method, "HEAD") != 0)
        append_bytes(&out, body.bytes, body.length);
    send(socket, out.bytes, out.length, MSG_DONTWAIT | MSG_NOSIGNAL);
    begin_lingering_close(&service->lingering, socket);
}
