/* The files embedded in the program: api/openapi.json and web/. cmake/assets.cmake lists them. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path, *content_type;
    const unsigned char *bytes;
    size_t length;
} asset;

/* Terminated by an entry whose `path` is nullptr. */
extern const asset assets[];
