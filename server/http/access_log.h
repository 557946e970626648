/* The log entry of one request, for --access-log. */
#pragma once

#include "server/http/request_head.h"

/* `head->method` is nullptr if the head never arrived. `latency` is in nanoseconds. */
void log_request(int socket, const request_head *head, http_status status, size_t body_size,
                 int64_t latency);
