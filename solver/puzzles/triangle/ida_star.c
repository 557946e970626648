/* IDA* to the perimeter, pruned by pattern databases and a transposition table.
 *
 * An iteration is depth first, but expands a batch of nodes at a time, so that their cache misses
 * overlap. The nodes of each depth are still visited in reading order. The path found is therefore
 * the first shortest one, whichever databases are ready.
 *
 * Only a node that was reached by a chord is looked up. That gives the exits through which a
 * solution within the bound may leave its arrangement, and moves along the tree go only towards
 * those. Every node is further from the goal than any tree path is long, so a solution must leave.
 */
#include "solver/puzzles/triangle/ida_star.h"
#include "solver/core/cpu.h"

#include <assert.h>

static_assert(PERIMETER_DEPTH > 2 * TREE_HEIGHT);

/* The last iteration wastes up to a batch at each depth, so batches grow with the work done. */
constexpr int MIN_BATCH_SIZE = 6;
constexpr int MAX_BATCH_SIZE = 80;
constexpr int STATES_PER_BATCH_INCREMENT = 128;
constexpr int MAX_CHILDREN = (MAX_NEIGHBOURS - 1) * MAX_BATCH_SIZE;
constexpr int MAX_TRANSPOSITION_BITS = 20;
constexpr size_t MAX_TRANSPOSITIONS = 1 << MAX_TRANSPOSITION_BITS;
constexpr size_t MAX_CONTENDED_TRANSPOSITIONS = 1 << 18;
constexpr size_t MIN_TRANSPOSITIONS = 1 << 9;
constexpr uint64_t STATES_PER_UPDATE = 1 << 14;

/* A lookup costs about as much as a state, so further databases do not repay it. */
constexpr int MAX_SELECTED_DATABASES = 5;

/* The transposition table is probed after this many databases. */
constexpr int LEADING_DATABASES = 2;

/* The values of ida_star.discount_percent that has_short_solution tries. */
constexpr int MAX_DISCOUNT_PERCENT = 32;
constexpr int DISCOUNT_PERCENT_STEP = 3;

enum { LEVEL_SCRATCH, TRANSPOSITION_SCRATCH };

typedef struct {
    uint64_t ships;
    exit_set exits;
    uint8_t arc;
    uint8_t parent; /* an index into the previous level */
} search_node;

/* The children of one batch. Those before `next` have been expanded. */
typedef struct {
    int next, count;
    search_node nodes[MAX_CHILDREN + 1];
} search_level;

static_assert(MAX_CHILDREN <= UINT8_MAX);

/* A child that was reached by a chord, while it is being looked up. */
typedef struct {
    uint64_t arrangement;
    exit_set exits;
    uint16_t flagship;
    uint16_t index; /* in its level */
} pending_node;

typedef struct {
    size_t count;
    pending_node nodes[MAX_CHILDREN + 1];
} pending_list;

typedef enum { FOUND, REFUTED, STOPPED } iteration_result;

ALWAYS_INLINE int get_batch_size(uint64_t state_count)
{
    const uint64_t size = MIN_BATCH_SIZE + state_count / STATES_PER_BATCH_INCREMENT;
    return size < MAX_BATCH_SIZE ? (int)size : MAX_BATCH_SIZE;
}

/* Which children are kept is unpredictable, so each is written and then kept or overwritten. */
ALWAYS_INLINE void expand_batch(const spanning_tree *restrict tree, search_level *restrict parents,
                                search_level *restrict children, pending_list *restrict pending,
                                int batch_size, int max_move_count)
{
    const int end =
        parents->next + batch_size < parents->count ? parents->next + batch_size : parents->count;
    size_t count = 0;
    size_t chord_count = 0;
    for (int index = parents->next; index < end; index++) {
        const search_node parent = parents->nodes[index];
#pragma GCC unroll 4
        for (int i = 0; i < max_move_count; i++) {
            const tree_move *move = &tree->moves[parent.arc][i];
            const uint64_t ship = parent.ships >> move->from_shift & SHIP_MASK;
            children->nodes[count] =
                (search_node){parent.ships ^ ship << move->from_shift ^ ship << move->to_shift,
                              parent.exits, move->arc, (uint8_t)index};
            const bool is_kept = parent.exits & move->exits;
            pending->nodes[chord_count].index = (uint16_t)count;
            chord_count += is_kept & move->is_chord;
            count += is_kept;
        }
    }
    parents->next = end;
    children->next = 0;
    children->count = (int)count;
    pending->count = chord_count;
}

/* A database's distance is a lower bound, so an exit where it exceeds the moves left is pruned. */
ALWAYS_INLINE void prune_by_database(const spanning_tree *tree, const pattern_database *database,
                                     pending_list *pending, int max_distance)
{
    const uint8_t *entries[MAX_CHILDREN];
    const size_t count = pending->count;
    for (size_t i = 0; i < count; i++) {
        entries[i] = locate_entry(database, pending->nodes[i].arrangement);
        __builtin_prefetch(entries[i]);
    }
    pending_node *kept = pending->nodes;
    for (size_t i = 0; i < count; i++) {
        const pending_node *node = &pending->nodes[i];
        const exit_set exits = node->exits & find_feasible_exits(tree, load_entry(entries[i]),
                                                                 node->flagship, max_distance);
        *kept = *node;
        kept->exits = exits;
        kept += exits != 0;
    }
    pending->count = kept - pending->nodes;
}

ALWAYS_INLINE uint64_t *locate_transposition(const ida_star *ida, uint64_t ships)
{
    return &ida->transpositions[hash_ships(ships, MAX_TRANSPOSITION_BITS) &
                                (ida->transposition_count - 1)];
}

/* An entry from a finished iteration is a proof. One from this iteration with more moves left is
 * a shorter path to the same board, so this one is on no shortest solution; one with as many has
 * the same subtree, and is earlier in the order. An entry holds a whole board, and is overwritten
 * by the next, which only lets a duplicate through. */
ALWAYS_INLINE void prune_transpositions(ida_star *ida, const search_node *nodes,
                                        pending_list *pending, int remaining_steps)
{
    uint64_t *slots[MAX_CHILDREN];
    const size_t count = pending->count;
    for (size_t i = 0; i < count; i++) {
        slots[i] = locate_transposition(ida, nodes[pending->nodes[i].index].ships);
        __builtin_prefetch(slots[i]);
    }
    pending_node *kept = pending->nodes;
    for (size_t i = 0; i < count; i++) {
        const uint64_t ships = nodes[pending->nodes[i].index].ships;
        const uint64_t entry = ships | (uint64_t)remaining_steps << BOARD_BITS;
        const uint64_t stored = *slots[i];
        const bool is_duplicate = !((stored ^ entry) & BOARD_MASK) & (stored >= entry);
        *slots[i] = is_duplicate ? stored : entry;
        *kept = pending->nodes[i];
        kept += !is_duplicate;
    }
    pending->count = kept - pending->nodes;
    ida->insertion_count += count;
}

/* Finds the exits of the `pending` children, and removes the children that have none. */
ALWAYS_INLINE void prune_children(ida_star *ida, search_level *children, pending_list *pending,
                                  int remaining_steps)
{
    const spanning_tree *tree = &ida->tables->tree;
    const int max_distance =
        remaining_steps - (remaining_steps - PERIMETER_DEPTH) * ida->discount_percent / 100;
    for (size_t i = 0; i < pending->count; i++) {
        pending_node *node = &pending->nodes[i];
        search_node *child = &children->nodes[node->index];
        node->flagship = get_arc_head(child->arc);
        node->arrangement = get_arrangement(tree, child->ships, node->flagship);
        node->exits = tree->exits_after[child->arc];
        child->exits = 0;
    }
    int i = 0;
    for (; i < ida->selected.count && i < LEADING_DATABASES; i++)
        prune_by_database(tree, ida->selected.databases[i], pending, max_distance);
    prune_transpositions(ida, children->nodes, pending, remaining_steps);
    for (; i < ida->selected.count; i++)
        prune_by_database(tree, ida->selected.databases[i], pending, max_distance);
    for (size_t j = 0; j < pending->count; j++)
        children->nodes[pending->nodes[j].index].exits = pending->nodes[j].exits;

    search_node *kept = children->nodes;
    for (const search_node *node = kept, *end = node + children->count; node < end; node++) {
        const bool has_exits = node->exits;
        *kept = *node;
        kept += has_exits;
    }
    children->count = (int)(kept - children->nodes);
}

/* The largest table saves one search about 10%, but costs many concurrent ones more than that in
 * page faults. */
static size_t get_transposition_limit(const fewest_engine *engine)
{
    return fewest_memory_used(engine) < fewest_memory_limit(engine) / 4
               ? MAX_TRANSPOSITIONS
               : MAX_CONTENDED_TRANSPOSITIONS;
}

/* Doubles the table if it is half full. Each entry is copied to both of its possible slots, and
 * never matches in the wrong one. A larger table only saves time, so a failure is ignored. */
static void grow_transpositions(ida_star *ida)
{
    while (ida->insertion_count > ida->transposition_count / 2 &&
           ida->transposition_count < get_transposition_limit(ida->search->solver->engine)) {
        search_context optional = {.solver = ida->search->solver,
                                   .budget.memory = ida->search->budget.memory};
        scratch_block *block = &optional.solver->scratch[TRANSPOSITION_SCRATCH];
        const size_t size = ida->transposition_count * sizeof *ida->transpositions;
        if (!reserve_scratch(&optional, block, 2 * size)) {
            ida->insertion_count = 0;
            return;
        }
        ida->transpositions = block->memory;
        memcpy(ida->transpositions + ida->transposition_count, ida->transpositions, size);
        ida->transposition_count *= 2;
    }
}

/* After a refuted iteration, no visited node has a solution within its moves left. After a
 * successful one, that still holds for the pruned nodes and for those before the first shortest
 * path. The others are all in the open levels, whose entries this erases. */
static void erase_open_transpositions(ida_star *ida, const search_level *levels)
{
    for (; ida->open_depth > 0; ida->open_depth--) {
        const search_level *level = &levels[ida->open_depth];
        for (int i = 0; i < level->count; i++) {
            uint64_t *slot = locate_transposition(ida, level->nodes[i].ships);
            *slot = (*slot & BOARD_MASK) == level->nodes[i].ships ? 0 : *slot;
        }
    }
}

static void write_path(const perimeter_table *perimeter, const search_level *levels, int depth,
                       int index, uint8_t *path)
{
    const search_node *leaf = &levels[depth].nodes[index];
    write_perimeter_path(perimeter, (packed_board){leaf->ships, get_arc_head(leaf->arc), NO_CELL},
                         PERIMETER_DEPTH, path + depth);
    for (; depth > 0; index = levels[depth--].nodes[index].parent)
        path[depth - 1] = get_arc_head(levels[depth].nodes[index].arc);
}

ALWAYS_INLINE bool reach_perimeter(const ida_star *ida, const search_level *levels, int depth,
                                   uint8_t *path)
{
    const perimeter_table *perimeter = &ida->tables->bidirectional.perimeter;
    for (int i = 0; i < levels[depth].count; i++) {
        if (get_perimeter_distance(perimeter, levels[depth].nodes[i].ships) != OUTSIDE_PERIMETER) {
            if (path)
                write_path(perimeter, levels, depth, i, path);
            return true;
        }
    }
    return false;
}

/* Selects, of the databases that are ready, those with the largest distances at `start`, in
 * decreasing order. Returns the largest distance. */
static int select_databases(ida_star *ida, packed_board start)
{
    const database_set ready = update_databases(ida->search, ida->unreported_states);
    ida->unreported_states = 0;
    const uint64_t arrangement = get_arrangement(&ida->tables->tree, start.ships, start.flagship);
    database_set *selected = &ida->selected;
    int distances[MAX_DATABASES] = {};
    for (int i = 0; i < ready.count; i++) {
        const int distance = get_entry_distance(
            load_entry(locate_entry(ready.databases[i], arrangement)), start.flagship);
        int index = i;
        for (; index > 0 && distances[index - 1] < distance; index--) {
            distances[index] = distances[index - 1];
            selected->databases[index] = selected->databases[index - 1];
        }
        distances[index] = distance;
        selected->databases[index] = ready.databases[i];
    }
    selected->count = ready.count < MAX_SELECTED_DATABASES ? ready.count : MAX_SELECTED_DATABASES;
    return distances[0];
}

/* Searches for a solution of `bound` moves. Only if none is shorter is REFUTED a proof. */
MULTIVERSIONED static iteration_result run_iteration(ida_star *ida, packed_board start, int bound,
                                                     uint8_t *path)
{
    search_level *levels = ida->search->solver->scratch[LEVEL_SCRATCH].memory;
    erase_open_transpositions(ida, levels);
    const spanning_tree *tree = &ida->tables->tree;
    const uint64_t initial_states = ida->search->solver->states;
    levels[0].next = 0;
    levels[0].count = 1;
    levels[0].nodes[0] =
        (search_node){start.ships, ALL_EXITS, get_arc_index(start.previous_cell, start.flagship)};
    for (int depth = 0; depth >= 0;) {
        search_level *parents = &levels[depth];
        search_level *children = parents + 1;
        if (parents->next == parents->count) {
            depth--;
            continue;
        }
        pending_list pending;
        if (depth == 0)
            expand_batch(tree, parents, children, &pending, 1, MAX_NEIGHBOURS);
        else
            expand_batch(tree, parents, children, &pending,
                         get_batch_size(ida->search->solver->states - initial_states),
                         MAX_NEIGHBOURS - 1);
        if ((ida->unreported_states += children->count) >= STATES_PER_UPDATE)
            select_databases(ida, start);
        if (!count_states(ida->search, children->count))
            return STOPPED;

        const int remaining_steps = bound - depth - 1;
        if (remaining_steps > PERIMETER_DEPTH) {
            prune_children(ida, children, &pending, remaining_steps);
            grow_transpositions(ida);
            depth++;
        } else if (reach_perimeter(ida, levels, depth + 1, path)) {
            ida->open_depth = depth;
            return FOUND;
        }
    }
    return REFUTED;
}

static bool start_ida_star(ida_star *ida, const base_tables *tables)
{
    scratch_block *scratch = ida->search->solver->scratch;
    if (!reserve_scratch(ida->search, &scratch[LEVEL_SCRATCH],
                         (MAX_OPTIMUM - PERIMETER_DEPTH + 1) * sizeof(search_level)) ||
        !reserve_zeroed_scratch(ida->search, &scratch[TRANSPOSITION_SCRATCH],
                                MIN_TRANSPOSITIONS * sizeof *ida->transpositions))
        return false;
    ida->tables = tables;
    ida->transpositions = scratch[TRANSPOSITION_SCRATCH].memory;
    ida->transposition_count = MIN_TRANSPOSITIONS;
    return true;
}

fewest_outcome run_ida_star(ida_star *ida, const base_tables *tables, packed_board start,
                            int lower_bound, int max_steps, uint8_t *path)
{
    assert(lower_bound > PERIMETER_DEPTH);
    search_context *search = ida->search;
    int bound = lower_bound + ((lower_bound ^ get_parity(start)) & 1);
    /* A stopped iteration leaves unproven entries in the transposition table. */
    if (search->stop_reason || (!ida->tables && !start_ida_star(ida, tables)))
        return make_undecided_outcome(search, bound);
    for (;; bound += 2) {
        const int estimate = select_databases(ida, start);
        if ((bound = estimate > bound ? estimate : bound) > max_steps)
            break;
        assert(bound <= MAX_OPTIMUM);
        const iteration_result result = run_iteration(ida, start, bound, path);
        if (result == FOUND)
            return make_solved_outcome(bound);
        if (result == STOPPED)
            break;
    }
    return make_undecided_outcome(search, bound);
}

void finish_ida_star(ida_star *ida)
{
    if (ida->tables)
        record_searched_states(ida->search, ida->unreported_states);
    if (ida->tables || ida->search->stop_reason)
        release_scratch_memory(ida->search);
}

bool has_short_solution(search_context *search, const base_tables *tables, packed_board start,
                        int max_steps)
{
    const int bound = max_steps - ((max_steps ^ get_parity(start)) & 1);
    assert(bound > PERIMETER_DEPTH && bound <= MAX_OPTIMUM);
    iteration_result result = REFUTED;
    for (int discount = MAX_DISCOUNT_PERCENT; discount > 0 && result == REFUTED;
         discount -= DISCOUNT_PERCENT_STEP) {
        ida_star ida = {.search = search, .discount_percent = discount};
        result = STOPPED;
        if (start_ida_star(&ida, tables)) {
            select_databases(&ida, start);
            result = run_iteration(&ida, start, bound, nullptr);
        }
        finish_ida_star(&ida);
    }
    return result == FOUND;
}
