/* Assertions that cmocka lacks. */
#include "tests/e2e/support/assertions.h"

#include <unistd.h>

enum { POLL_INTERVAL_MS = 10 };

void fail_at(const char *file, int line, const char *format_string, ...)
{
    va_list arguments;
    va_start(arguments, format_string);
    vprint_error(format_string, arguments);
    va_end(arguments);
    print_error("\n");
    mock_assert(false, "see the message above", file, line);
    abort();
}

void sleep_ms(int milliseconds)
{
    usleep((useconds_t)milliseconds * 1000);
}

bool sleep_before_retry(int attempt_count)
{
    sleep_ms(POLL_INTERVAL_MS);
    return attempt_count * POLL_INTERVAL_MS < WAIT_TIMEOUT_SECONDS * 1000;
}

void assert_contains(const char *text, const char *part)
{
    require(strstr(text, part), "expected <%s> in <%.700s>", part, text);
}

void assert_same_text(const char *actual, const char *expected)
{
    size_t offset = 0;
    while (actual[offset] && actual[offset] == expected[offset])
        offset++;
    require(actual[offset] == expected[offset], "at byte %zu, found <%.200s> but expected <%.200s>",
            offset, actual + offset, expected + offset);
}
