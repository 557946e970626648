/* A request's body. */
#include "server/http/request_body.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

void initialize_body(request_body *body)
{
    body->bytes = body->storage;
    body->bytes[0] = '\0';
    body->length = 0;
    body->capacity = sizeof body->storage;
}

static size_t get_allocated_size(const request_body *body)
{
    return body->bytes == body->storage ? 0 : body->capacity;
}

/* A large block is remapped rather than copied, so only the growth has to be charged. */
static bool grow_body(request_body *body, heap_account *heap, size_t capacity)
{
    const size_t old_size = get_allocated_size(body);
    const size_t growth = capacity - old_size;
    if (!add_input_size(heap->scheduler, growth))
        return false;
    if (charge_heap(heap, growth)) {
        char *bytes = realloc(old_size ? body->bytes : nullptr, capacity);
        if (bytes) {
            body->bytes = old_size ? bytes : memcpy(bytes, body->storage, body->length);
            body->capacity = capacity;
            return true;
        }
        discharge_heap(heap, growth);
    }
    subtract_input_size(heap->scheduler, growth);
    return false;
}

bool append_to_body(request_body *body, heap_account *heap, const char *bytes, size_t length,
                    size_t limit)
{
    const size_t new_length = body->length + length;
    assert(new_length <= limit);
    if (new_length >= body->capacity && !grow_body(body, heap, MIN(2 * new_length, limit + 1)))
        return false;
    memcpy(body->bytes + body->length, bytes, length);
    body->bytes[body->length = new_length] = '\0';
    return true;
}

void clear_body(request_body *body, heap_account *heap)
{
    const size_t size = get_allocated_size(body);
    if (size > 0) {
        free(body->bytes);
        subtract_input_size(heap->scheduler, size);
        discharge_heap(heap, size);
    }
    initialize_body(body);
}
