/* UTF-8 validation. */
#pragma once

#include <stddef.h>

/* Returns the length of the character that starts the NUL-terminated `string`, or 0 if it is not
 * well-formed by RFC 3629: truncated, overlong, a surrogate or above U+10FFFF. */
static inline size_t get_utf8_length(const char *string)
{
    const unsigned char *bytes = (const unsigned char *)string;
    if (bytes[0] < 0x80)
        return 1;
    const size_t length = 2U + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    unsigned code_point = bytes[0] & (0xffU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code_point = code_point << 6 | (bytes[i] & 0x3fU);
    }
    static const unsigned minimum[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const bool is_surrogate = code_point >= 0xd800 && code_point <= 0xdfff;
    return bytes[0] >= 0xc0 && code_point >= minimum[length] && code_point <= 0x10ffff &&
                   !is_surrogate
               ? length
               : 0;
}
