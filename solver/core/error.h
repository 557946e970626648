/* Building error messages. */
#pragma once

#include "solver/fewest.h"

/* quote_word shows the characters that start in a word's first QUOTED_BYTES, so it reads at most
 * QUOTED_PREFIX_SIZE bytes. */
enum { QUOTED_BYTES = 16, QUOTED_PREFIX_SIZE = QUOTED_BYTES + 3 };
enum { QUOTE_SIZE = 4 * QUOTED_PREFIX_SIZE + sizeof "'...'" };

/* These return false, for `return set_error(...)`. `error` may be nullptr. set_error clears the
 * cells, and the others keep them. prefix_error puts ": " after its text. */
[[gnu::format(printf, 2, 3)]] bool set_error(fewest_error *error, const char *format, ...);
[[gnu::format(printf, 2, 3)]] bool append_error(fewest_error *error, const char *format, ...);
[[gnu::format(printf, 2, 3)]] bool prefix_error(fewest_error *error, const char *format, ...);

/* Returns `quoted`, which holds the start of a user's word in quotes, as valid UTF-8. Control
 * characters, invisible characters and invalid bytes are escaped. */
const char *quote_word(const char *word, size_t length, char quoted[QUOTE_SIZE]);

static inline const char *get_plural_suffix(int64_t count)
{
    return count == 1 ? "" : "s";
}
