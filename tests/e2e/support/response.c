/* Assertions on a response. */
#include "tests/e2e/support/response.h"
#include "tests/e2e/support/arena.h"
#include "tests/e2e/support/assertions.h"

const char *get_header(http_response response, const char *name)
{
    const char *start = format_string("\r\n%s: ", name);
    const char *line = strcasestr(response.head, start);
    if (!line)
        return "";
    const char *value = line + strlen(start);
    return format_string("%.*s", (int)strcspn(value, "\r"), value);
}

const char *get_ok_body(http_response response)
{
    require(response.status == 200, "status %d: %.700s", response.status, response.body);
    return response.body;
}

const cJSON *get_ok_json(http_response response)
{
    const cJSON *value = parse_json(get_ok_body(response));
    assert_string_equal(get_header(response, "Content-Type"), "application/json");
    return value;
}

const cJSON *assert_problem(http_response response, int status, const char *cause)
{
    require(response.status == status, "expected %d for <%s>, got %d: %.700s", status, cause,
            response.status, response.body);
    assert_string_equal(get_header(response, "Content-Type"), "application/problem+json");
    const cJSON *problem = parse_json(response.body);
    assert_int_equal(get_integer(problem, "status"), status);
    assert_string_not_equal(get_string(problem, "title"), "");
    assert_contains(get_string(problem, "detail"), cause);
    /* A retry would exceed the request's own timeout again. Memory may be short for good, or not.
     */
    const char *reason = has_member(problem, "reason") ? get_string(problem, "reason") : "";
    if (status == 503 && strcmp(reason, "memory") != 0)
        assert_int_equal(*get_header(response, "Retry-After") == '\0',
                         strcmp(reason, "timeout") == 0);
    return problem;
}
