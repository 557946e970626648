/* Building error messages. */
#include "solver/core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool set_error(fewest_error *error, const char *format, ...)
{
    if (!error)
        return false;
    error->cell_count = 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool append_error(fewest_error *error, const char *format, ...)
{
    if (!error)
        return false;
    const size_t length = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + length, sizeof error->message - length, format, arguments);
    va_end(arguments);
    return false;
}

bool prefix_error(fewest_error *error, const char *format, ...)
{
    if (!error)
        return false;
    const fewest_error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return append_error(error, ": %s", cause.message);
}

/* Returns the length of the UTF-8 character at `bytes`, or 0 if there is none. The C library's
 * decoder depends on the locale of the program that links libfewest. */
static size_t decode_utf8(const unsigned char *bytes, size_t available, uint32_t *code_point)
{
    static const uint32_t minimum_by_length[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    *code_point = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    const size_t length = bytes[0] >= 0xf0 ? 4 : 2 + (size_t)(bytes[0] >= 0xe0);
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8 || length > available)
        return 0;
    *code_point &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code_point = *code_point << 6 | (bytes[i] & 0x3f);
    }
    const bool is_surrogate = *code_point >= 0xd800 && *code_point <= 0xdfff;
    return *code_point < minimum_by_length[length] || *code_point > 0x10ffff || is_surrogate
               ? 0
               : length;
}

/* The C1 controls, and the characters that are blank or change the direction of text. */
static bool is_invisible(uint32_t code_point)
{
    static const uint32_t ranges[][2] = {{0x80, 0xa0},     {0xad, 0xad},     {0x61c, 0x61c},
                                         {0x2000, 0x200f}, {0x2028, 0x202f}, {0x205f, 0x206f},
                                         {0xfeff, 0xfeff}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (code_point >= ranges[i][0] && code_point <= ranges[i][1])
            return true;
    return false;
}

const char *quote_word(const char *word, size_t length, char quoted[QUOTE_SIZE])
{
    const unsigned char *bytes = (const unsigned char *)word;
    char *end = stpcpy(quoted, "'");
    size_t offset = 0;
    while (offset < length && offset < QUOTED_BYTES) {
        uint32_t code_point = 0;
        const size_t size = decode_utf8(bytes + offset, length - offset, &code_point);
        if (size == 0 || code_point < ' ' || code_point == 0x7f)
            end += snprintf(end, sizeof "\\xff", "\\x%02x", bytes[offset]);
        else if (is_invisible(code_point))
            end += snprintf(end, sizeof "\\uffff", "\\u%04x", (uint16_t)code_point);
        else
            end = mempcpy(end, bytes + offset, size);
        offset += size ? size : 1;
    }
    stpcpy(end, offset < length ? "...'" : "'");
    return quoted;
}
