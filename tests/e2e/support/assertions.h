/* cmocka, and assertions that it lacks. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define ARRAY_LENGTH(array) (sizeof(array) / sizeof *(array))

/* The timeout of every wait. Only a failing test reaches it, so it suits a slow, sanitized build.
 */
enum { WAIT_TIMEOUT_SECONDS = SANITIZED ? 600 : 90 };

/* Fails the test with a printf-style message. */
#define require(condition, ...) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, __VA_ARGS__))
__attribute__((noreturn, format(printf, 3, 4))) void fail_at(const char *file, int line,
                                                             const char *format_string, ...);

#define wait_until(condition)                                                                      \
    for (int attempt_count = 0; !(condition); attempt_count++)                                     \
    require(sleep_before_retry(attempt_count), "timed out waiting for %s", #condition)
bool sleep_before_retry(int attempt_count);
void sleep_ms(int milliseconds);

void assert_contains(const char *text, const char *part);

/* Like assert_string_equal, but prints only the first difference. */
void assert_same_text(const char *actual, const char *expected);
