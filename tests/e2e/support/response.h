/* A response from the server, and assertions on it. */
#pragma once

#include "tests/e2e/support/json.h"

typedef struct {
    int status;
    const char *head, *body;
} http_response;

/* "" if there is none. */
const char *get_header(http_response response, const char *name);

/* Both require status 200. */
const char *get_ok_body(http_response response);
const cJSON *get_ok_json(http_response response);

/* Requires RFC 9457 problem details whose detail contains `cause`, and returns them. */
const cJSON *assert_problem(http_response response, int status, const char *cause);
