/* What the fuzz targets share. */
#pragma once

#include "api/utf8.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Unlike assert, it also holds with NDEBUG. */
#define REQUIRE(condition)                                                                         \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), abort()))

/* The copy has exactly one more byte, a NUL, so that the sanitizer sees any read past it. */
static inline char *copy_bytes(const void *bytes, size_t length)
{
    char *copy = calloc(length + 1, 1);
    REQUIRE(copy);
    return memcpy(copy, bytes, length);
}

static inline bool is_printable_utf8(const char *text, size_t length)
{
    for (const char *end = text + length; text < end; text += get_utf8_length(text))
        if (get_utf8_length(text) == 0 || (unsigned char)*text < ' ')
            return false;
    return true;
}
