/* Error responses that are written straight to a socket, where libmicrohttpd cannot send one. */
#pragma once

#include "server/http/request_head.h"
#include "server/http/service.h"

/* Sends `error` and begins a lingering close; the caller still closes `socket`. The members of
 * `head` are nullptr where they are unknown. The response has a body only if its method is known
 * not to be HEAD. */
void send_raw_problem(http_service *service, int socket, const problem *error,
                      const request_head *head);
