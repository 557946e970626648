/* A growable string, charged to the engine's memory budget. */
#pragma once

#include "solver/fewest.h"

#include <string.h>

/* `has_failed` stays set after a failed allocation, so a writer checks it once, at the end. */
typedef struct {
    char *bytes;
    size_t length, capacity;
    fewest_engine *engine; /* NULL: the string cannot outgrow its initial storage */
    bool is_allocated, has_failed;
} string_buffer;

/* Returns an empty buffer that uses the caller's `storage`, which may be NULL, while it fits. */
static inline string_buffer make_string_buffer(fewest_engine *engine, char *storage, size_t size)
{
    return (string_buffer){.bytes = storage, .capacity = size, .engine = engine};
}

/* Frees what `buffer` allocated, and leaves it empty and without storage. */
void free_string_buffer(string_buffer *buffer);

/* Reallocates `buffer` for `extra` more bytes and a NUL. Returns false if it cannot. */
bool grow_string_buffer(string_buffer *buffer, size_t extra);

/* Returns where to write up to `extra` bytes, or NULL. The caller then increases `length`. */
static inline char *reserve_bytes(string_buffer *buffer, size_t extra)
{
    return extra < buffer->capacity - buffer->length || grow_string_buffer(buffer, extra)
               ? buffer->bytes + buffer->length
               : nullptr;
}

static inline void append_bytes(string_buffer *buffer, const char *bytes, size_t length)
{
    char *end = reserve_bytes(buffer, length);
    if (end) {
        memcpy(end, bytes, length);
        buffer->length += length;
    }
}

static inline void append_string(string_buffer *buffer, const char *string)
{
    append_bytes(buffer, string, strlen(string));
}

/* Appends `number` in decimal. */
void append_integer(string_buffer *buffer, uint64_t number);

/* Appends what printf would print. */
[[gnu::format(printf, 2, 3)]] void append_format(string_buffer *buffer, const char *format, ...);

/* Appends `string` as a quoted JSON string in valid UTF-8: an invalid byte becomes U+FFFD. */
void append_json_string(string_buffer *buffer, const char *string);

/* Writes a NUL that `length` does not count. Returns the string, or NULL if `has_failed`. */
char *terminate_string(string_buffer *buffer);
