/* The parent and the move of every position that a layered search has kept. */
#pragma once

#include "solver/core/search_context.h"

/* Longer lines could not be returned with their swaps, and no known board comes near. */
constexpr int MAX_DEPTH = 400;

constexpr int MOVE_BITS = 6;
constexpr size_t MAX_LAYER_SIZE = 1 << (32 - MOVE_BITS);

/* The parent's index in its layer, above the move. */
typedef uint32_t trail_step;

typedef struct {
    scratch_block *steps;
    int depth;                          /* of the last finished layer; layer 0 has no steps */
    size_t layer_starts[MAX_DEPTH + 2]; /* by depth */
    size_t compacted_size;
} search_trail;

/* Moves as position.h numbers them. */
typedef struct {
    int length;
    uint8_t moves[MAX_DEPTH + 1];
} move_line;

static inline trail_step make_trail_step(size_t parent, int move)
{
    return (trail_step)(parent << MOVE_BITS) | (trail_step)move;
}

/* Returns room for `count` steps of the next layer, with those already written, or nullptr after
 * stopping the search. */
trail_step *reserve_trail_layer(search_context *search, search_trail *trail, size_t count);

/* Ends the next layer at `count` steps, and from time to time drops the steps that lead to none of
 * them. `marks` is working memory. Returns false after stopping the search. */
bool finish_trail_layer(search_context *search, search_trail *trail, size_t count,
                        scratch_block *marks);

/* Writes the line that ends with `step`, a step of the next layer. */
void trace_line(const search_trail *trail, trail_step step, move_line *line);
