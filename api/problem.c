/* Errors, as RFC 9457 problem details. */
#include "api/problem.h"
#include "api/utf8.h"

#include <stdarg.h>
#include <stdio.h>

bool set_problem(problem *error, http_status status, const char *format, ...)
{
    *error = (problem){.status = status, .is_retryable = status == HTTP_UNAVAILABLE};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->cause.message, sizeof error->cause.message, format, arguments);
    va_end(arguments);
    return false;
}

bool set_input_problem(problem *error, const fewest_error *cause)
{
    *error = (problem){.status = HTTP_UNPROCESSABLE, .cause = *cause};
    return false;
}

bool set_memory_problem(problem *error)
{
    set_problem(error, HTTP_UNAVAILABLE,
                "too little memory is free for this request; retry, or send a smaller one");
    error->reason = "memory";
    return false;
}

bool set_shutdown_problem(problem *error)
{
    set_problem(error, HTTP_UNAVAILABLE, "the server is shutting down; retry the request");
    error->reason = "shutdown";
    return false;
}

bool prepend_pointer_name(problem *error, const char *name)
{
    if (error->status != HTTP_UNPROCESSABLE)
        return false;
    char storage[sizeof error->pointer];
    string_buffer pointer = make_string_buffer(nullptr, storage, sizeof storage);
    append_string(&pointer, "/");
    for (; *name >= ' ' && *name <= '~'; name++) {
        if (*name == '~' || *name == '/')
            append_string(&pointer, *name == '~' ? "~0" : "~1");
        else
            append_bytes(&pointer, name, 1);
    }
    append_string(&pointer, error->pointer);
    /* A name that is too long or not printable ASCII is omitted: the pointer ends at its object. */
    const bool is_complete = *name == '\0' && terminate_string(&pointer);
    snprintf(error->pointer, sizeof error->pointer, "%s", is_complete ? storage : "");
    return false;
}

bool prepend_pointer_index(problem *error, size_t index)
{
    char name[24];
    snprintf(name, sizeof name, "%zu", index);
    return prepend_pointer_name(error, name);
}

/* C0, DEL and C1. */
static bool is_control_character(const char *character)
{
    const unsigned char *bytes = (const unsigned char *)character;
    return bytes[0] < ' ' || bytes[0] == 0x7f || (bytes[0] == 0xc2 && bytes[1] < 0xa0);
}

const char *format_excerpt(const char *string, char excerpt[EXCERPT_SIZE])
{
    char *end = excerpt;
    while (*string && end + sizeof "\\xff..." <= excerpt + EXCERPT_SIZE) {
        const size_t length = get_utf8_length(string);
        if (length == 0 || is_control_character(string)) {
            end += snprintf(end, sizeof "\\xff", "\\x%02x", (unsigned char)*string++);
        } else {
            end = mempcpy(end, string, length);
            string += length;
        }
    }
    snprintf(end, sizeof "...", "%s", *string ? "..." : "");
    return excerpt;
}

const char *get_status_title(http_status status)
{
    switch (status) {
    case HTTP_BAD_REQUEST:
        return "Bad Request";
    case HTTP_NOT_FOUND:
        return "Not Found";
    case HTTP_METHOD_NOT_ALLOWED:
        return "Method Not Allowed";
    case HTTP_REQUEST_TIMEOUT:
        return "Request Timeout";
    case HTTP_CONTENT_TOO_LARGE:
        return "Content Too Large";
    case HTTP_UNSUPPORTED_MEDIA_TYPE:
        return "Unsupported Media Type";
    case HTTP_UNPROCESSABLE:
        return "Unprocessable Content";
    case HTTP_HEADERS_TOO_LARGE:
        return "Request Header Fields Too Large";
    default:
        return "Service Unavailable";
    }
}

void write_problem_cause(const problem *error, string_buffer *out)
{
    const fewest_error *cause = &error->cause;
    append_string(out, "\"detail\":");
    append_json_string(out, cause->message);
    for (int i = 0; i < cause->cell_count; i++)
        append_format(out, "%s[%d,%d]", i > 0 ? "," : ",\"cells\":[", cause->cells[i].row,
                      cause->cells[i].column);
    if (cause->cell_count > 0)
        append_string(out, "]");
}

void write_problem(const problem *error, string_buffer *out)
{
    append_format(out, "{\"status\":%d,\"title\":\"%s\",", (int)error->status,
                  get_status_title(error->status));
    write_problem_cause(error, out);
    if (error->pointer[0]) {
        append_string(out, ",\"pointer\":");
        append_json_string(out, error->pointer);
    }
    if (error->reason)
        append_format(out, ",\"reason\":\"%s\"", error->reason);
    append_string(out, "}\n");
}
