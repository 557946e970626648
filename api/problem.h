/* Errors, as RFC 9457 problem details. */
#pragma once

#include "api/string_buffer.h"

#define PROBLEM_CONTENT_TYPE "application/problem+json"

constexpr size_t MAX_PROBLEM_SIZE = 2816; /* bytes of any problem's JSON, with a NUL */
constexpr size_t EXCERPT_SIZE = 48;

typedef enum {
    HTTP_NO_STATUS = 0,
    HTTP_OK = 200,
    HTTP_NO_CONTENT = 204,
    HTTP_BAD_REQUEST = 400,
    HTTP_NOT_FOUND = 404,
    HTTP_METHOD_NOT_ALLOWED = 405,
    HTTP_REQUEST_TIMEOUT = 408,
    HTTP_CONTENT_TOO_LARGE = 413,
    HTTP_UNSUPPORTED_MEDIA_TYPE = 415,
    HTTP_UNPROCESSABLE = 422,
    HTTP_HEADERS_TOO_LARGE = 431,
    HTTP_UNAVAILABLE = 503,
} http_status;

typedef struct {
    http_status
        status; /* HTTP_NO_STATUS while there is none; the other members are then undefined */
    bool is_retryable;  /* the same request may succeed later, or on another replica */
    const char *reason; /* "timeout", "memory" or "shutdown" for such a 503, else NULL */
    char pointer[80];   /* the JSON pointer of the invalid field, or empty */
    fewest_error cause; /* the detail, and the invalid cells of a board */
} problem;

/* Every function that sets or amends a problem returns false, for `return set_problem(...)`. */

/* Replaces `error`. `format` gives the detail; a 503 is retryable. */
[[gnu::format(printf, 3, 4)]] bool set_problem(problem *error, http_status status,
                                               const char *format, ...);

/* Sets a 422 with the message and the cells of the library's `cause`. */
bool set_input_problem(problem *error, const fewest_error *cause);

/* Sets the retryable 503 for an allocation that failed. */
bool set_memory_problem(problem *error);

/* Sets the retryable 503 for a request that shutdown cancelled. */
bool set_shutdown_problem(problem *error);

/* Both prefix the pointer of a 422, as the error propagates out of a member or an element. */
bool prepend_pointer_name(problem *error, const char *name);
bool prepend_pointer_index(problem *error, size_t index);

/* Copies the start of a user's `string` to `excerpt` as UTF-8, with control characters and
 * invalid bytes escaped. Returns `excerpt`. */
const char *format_excerpt(const char *string, char excerpt[EXCERPT_SIZE]);

/* Returns the static reason phrase of an error `status`. */
const char *get_status_title(http_status status);

/* Appends the members `detail` and, if there are any, `cells`, without braces. */
void write_problem_cause(const problem *error, string_buffer *out);

/* Appends the whole JSON object and a newline. */
void write_problem(const problem *error, string_buffer *out);
