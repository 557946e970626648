/* A growable string, charged to the engine's memory budget. */
#include "api/string_buffer.h"
#include "api/utf8.h"

#include <stdarg.h>
#include <stdio.h>

void free_string_buffer(string_buffer *buffer)
{
    if (buffer->is_allocated)
        fewest_free(buffer->engine, buffer->bytes, buffer->capacity);
    *buffer = make_string_buffer(buffer->engine, nullptr, 0);
}

bool grow_string_buffer(string_buffer *buffer, size_t extra)
{
    size_t capacity = buffer->length + extra + 1;
    if (capacity < (2 * buffer->capacity) + 256)
        capacity = (2 * buffer->capacity) + 256;
    char *bytes =
        buffer->engine && !buffer->has_failed ? fewest_alloc(buffer->engine, capacity) : nullptr;
    if (!bytes) {
        buffer->has_failed = true;
        return false;
    }
    const string_buffer grown = {bytes, buffer->length, capacity, buffer->engine,
                                 .is_allocated = true};
    if (buffer->length > 0)
        memcpy(bytes, buffer->bytes, buffer->length);
    free_string_buffer(buffer);
    *buffer = grown;
    return true;
}

void append_integer(string_buffer *buffer, uint64_t number)
{
    size_t digit_count = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        digit_count++;
    char *end = reserve_bytes(buffer, digit_count);
    if (!end)
        return;
    buffer->length += digit_count;
    for (; digit_count > 0; number /= 10)
        end[--digit_count] = (char)('0' + (number % 10));
}

void append_format(string_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(nullptr, 0, format, arguments);
    va_end(arguments);
    char *end = reserve_bytes(buffer, length);
    if (!end)
        return;
    va_start(arguments, format);
    buffer->length += (size_t)vsnprintf(end, length + 1, format, arguments);
    va_end(arguments);
}

void append_json_string(string_buffer *buffer, const char *string)
{
    append_string(buffer, "\"");
    while (*string) {
        const unsigned char byte = (unsigned char)*string;
        const size_t length = get_utf8_length(string);
        if (length == 0)
            append_string(buffer, "\uFFFD");
        else if (byte == '"' || byte == '\\')
            append_bytes(buffer, (char[]){'\\', *string}, 2);
        else if (byte < ' ' || byte == 0x7f)
            append_format(buffer, "\\u%04x", byte);
        else
            append_bytes(buffer, string, length);
        string += length > 0 ? length : 1;
    }
    append_string(buffer, "\"");
}

char *terminate_string(string_buffer *buffer)
{
    char *end = reserve_bytes(buffer, 0);
    if (buffer->has_failed)
        return nullptr;
    *end = '\0';
    return buffer->bytes;
}
