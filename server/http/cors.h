/* Cross-origin resource sharing, which is off unless --cors-origin is given. */
#pragma once

#include "server/config.h"

#include <microhttpd.h>

#define CORS_EXPOSED_HEADERS "Retry-After, Allow, X-Request-Id"

/* Returns the entry of `allowed` that matches `origin`, or nullptr. The response repeats that
 * entry, and never the client's text. `origin` is nullptr if the request has none. */
const char *find_allowed_origin(const cors_origin_list *allowed, const char *origin);

/* Adds the CORS headers for a request from `origin`. Returns false if memory is short. */
[[nodiscard]] bool add_cors_headers(struct MHD_Response *response, const cors_origin_list *allowed,
                                    const char *origin, bool is_preflight);
