/* Breadth-first search, one layer of positions at a time.
 *
 * Children are generated in a fixed order, which orders all lines of one length. Among the lines
 * that meet the query, call the one with the fewest moves, then the fewest besides swaps, then the
 * earliest in that order, the canonical line. Sleep sets and the transposition table drop a line
 * only if a better one in that sense exists, and the bounds only if it cannot meet the query. So
 * unless a beam drops it, the canonical line is found, cycles or not. */
#include "solver/puzzles/free_suit/layered_search.h"
#include "solver/puzzles/free_suit/beam.h"
#include "solver/puzzles/free_suit/line.h"
#include "solver/puzzles/free_suit/relaxation.h"
#include "solver/puzzles/free_suit/transposition_table.h"

constexpr size_t ENTRIES_PER_POSITION = 4;
constexpr size_t MAX_HISTORY_ENTRIES = 1 << 16;

enum { STATE_BLOCK, PARENT_BLOCK, CHILD_BLOCK, TRAIL_BLOCK, TABLE_BLOCK, WORK_BLOCK };

typedef struct {
    search_context *search;
    scratch_block *blocks;
    layered_query query;
    layered_result result;
    int min_placed;      /* of a line worth recording */
    bool is_step_pruned; /* max_steps has dropped a position */
    bool is_finished;
    transposition_table table;
    size_t parent_count, child_count, kept_count;
    int child_bound; /* the least lower bound among the children */

    size_t batch_size;
    position batch[LANE_COUNT];
    trail_step batch_steps[LANE_COUNT];

    search_trail trail;
    move_line best_line;
    relaxation relaxed;
    game_tables game;
} layered_search;

static bool counts_steps(const layered_search *state)
{
    return state->query.rule != SWAPS_FREE && !state->query.min_placed;
}

/* Sleep sets. A move that was tried before the one that leads to a child is asleep there, and
 * stays so until a move that it does not commute with. A line that plays it while asleep can play
 * it at that ancestor instead, at no higher cost, and so is not canonical.
 *
 * A card's move does not commute with those of its neighbours in the suit, and a row start competes
 * with the others of its row or three. If swaps count, a row start's cost also depends on every
 * move that involves column 0. An entry may fill that column's last gap and so fix the order; it
 * commutes with so little that it never sleeps, and is tried last. */
ALWAYS_INLINE uint64_t get_woken_moves(swap_rule rule, int move, bool involves_column)
{
    const int card = get_moved_card(move);
    uint64_t woken = LANE_STARTS | get_bit(card) << 1 | get_bit(card) | get_bit(card) >> 1;
    if (card % LANE_WIDTH <= 2)
        woken |= ROW_START_MOVES & (uint64_t)UINT16_MAX << (card & -LANE_WIDTH);
    if (move != card)
        woken |= LANE_STARTS << move % LANE_WIDTH;
    if (involves_column && rule == SWAPS_COUNTED)
        woken |= ROW_START_MOVES;
    return woken;
}

/* Every card that is not aligned must move. */
ALWAYS_INLINE int get_step_bound(const layered_search *state, const position *child, int depth)
{
    const uint64_t unaligned = state->game.cards & ~get_aligned_cards(&state->game, child);
    return depth + get_minimum_cost(&child->swaps) + __builtin_popcountll(unaligned);
}

/* Records the line that ends with `step` if it is the best so far, and tightens the query. */
static void record_line(layered_search *state, const position *child, trail_step step, int depth)
{
    const placement end = find_best_placement(&state->game, child);
    if (end.placed < state->min_placed)
        return;
    if (counts_steps(state) && depth + end.swap_count > state->query.max_steps) {
        state->is_step_pruned = true;
        return;
    }
    state->result.placed = end.placed;
    state->result.move_count = depth + end.swap_count;
    state->best_line.length = 0;
    if (depth > 0)
        trace_line(&state->trail, step, &state->best_line);
    if (counts_steps(state))
        state->query.max_steps = state->result.move_count - 1;
    else if (end.placed == state->game.card_count)
        state->is_finished = true;
    else
        state->min_placed = end.placed + 1;
}

/* Returns the number of lanes that the relaxation does not rule out, and lists them. */
ALWAYS_INLINE size_t list_live_lanes(layered_search *state, uint8_t lanes[LANE_COUNT + 1])
{
    /* A beam gains more from twice the width than from testing every layer. */
    if (state->query.beam_width && state->trail.depth % 2) {
        for (size_t lane = 0; lane < state->batch_size; lane++)
            lanes[lane] = (uint8_t)lane;
        return state->batch_size;
    }
    const bool must_win = state->min_placed == state->game.card_count;
    relax_positions(&state->game, state->batch, state->batch_size, !must_win, &state->relaxed);
    size_t count = 0;
    for (size_t lane = 0; lane < state->batch_size; lane++) {
        lanes[count] = (uint8_t)lane;
        count += must_win ? has_lane(&state->relaxed.may_win, lane)
                          : __builtin_popcountll(state->relaxed.placeable.words[lane] &
                                                 state->game.cards) >= state->min_placed;
    }
    return count;
}

/* Moves the positions of the batch that no rule drops to the next layer. */
MULTIVERSIONED static bool flush_batch(layered_search *state)
{
    uint8_t lanes[LANE_COUNT + 1];
    table_bucket *buckets[LANE_COUNT];
    const size_t live_count = state->batch_size ? list_live_lanes(state, lanes) : 0;
    state->batch_size = 0;
    for (size_t i = 0; i < live_count; i++)
        buckets[i] = prefetch_bucket(&state->table, &state->batch[lanes[i]]);

    scratch_block *blocks = state->blocks;
    const size_t capacity = state->child_count + live_count + 1;
    trail_step *steps = reserve_trail_layer(state->search, &state->trail, capacity);
    if (!steps ||
        !reserve_scratch(state->search, &blocks[CHILD_BLOCK], capacity * sizeof(position)))
        return false;

    position *children = blocks[CHILD_BLOCK].memory;
    const uint8_t depth_cost = counts_steps(state) ? (uint8_t)(state->trail.depth + 1) : 0;
    size_t count = state->child_count;
    for (size_t i = 0; i < live_count; i++) {
        const position *child = &state->batch[lanes[i]];
        children[count] = *child;
        steps[count] = state->batch_steps[lanes[i]];
        count += record_position(buckets[i], child, state->trail.depth + 1, depth_cost);
    }
    state->child_count = count;
    return true;
}

/* Adds the child for `move` to the batch, unless it has no move to try or exceeds max_steps. */
ALWAYS_INLINE void generate_child(layered_search *state, const position *parent,
                                  size_t parent_index, int move, uint64_t tried)
{
    game_tables *game = &state->game;
    position *child = &state->batch[state->batch_size];
    const int depth = state->trail.depth + 1;
    const trail_step step = state->batch_steps[state->batch_size] =
        make_trail_step(parent_index, move);
    const bool involves_column = play_move(game, parent, move, child);
    child->asleep =
        (parent->asleep | tried) & ~get_woken_moves(game->orders.rule, move, involves_column);
    child->awake = list_legal_moves(game, child) & ~child->asleep;

    if (__builtin_popcountll(get_sequence_cards(game, child)) >= state->min_placed &&
        !state->is_finished)
        record_line(state, child, step, depth);
    bool is_kept = child->awake != 0;
    if (counts_steps(state)) {
        const int bound = get_step_bound(state, child, depth);
        state->is_step_pruned |= bound > state->query.max_steps;
        is_kept &= bound <= state->query.max_steps;
        state->child_bound = bound < state->child_bound ? bound : state->child_bound;
    }
    state->batch_size += is_kept;
}

ALWAYS_INLINE int choose_next_move(uint64_t untried, bool is_reversed)
{
    const uint64_t moves = untried & ~LANE_STARTS ? untried & ~LANE_STARTS : untried;
    return is_reversed ? 63 - __builtin_clzll(moves) : __builtin_ctzll(moves);
}

MULTIVERSIONED static bool expand_layer(layered_search *state)
{
    const bool is_greedy =
        !state->result.is_complete && state->query.beam_width <= MAX_GREEDY_WIDTH;
    for (size_t index = 0; index < state->parent_count && !state->is_finished; index++) {
        const position *parent = (const position *)state->blocks[PARENT_BLOCK].memory + index;
        const uint64_t greedy = is_greedy ? get_greedy_moves(&state->game, parent) : 0;
        uint64_t tried = 0;
        for (uint64_t untried = greedy ? greedy & -greedy : parent->awake; untried;
             untried &= ~tried) {
            const int move = choose_next_move(untried, state->query.is_reversed);
            generate_child(state, parent, index, move, tried);
            tried |= get_bit(move);
            if (state->batch_size == LANE_COUNT && !flush_batch(state))
                return false;
        }
        if (!count_states(state->search, (uint64_t)__builtin_popcountll(tried)))
            return false;
    }
    return flush_batch(state);
}

static bool narrow_to_beam(layered_search *state)
{
    if (!state->query.beam_width || state->child_count <= state->query.beam_width)
        return true;
    state->result.is_complete = false;
    position_layer layer = {state->blocks[CHILD_BLOCK].memory,
                            reserve_trail_layer(state->search, &state->trail, 0),
                            state->child_count};
    state->child_count = state->query.beam_width;
    return select_beam(state->search, &state->game, state->query.beam_width,
                       &state->blocks[WORK_BLOCK], &layer);
}

/* A cycle ends only because the table remembers it, so without a beam the table also grows with the
 * positions kept so far. */
static bool prepare_table(layered_search *state)
{
    size_t entry_count = state->parent_count * ENTRIES_PER_POSITION;
    if (!state->query.beam_width)
        entry_count +=
            state->kept_count < MAX_HISTORY_ENTRIES ? state->kept_count : MAX_HISTORY_ENTRIES;
    return grow_table(state->search, &state->table, entry_count);
}

/* Replaces the parents by their children. Returns false if the search has stopped. */
static bool advance_layer(layered_search *state)
{
    scratch_block *blocks = state->blocks;
    state->child_count = 0;
    state->child_bound = FEWEST_NO_LIMIT;
    if (!prepare_table(state) || !expand_layer(state))
        return false;
    /* The canonical line, unless it has ended, passes through one of the children. */
    if (state->result.is_complete && counts_steps(state) && state->child_count > 0 &&
        state->child_bound > state->result.lower_bound)
        state->result.lower_bound = state->child_bound;
    if (!narrow_to_beam(state))
        return false;

    const scratch_block parents = blocks[PARENT_BLOCK];
    blocks[PARENT_BLOCK] = blocks[CHILD_BLOCK];
    blocks[CHILD_BLOCK] = parents;
    state->parent_count = state->child_count;
    state->kept_count += state->child_count;
    return finish_trail_layer(state->search, &state->trail, state->child_count,
                              &blocks[WORK_BLOCK]);
}

static void search_layers(layered_search *state)
{
    *(position *)state->blocks[PARENT_BLOCK].memory = state->game.start;
    state->parent_count = 1;
    record_line(state, &state->game.start, 0, 0);
    while (state->parent_count > 0 && !state->is_finished) {
        if (state->trail.depth == MAX_DEPTH || !advance_layer(state)) {
            state->result.is_complete = false;
            return;
        }
    }
}

/* A line that was pruned by max_steps has more moves than max_steps, but may be a solution. */
static void finalize_lower_bound(layered_search *state)
{
    layered_result *result = &state->result;
    const int pruned_bound = state->is_step_pruned || result->move_count >= 0
                                 ? state->query.max_steps + 1
                                 : FEWEST_NO_LIMIT;
    if (!counts_steps(state)) {
        if (result->is_complete && result->move_count < 0)
            result->lower_bound = FEWEST_NO_LIMIT;
    } else if (result->is_complete || pruned_bound < result->lower_bound) {
        result->lower_bound = pruned_bound;
    }
}

layered_result run_layered_search(search_context *search, const fewest_board *board,
                                  const layered_query *query, fewest_move *moves)
{
    scratch_block *blocks = search->solver->scratch;
    size_t space = sizeof(layered_search) + alignof(layered_search);
    if (!reserve_scratch(search, &blocks[STATE_BLOCK], space) ||
        !reserve_scratch(search, &blocks[PARENT_BLOCK], sizeof(position)))
        return (layered_result){.move_count = -1};
    char *memory = blocks[STATE_BLOCK].memory;
    layered_search *state = (void *)(memory + (-(uintptr_t)memory % alignof(layered_search)));
    memset(state, 0, offsetof(layered_search, batch));
    state->search = search;
    state->blocks = blocks;
    state->query = *query;
    if (query->max_steps > MAX_COUNTED_STEPS)
        state->query.max_steps = MAX_COUNTED_STEPS;
    state->table.block = &blocks[TABLE_BLOCK];
    state->trail = (search_trail){.steps = &blocks[TRAIL_BLOCK]};
    pack_board(board, query->rule, &state->game);
    state->min_placed = query->min_placed ? query->min_placed : state->game.card_count;
    state->result = (layered_result){.move_count = -1,
                                     .is_complete = true,
                                     .lower_bound = get_step_bound(state, &state->game.start, 0)};
    search_layers(state);
    finalize_lower_bound(state);

    layered_result result = state->result;
    if (result.move_count >= 0) {
        if (query->rule == SWAPS_FREE)
            pack_board(board, SWAPS_COUNTED, &state->game);
        result.move_count = expand_line(search, &state->game, board, &state->best_line,
                                        &blocks[PARENT_BLOCK], moves);
        result.is_complete &= result.move_count >= 0;
    }
    release_scratch_memory(search);
    return result;
}
