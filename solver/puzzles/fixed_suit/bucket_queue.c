/* Allocating, linking and freeing the chunks of a bucket queue. */
#include "solver/puzzles/fixed_suit/bucket_queue.h"

#include <limits.h>

/* Precedes each chunk. Its size keeps the layouts aligned with cache lines. */
constexpr size_t HEADER_SIZE = 64;

/* The header holds the offset of the next chunk in the bucket or the free list. */
static size_t *get_link(const bucket_queue *queue, size_t chunk)
{
    return resolve_offset(queue, chunk - HEADER_SIZE);
}

bool extend_bucket(search_context *search, bucket_queue *queue, bucket *target)
{
    const size_t size = CHUNK_CAPACITY * queue->layout_size;
    size_t chunk = queue->free_chunk;
    if (chunk) {
        queue->free_chunk = *get_link(queue, chunk);
    } else {
        chunk = queue->used_size + HEADER_SIZE;
        if (!reserve_scratch(search, queue->block, chunk + size))
            return false;
        queue->used_size = chunk + size;
    }
    if (target->first_chunk)
        *get_link(queue, target->last_chunk) = chunk;
    else
        target->first_chunk = chunk;
    target->last_chunk = target->next_layout = chunk;
    target->end = chunk + size;
    return true;
}

layout_chunk pop_chunk(bucket_queue *queue)
{
    bucket *source = &queue->current;
    layout_chunk chunk = {source->first_chunk, CHUNK_CAPACITY};
    if (chunk.offset == source->last_chunk) {
        chunk.count = (uint32_t)(source->next_layout - chunk.offset) / (uint32_t)queue->layout_size;
        *source = (bucket){};
    } else {
        source->first_chunk = *get_link(queue, chunk.offset);
    }
    return chunk;
}

void free_chunk(bucket_queue *queue, layout_chunk chunk)
{
    *get_link(queue, chunk.offset) = queue->free_chunk;
    queue->free_chunk = chunk.offset;
}

int drain_queue(bucket_queue *queue)
{
    int minimum = INT_MAX;
    while (queue->current.first_chunk || queue->next.first_chunk) {
        if (!queue->current.first_chunk)
            advance_bucket(queue);
        const layout_chunk chunk = pop_chunk(queue);
        for (size_t i = 0; i < chunk.count; i++) {
            const packed_layout *layout =
                resolve_offset(queue, chunk.offset + (i * queue->layout_size));
            if (layout->node.estimate < minimum)
                minimum = layout->node.estimate;
        }
    }
    return minimum;
}
