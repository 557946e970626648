/* A* over layouts, in batches, with partial-order reduction, a transposition table and dead-end
 * detection.
 *
 * Among the shortest solutions that play each urgent move at once, the canonical one is the first
 * when they are ordered by the gaps that they fill. No rule prunes a prefix of it, in whatever
 * order layouts are expanded, and the search ends only when no open layout can lead to a solution
 * as short as the best so far. So the order of expansion affects only the speed, and the result is
 * the canonical solution. Seeds depend on that: the order of gaps and the definition of an urgent
 * move must not change. */
#include "solver/puzzles/fixed_suit/search.h"
#include "solver/puzzles/fixed_suit/bucket_queue.h"
#include "solver/puzzles/fixed_suit/successors.h"
#include "solver/puzzles/fixed_suit/transposition_table.h"

#include <string.h>

enum { QUEUE_BLOCK, NODE_BLOCK, TABLE_BLOCK, RELAXATION_BLOCK };

/* Testing a chunk for dead ends costs the same however full it is. */
constexpr size_t MIN_TESTED_COUNT = 48;

/* In a shorter queue the cost lies in the number of chunks, which breadth-first order minimizes. */
constexpr size_t MIN_ORDERED_LENGTH = 32;

/* Weighted A* at this weight finds some solution of a full deal in under half the states. */
constexpr int GREEDY_WEIGHT = 2;

typedef struct {
    packed_problem problem;
    search_context *search;
    int max_steps;   /* the caller's, or the length of the best solution so far */
    bool has_cutoff; /* a layout was pruned by max_steps */
    uint32_t goal;   /* the node of the best solution so far, or 0 */
    bucket_queue queue;
    size_t queue_length;
    int priority; /* of the current bucket */
    scratch_block *nodes;
    uint32_t node_count;      /* one for each layout that has left the queue */
    uint32_t expanded_count;  /* of those, the ones whose children are all in the queue */
    size_t first_tested_node; /* dead ends are not searched for before this one */
    transposition_table table;
} astar_state;

/* A chunk that is being expanded. Its nodes start at expanded_count. */
typedef struct {
    layout_chunk chunk;
    cell_set pending_gaps[CHUNK_CAPACITY]; /* those that each layout's children have yet to fill */
    table_slot *slots[CHUNK_CAPACITY];
    /* A FIFO of the indices of layouts with pending gaps. Each returns to it after each child. */
    uint32_t work_list[(SUIT_COUNT * CHUNK_CAPACITY) + 1];
    size_t work_start, work_end;
} parent_batch;

static void record_goal(astar_state *state, uint32_t node)
{
    const search_node *nodes = state->nodes->memory;
    if (state->goal ? is_better_path(nodes, node, state->goal)
                    : nodes[node].estimate <= state->max_steps) {
        state->goal = node;
        state->max_steps = nodes[node].estimate;
    }
}

/* Gives each of the batch's `layouts` a node, its pending gaps and a slot. */
ALWAYS_INLINE void prepare_parents(astar_state *state, void *layouts, parent_batch *restrict batch,
                                   int stride)
{
    search_node *nodes = (search_node *)state->nodes->memory + state->expanded_count;
    table_slot *slots = state->table.block->memory;
    const int index_bits = state->table.index_bits;
    const card_set aces = state->problem.aces;
    const card_set cards = state->problem.cards;
    const size_t count = batch->chunk.count;
    for (size_t i = 0; i < count; i++) {
        const packed_layout *layout = get_packed_layout(layouts, i, stride);
        nodes[i] = layout->node;
        batch->pending_gaps[i] = select_gaps(layout, aces);
        batch->slots[i] = slots + get_slot_index(layout, index_bits, stride);
        if (stride == WIDE_STRIDE)
            __builtin_prefetch(batch->slots[i]);
        if (__builtin_expect(layout->status[HOME_CARDS] == cards, 0))
            record_goal(state, state->expanded_count + (uint32_t)i);
    }
}

/* Branch and bound: an estimate never exceeds the length of a solution through its layout. */
ALWAYS_INLINE void prune_by_step_limit(astar_state *state, parent_batch *restrict batch)
{
    const size_t count = batch->chunk.count;
    const int max_steps = state->max_steps;
    if (max_steps == FEWEST_NO_LIMIT)
        return;
    const search_node *nodes = (search_node *)state->nodes->memory + state->expanded_count;
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t is_kept = nodes[i].estimate <= max_steps;
        batch->pending_gaps[i] &= -is_kept;
        kept_count += is_kept;
    }
    state->has_cutoff |= kept_count < count;
}

/* Lists the `layouts` that have pending gaps and are no duplicates. A branch would be
 * unpredictable, so here and in push_children each index is written, and then kept or overwritten.
 */
ALWAYS_INLINE void list_parents(astar_state *state, void *layouts, parent_batch *restrict batch,
                                int stride)
{
    const size_t count = batch->chunk.count;
    const int base_estimate = state->table.base_estimate;
    const bool resolves_ties = state->table.slot_nodes;
    size_t end = 0;
    size_t tie_count = 0;
    for (size_t i = 0; i < count; i++) {
        const path_comparison path =
            record_layout(batch->slots[i], get_packed_layout(layouts, i, stride), base_estimate);
        size_t is_duplicate = path.is_longer;
        if (__builtin_expect(resolves_ties, 0))
            is_duplicate |= resolve_tie(&state->table, batch->slots[i], path.is_tie,
                                        state->nodes->memory, state->expanded_count + (uint32_t)i);
        tie_count += path.is_tie;
        batch->work_list[end] = (uint32_t)i;
        end += ~is_duplicate & (size_t)(batch->pending_gaps[i] != 0);
    }
    state->table.tie_count += tie_count;
    batch->work_start = 0;
    batch->work_end = end;
}

/* Takes from the work list until it is empty or a chunk is full. A child joins the current bucket
 * if its estimate is at most `threshold`, which is 0 for "never". Its estimate is predicted from
 * the parent's and from whether the card goes home, so that its address is known early. */
ALWAYS_INLINE void push_children(astar_state *state, parent_batch *restrict batch, size_t threshold,
                                 int stride)
{
    bucket_queue *queue = &state->queue;
    char *base = resolve_offset(queue, 0);
    void *parents = base + batch->chunk.offset;
    char *current = base + queue->current.next_layout;
    char *next = base + queue->next.next_layout;
    const char *const current_end = threshold ? base + queue->current.end : nullptr;
    const char *const next_end = base + queue->next.end;
    const uint32_t first_node = state->expanded_count;
    const uint32_t *work = batch->work_list + batch->work_start;
    uint32_t *work_end = batch->work_list + batch->work_end;
    for (; work < work_end && current != current_end && next != next_end; work++) {
        const uint32_t index = *work_end = *work;
        const cell_set gaps = batch->pending_gaps[index];
        const size_t gap = (size_t)__builtin_ctzll(gaps);
        batch->pending_gaps[index] = gaps & (gaps - 1);
        work_end += batch->pending_gaps[index] != 0;

        packed_layout *parent = get_packed_layout(parents, index, stride);
        const size_t goes_home = parent->status[HOME_CARDS] >> (gap - 1) & 1;
        const size_t current_growth =
            get_layout_size(stride) & -(size_t)(parent->node.estimate < threshold + goes_home);
        void *child = current_growth ? current : next;
        current += current_growth;
        next += get_layout_size(stride) - current_growth;
        fill_gap(&state->problem, parent, first_node + index, gap, child, stride);
        parent->awake_gaps ^= gaps & -gaps; /* the move sleeps in the later children */
    }
    queue->current.next_layout = (size_t)(current - base);
    queue->next.next_layout = (size_t)(next - base);
    batch->work_start = (size_t)(work - batch->work_list);
    batch->work_end = (size_t)(work_end - batch->work_list);
}

static bool reserve_nodes(astar_state *state)
{
    if (state->node_count > UINT32_MAX - CHUNK_CAPACITY)
        return stop_search(state->search, FEWEST_MEMORY);
    return reserve_scratch(state->search, state->nodes,
                           (state->node_count + CHUNK_CAPACITY) * sizeof(search_node));
}

/* Expands the first chunk of the current bucket. Returns false if the search is stopped. */
ALWAYS_INLINE bool expand_chunk(astar_state *state, int stride)
{
    search_context *search = state->search;
    bucket_queue *queue = &state->queue;
    if (!reserve_nodes(state) ||
        !resize_table(search, &state->table, state->queue_length, state->node_count))
        return false;
    parent_batch batch;
    batch.chunk = pop_chunk(queue);
    state->node_count += (uint32_t)batch.chunk.count;
    void *layouts = resolve_offset(queue, batch.chunk.offset);
    prepare_parents(state, layouts, &batch, stride);
    prune_by_step_limit(state, &batch);
    list_parents(state, layouts, &batch, stride);
    if (batch.work_end >= MIN_TESTED_COUNT && state->node_count > state->first_tested_node &&
        !prune_dead_ends(search, &search->solver->scratch[RELAXATION_BLOCK], &state->problem,
                         layouts, batch.work_list, &batch.work_end))
        return false;

    const size_t threshold = state->queue_length < MIN_ORDERED_LENGTH ? 0 : (size_t)state->priority;
    while (batch.work_start < batch.work_end) {
        if ((threshold && !reserve_layout(search, queue, &queue->current)) ||
            !reserve_layout(search, queue, &queue->next))
            return false;
        push_children(state, &batch, threshold, stride);
    }
    free_chunk(queue, batch.chunk);
    state->queue_length += batch.work_end - batch.chunk.count;
    state->expanded_count = state->node_count;
    search->solver->states += batch.work_end;
    return true;
}

ALWAYS_INLINE void expand_all(astar_state *state, int stride)
{
    search_context *search = state->search;
    for (; state->queue_length > 0; state->priority++) {
        advance_bucket(&state->queue);
        /* A dead end that is missed in one bucket has descendants that are caught in the next. So
         * every other bucket goes untested, unless it grows to twice its length. */
        state->first_tested_node =
            state->node_count + (state->priority % 2 ? 2 * state->queue_length : 0);
        while (state->queue.current.first_chunk && state->queue_length > 0)
            if (!count_states(search, 0) || !expand_chunk(state, stride) ||
                (state->goal && state->problem.heuristic_weight > 1))
                return;
    }
}

/* Runs until the queue is empty, the search is stopped or weighted A* has a solution. The stride is
 * a constant in each inlined copy of the code above. */
MULTIVERSIONED static void run_astar(astar_state *state)
{
    bucket_queue *queue = &state->queue;
    if (!reserve_layout(state->search, queue, &queue->next))
        return;
    memcpy(resolve_offset(queue, queue->next.next_layout), &state->problem.initial,
           queue->layout_size);
    queue->next.next_layout += queue->layout_size;
    state->queue_length = 1;
    if (state->problem.stride == NARROW_STRIDE)
        expand_all(state, NARROW_STRIDE);
    else
        expand_all(state, WIDE_STRIDE);
}

/* For a stopped search: the canonical solution passes through a layout that is not yet expanded,
 * or is the best so far, or is longer than max_steps. */
static int find_lower_bound(astar_state *state)
{
    if (state->node_count == 0)
        return state->problem.initial.node.estimate;
    int bound = drain_queue(&state->queue);
    const search_node *nodes = state->nodes->memory;
    for (uint32_t node = state->expanded_count; node < state->node_count; node++)
        if (nodes[node].estimate < bound)
            bound = nodes[node].estimate;
    if (bound <= state->max_steps)
        return bound;
    return state->goal ? state->max_steps : state->max_steps + 1;
}

static fewest_outcome make_outcome(astar_state *state)
{
    if (state->search->stop_reason)
        return make_undecided_outcome(state->search, find_lower_bound(state));
    if (state->goal)
        return make_solved_outcome(state->max_steps);
    return state->has_cutoff ? make_undecided_outcome(state->search, state->max_steps + 1)
                             : make_unsolvable_outcome();
}

/* The problem is already packed. It is large, so the struct is not assigned as a whole. */
static void initialize_state(astar_state *state, search_context *search, int max_steps)
{
    scratch_block *blocks = search->solver->scratch;
    state->search = search;
    state->max_steps = max_steps;
    state->has_cutoff = false;
    state->goal = state->node_count = state->expanded_count = 0;
    state->queue = (bucket_queue){&blocks[QUEUE_BLOCK], get_layout_size(state->problem.stride)};
    state->priority = state->problem.initial.node.estimate;
    state->nodes = &blocks[NODE_BLOCK];
    /* A weighted estimate can fall below the root's. */
    const int base_estimate = state->priority / (state->problem.heuristic_weight > 1 ? 2 : 1);
    state->table = (transposition_table){&blocks[TABLE_BLOCK], base_estimate};
}

/* `excluded` may be nullptr. It starts in the sleep set, as it begins no shortest solution. */
static fewest_outcome find_solution(search_context *search, const fewest_board *layout,
                                    const fewest_move *excluded, int max_steps, fewest_move *moves)
{
    astar_state state;
    packed_problem *problem = &state.problem;
    pack_problem(layout, 1, problem);
    if (excluded)
        problem->initial.awake_gaps ^=
            make_bit((excluded->to.row * problem->stride) + excluded->to.column);
    const int lower_bound = problem->initial.node.estimate;
    if (lower_bound > max_steps || (lower_bound > 0 && search->stop_reason))
        return make_undecided_outcome(search, lower_bound);
    if (lower_bound == 0)
        return make_solved_outcome(0);

    initialize_state(&state, search, max_steps);
    run_astar(&state);
    const fewest_outcome outcome = make_outcome(&state);
    if (outcome.status == FEWEST_SOLVED && moves)
        trace_solution(state.nodes->memory, state.goal, layout, problem->stride, moves);
    release_scratch_memory(search);
    return outcome;
}

fewest_outcome search_fixed_suit(search_context *search, const fewest_board *layout, int max_steps,
                                 fewest_move *moves)
{
    return find_solution(search, layout, nullptr, max_steps, moves);
}

fewest_outcome search_alternatives(search_context *search, const fewest_board *layout,
                                   fewest_move excluded, int max_steps, fewest_move *moves)
{
    return find_solution(search, layout, &excluded, max_steps, moves);
}

fewest_outcome search_any_solution(search_context *search, const fewest_board *layout,
                                   fewest_move *moves)
{
    astar_state state;
    pack_problem(layout, GREEDY_WEIGHT, &state.problem);
    if (state.problem.initial.node.estimate == 0)
        return make_solved_outcome(0);
    initialize_state(&state, search, FEWEST_NO_LIMIT);
    run_astar(&state);
    fewest_outcome outcome =
        search->stop_reason ? make_undecided_outcome(search, 0) : make_unsolvable_outcome();
    if (state.goal) {
        outcome = (fewest_outcome){.status = FEWEST_SOLVABLE, .steps = state.max_steps};
        if (moves)
            trace_solution(state.nodes->memory, state.goal, layout, state.problem.stride, moves);
    }
    release_scratch_memory(search);
    return outcome;
}
