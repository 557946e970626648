/* Routing: from a request target to the resource that serves it. */
#include "server/http/route.h"
#include "api/request_limits.h"
#include "server/metrics.h"

#include <strings.h>

static_assert(ROUTE_API + FEWEST_MAX_PUZZLES * API_ENDPOINT_COUNT <= MAX_ROUTE_COUNT);

static const char *const labels[ROUTE_API] = {
    [ROUTE_NONE] = "other",       [ROUTE_HEALTH] = "/healthz",  [ROUTE_READY] = "/readyz",
    [ROUTE_METRICS] = "/metrics", [ROUTE_VERSION] = "/version", [ROUTE_ASSET] = "static",
};

const char *get_target_path(const char *target)
{
    if (*target == '/' ||
        (strncasecmp(target, "http://", 7) != 0 && strncasecmp(target, "https://", 8) != 0))
        return target;
    const char *path = strchr(strchr(target, '/') + 2, '/');
    return path ? path : "/";
}

/* Returns what follows `prefix` in `string`, or nullptr; `string` may be nullptr. */
static const char *skip_prefix(const char *string, const char *prefix)
{
    const size_t length = strlen(prefix);
    return string && strncmp(string, prefix, length) == 0 ? string + length : nullptr;
}

static http_route find_api_route(const char *versioned_path)
{
    const fewest_puzzle *puzzle;
    for (size_t puzzle_index = 0; (puzzle = fewest_puzzle_at(puzzle_index)); puzzle_index++) {
        const char *name =
            skip_prefix(skip_prefix(versioned_path, fewest_puzzle_facts(puzzle)->name), "/");
        for (size_t index = 0; name && index < API_ENDPOINT_COUNT; index++)
            if (strcmp(name, api_get_route(index)->name) == 0 && api_has_endpoint(puzzle, index))
                return (http_route){ROUTE_API, nullptr, puzzle_index, index};
    }
    return (http_route){ROUTE_NONE};
}

http_route find_route(const char *path)
{
    const char *versioned_path = skip_prefix(path, "/v1/");
    if (versioned_path)
        return find_api_route(versioned_path);
    for (route_kind kind = ROUTE_HEALTH; kind < ROUTE_ASSET; kind++)
        if (strcmp(path, labels[kind]) == 0)
            return (http_route){kind};
    for (const asset *file = assets; file->path; file++)
        if (strcmp(path, file->path) == 0)
            return (http_route){ROUTE_ASSET, file};
    return (http_route){ROUTE_NONE};
}

bool is_probe_route(http_route route)
{
    return route.kind == ROUTE_HEALTH || route.kind == ROUTE_READY || route.kind == ROUTE_METRICS;
}

static bool is_get_allowed(http_route route)
{
    return route.kind != ROUTE_API || api_get_route(route.endpoint_index)->allows_get;
}

bool is_method_allowed(http_route route, const char *method)
{
    if (strcmp(method, "POST") == 0)
        return route.kind == ROUTE_API;
    if (strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0)
        return is_get_allowed(route);
    return strcmp(method, "OPTIONS") == 0;
}

const char *get_allowed_methods(http_route route)
{
    if (route.kind != ROUTE_API)
        return "GET, HEAD, OPTIONS";
    return is_get_allowed(route) ? "GET, HEAD, POST, OPTIONS" : "POST, OPTIONS";
}

size_t get_body_limit(http_route route)
{
    return route.kind == ROUTE_API ? api_get_route(route.endpoint_index)->body_limit
                                   : SMALL_BODY_LIMIT;
}

size_t get_route_index(http_route route)
{
    return route.kind + route.puzzle_index * API_ENDPOINT_COUNT + route.endpoint_index;
}

void write_route_label(size_t route_index, string_buffer *out)
{
    if (route_index < ROUTE_API) {
        append_string(out, labels[route_index]);
        return;
    }
    const size_t api_index = route_index - ROUTE_API;
    append_format(out, "/v1/%s/%s",
                  fewest_puzzle_facts(fewest_puzzle_at(api_index / API_ENDPOINT_COUNT))->name,
                  api_get_route(api_index % API_ENDPOINT_COUNT)->name);
}
