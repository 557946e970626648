/* A request's line and headers, and the checks on them. */
#pragma once

#include "api/problem.h"
#include "server/http/route.h"

#include <microhttpd.h>

constexpr size_t MAX_HEAD_SIZE = 8 << 10;

/* The strings belong to libmicrohttpd, and last until the request is completed. */
typedef struct {
    const char *method, *path;
    const char *origin, *request_id; /* nullptr if absent; `request_id` also if invalid */
    http_route route;
    size_t size;       /* bytes of the request line and the headers */
    size_t body_limit; /* the Content-Length, or else the route's limit */
    bool is_chunked;
} request_head;

typedef struct {
    const char *method, *target, *version;
    bool has_nul_in_path; /* libmicrohttpd has decoded a %00, which truncates `target` */
} request_line;

/* Fills in `head`, and sets `error` if the request is to be refused. Returns false if its body
 * must not even be read: the connection then closes after the response. */
[[nodiscard]] bool read_request_head(request_head *head, struct MHD_Connection *handle,
                                     request_line line, problem *error);

/* Sets the 413 for `route`, and returns false. */
bool set_body_limit_problem(problem *error, http_route route);
