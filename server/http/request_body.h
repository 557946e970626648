/* A request's body, in memory that is charged as the bytes arrive and not as the head promises. */
#pragma once

#include "server/heap.h"

/* It must not be moved, since `bytes` may point into it. */
typedef struct {
    char *bytes; /* has a NUL at `length` */
    size_t length, capacity;
    char storage[512];
} request_body;

void initialize_body(request_body *body);

/* Appends `length` `bytes`. The whole body is at most `limit` bytes. Returns false, with `body`
 * unchanged, if memory is short. */
[[nodiscard]] bool append_to_body(request_body *body, heap_account *heap, const char *bytes,
                                  size_t length, size_t limit);

/* Frees the memory of `body`, and leaves it empty. */
void clear_body(request_body *body, heap_account *heap);
