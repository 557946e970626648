/* Storing the steps of a layered search, with mark-and-compact garbage collection. */
#include "solver/puzzles/free_suit/trail.h"

constexpr size_t MIN_COMPACTED_SIZE = 1 << 20;
constexpr size_t STEPS_PER_POLL = 1 << 14;
constexpr trail_step UNUSED_STEP = UINT32_MAX;

static trail_step *get_layer(const search_trail *trail, int depth)
{
    return (trail_step *)trail->steps->memory + trail->layer_starts[depth];
}

static size_t get_layer_size(const search_trail *trail, int depth)
{
    return trail->layer_starts[depth + 1] - trail->layer_starts[depth];
}

trail_step *reserve_trail_layer(search_context *search, search_trail *trail, size_t count)
{
    const size_t size = (trail->layer_starts[trail->depth + 1] + count) * sizeof(trail_step);
    if (count >= MAX_LAYER_SIZE)
        stop_search(search, FEWEST_MEMORY);
    else if (reserve_scratch(search, trail->steps, size))
        return get_layer(trail, trail->depth + 1);
    return nullptr;
}

/* Marks the steps of layer `depth` that have no child, and renumbers the children's parents as
 * they will be without those. */
static bool mark_unused_steps(search_context *search, search_trail *trail, int depth,
                              scratch_block *block)
{
    const size_t parent_count = get_layer_size(trail, depth);
    if (!reserve_zeroed_scratch(search, block, parent_count * sizeof(bool)))
        return false;
    bool *has_child = block->memory;
    trail_step *children = get_layer(trail, depth + 1);
    size_t used_count = 0;
    /* Children are in the order of their parents. */
    for (size_t i = 0; i < get_layer_size(trail, depth + 1); i++) {
        if (i % STEPS_PER_POLL == 0 && !poll_budget(search))
            return false;
        if (children[i] == UNUSED_STEP)
            continue;
        used_count += !has_child[children[i] >> MOVE_BITS];
        has_child[children[i] >> MOVE_BITS] = true;
        children[i] = make_trail_step(used_count - 1, (int)(children[i] % (1 << MOVE_BITS)));
    }
    trail_step *parents = get_layer(trail, depth);
    for (size_t i = 0; i < parent_count; i++)
        parents[i] = has_child[i] ? parents[i] : UNUSED_STEP;
    return true;
}

static bool compact_trail(search_context *search, search_trail *trail, scratch_block *block)
{
    for (int depth = trail->depth - 1; depth >= 1; depth--)
        if (!mark_unused_steps(search, trail, depth, block))
            return false;
    trail_step *steps = trail->steps->memory;
    size_t kept_count = 0;
    size_t index = 0;
    for (int depth = 1; depth <= trail->depth && poll_budget(search); depth++) {
        for (; index < trail->layer_starts[depth + 1]; index++) {
            steps[kept_count] = steps[index];
            kept_count += steps[index] != UNUSED_STEP;
        }
        trail->layer_starts[depth + 1] = kept_count;
    }
    trail->compacted_size = kept_count;
    return !search->stop_reason;
}

bool finish_trail_layer(search_context *search, search_trail *trail, size_t count,
                        scratch_block *marks)
{
    trail->depth++;
    const size_t size = trail->layer_starts[trail->depth] + count;
    trail->layer_starts[trail->depth + 1] = size;
    return size < MIN_COMPACTED_SIZE || size < 2 * trail->compacted_size ||
           compact_trail(search, trail, marks);
}

void trace_line(const search_trail *trail, trail_step step, move_line *line)
{
    line->length = trail->depth + 1;
    for (int depth = trail->depth; depth >= 0; depth--) {
        line->moves[depth] = step % (1 << MOVE_BITS);
        if (depth > 0)
            step = get_layer(trail, depth)[step >> MOVE_BITS];
    }
}
