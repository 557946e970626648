/* The open list: a bucket queue of layouts with two priorities. Each bucket is a list of chunks in
 * one scratch block.
 *
 * A chunk that has been expanded is the next to be filled, so memory follows the length of the
 * queue, and children are written to memory that is still in the cache. */
#pragma once

#include "solver/puzzles/fixed_suit/relaxed_reachability.h"

/* About LANE_COUNT of a full chunk's layouts have a move and are no duplicates. */
constexpr size_t CHUNK_CAPACITY = LANE_COUNT + (LANE_COUNT / 8);

/* Chunks and layouts are addressed by their offset in the block, which moves when it grows. A
 * chunk's offset is that of its first layout, and is never 0. */
typedef struct {
    size_t first_chunk, last_chunk; /* 0 if the bucket has no chunk */
    size_t next_layout, end;        /* the unused part of last_chunk; all other chunks are full */
} bucket;

/* Starts as all zero but for `block` and `layout_size`. */
typedef struct {
    scratch_block *block;
    size_t layout_size;
    size_t used_size;
    size_t free_chunk; /* the head of the free list, or 0 */
    bucket current, next;
} bucket_queue;

typedef struct {
    size_t offset, count;
} layout_chunk;

static inline void *resolve_offset(const bucket_queue *queue, size_t offset)
{
    return (char *)queue->block->memory + offset;
}

/* The slow path of reserve_layout. */
[[nodiscard]] bool extend_bucket(search_context *search, bucket_queue *queue, bucket *target);

/* Makes room at target->next_layout, or else stops the search and returns false. */
[[nodiscard]] static inline bool reserve_layout(search_context *search, bucket_queue *queue,
                                                bucket *target)
{
    return target->next_layout < target->end || extend_bucket(search, queue, target);
}

/* Unlinks and returns the first chunk of the current bucket, which has one. It may be empty. */
layout_chunk pop_chunk(bucket_queue *queue);

/* Makes a chunk from pop_chunk available for reuse. */
void free_chunk(bucket_queue *queue, layout_chunk chunk);

/* Makes the next bucket the current one, which has no chunk. */
static inline void advance_bucket(bucket_queue *queue)
{
    queue->current = queue->next;
    queue->next = (bucket){};
}

/* Empties `queue`, and returns the least estimate of its layouts, or INT_MAX if there were none. */
int drain_queue(bucket_queue *queue);
