/* Routing: from a request target to the resource that serves it. */
#pragma once

#include "api/string_buffer.h"
#include "server/http/assets.h"

typedef enum {
    ROUTE_NONE,
    ROUTE_HEALTH,
    ROUTE_READY,
    ROUTE_METRICS,
    ROUTE_VERSION,
    ROUTE_ASSET,
    ROUTE_API
} route_kind;

typedef struct {
    route_kind kind;
    const asset *file;                   /* ROUTE_ASSET */
    size_t puzzle_index, endpoint_index; /* ROUTE_API: for fewest_puzzle_at and api_get_route */
} http_route;

/* Returns the path of `target`, which is in origin form or absolute form and has no query. */
const char *get_target_path(const char *target);

http_route find_route(const char *path);

/* Whether the route is served even at the connection limit and the memory limit. */
bool is_probe_route(http_route route);

bool is_method_allowed(http_route route, const char *method);

/* Returns the value of the route's Allow header. */
const char *get_allowed_methods(http_route route);

size_t get_body_limit(http_route route);

/* Metrics identify a route by an index below MAX_ROUTE_COUNT, so no path can create a label. */
size_t get_route_index(http_route route);
void write_route_label(size_t route_index, string_buffer *out);
