/* Cross-origin resource sharing. */
#include "server/http/cors.h"

#include <string.h>

const char *find_allowed_origin(const cors_origin_list *allowed, const char *origin)
{
    for (int i = 0; i < allowed->count; i++)
        if (strcmp(allowed->origins[i], "*") == 0 ||
            (origin && strcmp(allowed->origins[i], origin) == 0))
            return allowed->origins[i];
    return nullptr;
}

bool add_cors_headers(struct MHD_Response *response, const cors_origin_list *allowed,
                      const char *origin, bool is_preflight)
{
    if (allowed->count == 0)
        return true;
    /* A cache must not serve the response for one origin to another. */
    if (!MHD_add_response_header(response, "Vary", "Origin"))
        return false;
    const char *allowed_origin = find_allowed_origin(allowed, origin);
    if (!allowed_origin)
        return true;
    if (!MHD_add_response_header(response, "Access-Control-Allow-Origin", allowed_origin))
        return false;
    if (!is_preflight)
        return MHD_add_response_header(response, "Access-Control-Expose-Headers",
                                       CORS_EXPOSED_HEADERS);
    return MHD_add_response_header(response, "Access-Control-Allow-Methods", "GET, HEAD, POST") &&
           MHD_add_response_header(response, "Access-Control-Allow-Headers",
                                   "Content-Type, Authorization, X-Request-Id, *") &&
           MHD_add_response_header(response, "Access-Control-Max-Age", "7200");
}
