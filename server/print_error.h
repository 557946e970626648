/* One-line error messages on standard error. */
#pragma once

/* Prints "fewest: " and the message, with control characters replaced by '?'. Returns false, for
 * `return print_error(...)`. */
[[gnu::format(printf, 1, 2)]] bool print_error(const char *format, ...);
