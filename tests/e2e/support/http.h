/* Calling the server with libcurl, over a connection that is kept for the whole test. */
#pragma once

#include "tests/e2e/support/response.h"

/* `headers` are split by line breaks. `body` may be NULL. */
http_response send_request(const char *method, const char *path, const char *headers,
                           const char *body);
http_response send_get(const char *path);
http_response send_post(const char *path, const char *body);

/* POSTs to /v1/PUZZLE/ENDPOINT a body that is formatted as by printf, with ' for ". */
__attribute__((format(printf, 3, 4))) http_response call_endpoint(const char *puzzle,
                                                                  const char *endpoint,
                                                                  const char *pattern, ...);

/* The connections that this test's requests have opened. */
long get_http_connection_count(void);
void close_http_connection(void);

/* A sample from /metrics, by its name and labels after "fewest_". Labels have ' for ". */
int64_t get_metric(const char *sample);
