/* Plain sockets to the server. */
#include "tests/e2e/support/raw_socket.h"
#include "tests/e2e/support/arena.h"
#include "tests/e2e/support/assertions.h"
#include "tests/e2e/support/server.h"

#include <errno.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MAX_DESCRIPTORS = 1024, HEAD_SIZE = 2048 };

static bool is_open[MAX_DESCRIPTORS];

int try_connect_socket(void)
{
    const int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    require(descriptor >= 0 && descriptor < MAX_DESCRIPTORS, "out of descriptors");
    is_open[descriptor] = true;
    const struct timeval timeout = {.tv_sec = WAIT_TIMEOUT_SECONDS};
    setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    setsockopt(descriptor, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons((uint16_t)get_server_port()),
                                        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    if (connect(descriptor, (const struct sockaddr *)&address, sizeof address) == 0)
        return descriptor;
    close_socket(descriptor);
    return -1;
}

int open_socket(const char *text)
{
    const int socket = try_connect_socket();
    require(socket >= 0, "the server refused a connection");
    send_text(socket, text);
    return socket;
}

void send_text(int socket, const char *text)
{
    const size_t length = strlen(text);
    require(send(socket, text, length, MSG_NOSIGNAL) == (ssize_t)length, "cannot send <%.80s>: %s",
            text, strerror(errno));
}

const char *format_post_request(const char *path, const char *body)
{
    return format_string("POST %s HTTP/1.1\r\nHost: test\r\nContent-Length: %zu\r\n\r\n%s", path,
                         strlen(body), replace_substring(body, "'", "\""));
}

bool wait_for_readable(int socket, int milliseconds)
{
    return poll(&(struct pollfd){socket, POLLIN}, 1, milliseconds) == 1;
}

static const char *read_until(int socket, const char *terminator)
{
    char text[HEAD_SIZE] = "";
    const size_t size = strlen(terminator);
    for (size_t length = 0; length < size || strcmp(text + length - size, terminator) != 0;
         length++)
        require(length < HEAD_SIZE - 1 && recv(socket, text + length, 1, 0) == 1,
                "the response stops after <%s>", text);
    return format_string("%s", text);
}

static const char *read_bytes(int socket, size_t length)
{
    char *bytes = allocate_test_memory(length + 1);
    require(length == 0 || recv(socket, bytes, length, MSG_WAITALL) == (ssize_t)length,
            "the body is truncated");
    return bytes;
}

static const char *read_chunked_body(int socket)
{
    char *bytes = nullptr;
    size_t length = 0;
    FILE *stream = open_memstream(&bytes, &length);
    require(stream, "no memory for a body");
    for (size_t size = 1; size > 0; read_until(socket, "\r\n")) {
        size = strtoul(read_until(socket, "\r\n"), nullptr, 16);
        fputs(read_bytes(socket, size), stream);
    }
    fclose(stream);
    const char *body = memcpy(allocate_test_memory(length + 1), bytes, length);
    free(bytes);
    return body;
}

http_response read_response_head(int socket)
{
    const char *head = read_until(socket, "\r\n\r\n");
    return (http_response){(int)strtol(head + strlen("HTTP/1.1"), nullptr, 10), head, ""};
}

http_response read_response(int socket)
{
    http_response response = read_response_head(socket);
    response.body =
        *get_header(response, "Transfer-Encoding")
            ? read_chunked_body(socket)
            : read_bytes(socket, strtoul(get_header(response, "Content-Length"), nullptr, 10));
    return response;
}

void assert_closed(int socket)
{
    char extra[200] = "";
    const ssize_t length = recv(socket, extra, sizeof extra - 1, 0);
    require(length == 0 || (length < 0 && errno == ECONNRESET), "still open, after <%s>", extra);
    close_socket(socket);
}

void close_socket(int socket)
{
    is_open[socket] = false;
    close(socket);
}

void close_all_sockets(void)
{
    for (int socket = 0; socket < MAX_DESCRIPTORS; socket++)
        if (is_open[socket])
            close_socket(socket);
}
