/* Plain sockets to the server, for requests that are malformed, slow, or left waiting. */
#pragma once

#include "tests/e2e/support/response.h"

/* -1 if the connection is refused. */
int try_connect_socket(void);

/* Connects and sends `text`, which may be empty or half a request. */
int open_socket(const char *text);
void send_text(int socket, const char *text);

/* The text of a complete POST. The body has ' for ". */
const char *format_post_request(const char *path, const char *body);

/* Whether data or end-of-file arrives within `milliseconds`. */
bool wait_for_readable(int socket, int milliseconds);

/* Reads exactly one response. */
http_response read_response(int socket);

/* Reads up to the body, which it leaves unread. */
http_response read_response_head(int socket);

/* Waits for the server to close the connection, with nothing more sent. */
void assert_closed(int socket);

void close_socket(int socket);
void close_all_sockets(void);
