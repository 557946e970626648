/* Bit-parallel breadth-first search of an abstract puzzle, from its goal.
 *
 * A set of abstract boards is one bit plane for each cell of the flagship, and a plane is one
 * vector of columns for each row. A tree edge keeps the arrangement, so it ORs one plane into
 * another. A chord takes each row to another row and permutes its columns, which is eight byte
 * shuffles. No step handles a single board. */
#include "solver/puzzles/triangle/pattern_builder.h"
#include "solver/core/cpu.h"
#include "solver/core/engine.h"

#include <assert.h>

/* Column `c` is bit c / VECTOR_SIZE of byte c % VECTOR_SIZE. */
enum { VECTOR_SIZE = 16 };
constexpr int MAX_COLUMNS = 8 * VECTOR_SIZE;
typedef uint8_t column_set [[gnu::vector_size(VECTOR_SIZE)]];

constexpr int DIRECTED_CHORD_COUNT = 20;
constexpr int ENTRY_BITS = 8 * ENTRY_SIZE;
constexpr int PERMUTATION_SLOT_BITS = 13;
constexpr int MAX_PERMUTATIONS = 1 << (PERMUTATION_SLOT_BITS - 1);

/* Enough rows to amortize a loop, and few enough that their planes stay in the cache. */
constexpr int ROWS_PER_BLOCK = 256;

/* For each bit of a result's bytes: the source byte, and the mask of the source bit in it. */
typedef struct {
    column_set bytes[8], masks[8];
} column_permutation;

/* Where the boards of a row come from, through one chord. */
typedef struct {
    uint16_t row, permutation;
} row_link;

typedef enum : uint8_t { ROW_IDLE, ROW_ADJACENT, ROW_REACHED, ROW_HALF_FULL, ROW_FULL } row_state;

typedef struct {
    search_context *search;
    const pattern_index *index;
    size_t row_count;
    uint32_t column_subsets[MAX_COLUMNS];
    column_set all_columns;

    /* A hash table of the distinct permutations. A key has the new position of each of the
     * column_width slots, four bits each. */
    uint64_t permutation_keys[1 << PERMUTATION_SLOT_BITS];
    uint16_t permutation_indices[1 << PERMUTATION_SLOT_BITS];
    int permutation_count;
    column_permutation permutations[MAX_PERMUTATIONS];

    /* These arrays have row_count elements each. */
    column_set *entry_planes[ENTRY_BITS];   /* a slot's has bit 1 of the distance at that cell */
    column_set *reached[PACKED_CELL_COUNT]; /* by the flagship's cell */
    row_link *links[PACKED_CELL_COUNT][MAX_NEIGHBOURS]; /* by cell and neighbour, for chords */
    uint16_t *active_rows;
    row_state *row_states;
} database_builder;

ALWAYS_INLINE bool is_empty(column_set columns)
{
    uint64_t words[2];
    memcpy(words, &columns, sizeof words);
    return !(words[0] | words[1]);
}

static void add_column(column_set *columns, size_t column)
{
    (*columns)[column % VECTOR_SIZE] |= (uint8_t)(1 << column / VECTOR_SIZE);
}

/* Gosper's hack: the next larger mask with as many bits. */
ALWAYS_INLINE uint32_t get_next_subset(uint32_t subset)
{
    const uint32_t carried = subset + (subset & -subset);
    return carried | (carried ^ subset) >> 2 >> __builtin_ctz(subset);
}

static void build_permutation(const database_builder *builder, uint64_t key,
                              column_permutation *permutation)
{
    for (int column = 0; column < builder->index->shape.column_count; column++) {
        uint32_t subset = 0;
        for (uint32_t bits = builder->column_subsets[column]; bits; bits &= bits - 1)
            subset |= UINT32_C(1) << (key >> 4 * __builtin_ctz(bits) & 15);
        const unsigned source = rank_subset(&builder->index->columns, subset);
        permutation->bytes[column / VECTOR_SIZE][column % VECTOR_SIZE] = source % VECTOR_SIZE;
        permutation->masks[column / VECTOR_SIZE][column % VECTOR_SIZE] =
            (uint8_t)(1 << source / VECTOR_SIZE);
    }
}

ALWAYS_INLINE uint16_t intern_permutation(database_builder *builder, uint64_t key)
{
    size_t slot = hash_ships(key, PERMUTATION_SLOT_BITS);
    while (builder->permutation_keys[slot] && builder->permutation_keys[slot] != key)
        slot = (slot + 1) % (1 << PERMUTATION_SLOT_BITS);
    if (!builder->permutation_keys[slot]) {
        assert(builder->permutation_count < MAX_PERMUTATIONS);
        builder->permutation_keys[slot] = key;
        builder->permutation_indices[slot] = (uint16_t)builder->permutation_count;
        build_permutation(builder, key, &builder->permutations[builder->permutation_count++]);
    }
    return builder->permutation_indices[slot];
}

/* Finds, for each slot, the slot of its ship after the flagship has moved from `cell` to
 * `neighbour`. It follows one marked ship at a time. */
static void trace_chord(const spanning_tree *tree, int cell, int neighbour,
                        uint8_t targets[SLOT_COUNT])
{
    for (int marked = 0; marked < PACKED_CELL_COUNT; marked++) {
        if (marked == cell)
            continue;
        const packed_board board = {UINT64_C(1) << SHIP_BITS * marked, (uint8_t)cell, NO_CELL};
        const uint64_t before = get_arrangement(tree, board.ships, cell);
        const uint64_t after =
            get_arrangement(tree, move_flagship(board, neighbour).ships, neighbour);
        targets[__builtin_ctzll(before) / SHIP_BITS] =
            (uint8_t)(__builtin_ctzll(after) / SHIP_BITS);
    }
}

MULTIVERSIONED static void link_rows(database_builder *builder, const uint8_t targets[SLOT_COUNT],
                                     row_link *links)
{
    uint32_t images[2][1 << HALF_BITS] = {};
    for (int half = 0; half < 2; half++)
        for (unsigned bits = 1; bits < 1 << HALF_BITS; bits++)
            images[half][bits] = images[half][bits & (bits - 1)] |
                                 UINT32_C(1) << targets[half * HALF_BITS + __builtin_ctz(bits)];
    uint32_t lower_slots[SLOT_COUNT];
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        lower_slots[slot] = (UINT32_C(1) << targets[slot]) - 1;

    uint32_t subset = (UINT32_C(1) << builder->index->shape.row_size) - 1;
    for (size_t row = 0; row < builder->row_count; row++, subset = get_next_subset(subset)) {
        const uint32_t image =
            images[0][subset % (1 << HALF_BITS)] | images[1][subset >> HALF_BITS];
        uint64_t key = 0;
        int shift = 0;
        for (uint32_t slots = ~subset % (1 << SLOT_COUNT); slots; slots &= slots - 1, shift += 4)
            key |= (uint64_t)__builtin_popcount(~image & lower_slots[__builtin_ctz(slots)])
                   << shift;
        links[row] = (row_link){(uint16_t)rank_subset(&builder->index->rows, image),
                                intern_permutation(builder, key)};
    }
}

static bool link_chords(database_builder *builder, const spanning_tree *tree, row_link *links)
{
    for (int cell = 0; cell < PACKED_CELL_COUNT; cell++) {
        for (int i = 0; i < cell_graph[cell].neighbour_count; i++) {
            if (!is_chord(cell, cell_graph[cell].neighbours[i]))
                continue;
            if (!poll_budget(builder->search))
                return false;
            uint8_t targets[SLOT_COUNT];
            trace_chord(tree, cell, cell_graph[cell].neighbours[i], targets);
            link_rows(builder, targets, builder->links[cell][i] = links);
            links += builder->row_count;
        }
    }
    return true;
}

ALWAYS_INLINE column_set shuffle_bytes(column_set bytes, column_set indices)
{
#ifdef __clang__
    return __builtin_shufflevector(bytes, indices);
#else
    return __builtin_shuffle(bytes, indices);
#endif
}

ALWAYS_INLINE column_set permute_columns(const column_permutation *permutation, column_set source)
{
    column_set result = {};
#pragma GCC unroll 8
    for (int bit = 7; bit >= 0; bit--) {
        const column_set mask = permutation->masks[bit];
        const column_set selected = shuffle_bytes(source, permutation->bytes[bit]) & mask;
        result += result - (column_set)(selected == mask); /* true is -1 */
    }
    return result;
}

/* A source row of a chord, before its columns are permuted. */
typedef struct {
    column_set columns;
    uint16_t permutation;
    uint16_t index; /* of the target row, in its block */
} pending_row;

ALWAYS_INLINE void permute_rows(const column_permutation *permutations, const pending_row *rows,
                                size_t count, column_set *targets)
{
    for (size_t i = 0; i < count; i++)
        targets[rows[i].index] |=
            permute_columns(&permutations[rows[i].permutation], rows[i].columns);
}

#ifdef __x86_64__
/* Plain x86-64 has no byte shuffle, and MULTIVERSIONED does nothing with Clang or a sanitizer. */
[[gnu::target("ssse3"), gnu::noinline]] static void
permute_rows_with_ssse3(const column_permutation *permutations, const pending_row *rows,
                        size_t count, column_set *targets)
{
    permute_rows(permutations, rows, count, targets);
}
#endif

/* Up to ROWS_PER_BLOCK active rows, within one layer of the search. */
typedef struct {
    const uint16_t *rows;
    int count;
    column_set any_cell[ROWS_PER_BLOCK], every_cell[ROWS_PER_BLOCK]; /* over the layer's cells */
} row_block;

ALWAYS_INLINE void record_distance(const database_builder *builder, int cell, int distance,
                                   const row_block *block, const column_set *discovered)
{
    const int first_plane = cell == ROOT_CELL ? SLOT_COUNT : get_slot(cell);
    for (int bits = cell == ROOT_CELL ? distance / 2 : distance / 2 % 2; bits; bits &= bits - 1) {
        column_set *plane = builder->entry_planes[first_plane + __builtin_ctz(bits)];
        for (int i = 0; i < block->count; i++)
            plane[block->rows[i]] |= discovered[i];
    }
}

ALWAYS_INLINE void gather_through_chord(const database_builder *builder, const row_link *links,
                                        const column_set *source, const row_block *block,
                                        column_set *discovered)
{
    /* Many source rows are still empty. Which ones is unpredictable, so they are filtered first. */
    pending_row pending[ROWS_PER_BLOCK];
    size_t pending_count = 0;
    for (int i = 0, count = block->count; i < count; i++) {
        const row_link link = links[block->rows[i]];
        const column_set columns = pending[pending_count].columns = source[link.row];
        pending[pending_count].permutation = link.permutation;
        pending[pending_count].index = (uint16_t)i;
        pending_count += !is_empty(columns);
    }
#ifdef __x86_64__
    if (__builtin_cpu_supports("ssse3")) {
        permute_rows_with_ssse3(builder->permutations, pending, pending_count, discovered);
        return;
    }
#endif
    permute_rows(builder->permutations, pending, pending_count, discovered);
}

/* The neighbours of `cell` have the other parity, so their planes do not change in this layer. */
ALWAYS_INLINE void expand_into_cell(const database_builder *builder, int cell, int distance,
                                    row_block *block)
{
    column_set discovered[ROWS_PER_BLOCK] = {};
    column_set *reached = builder->reached[cell];
    const column_set *sources[MAX_NEIGHBOURS] = {reached, reached, reached, reached};
    for (int edge = 0; edge < cell_graph[cell].neighbour_count; edge++) {
        const column_set *source = builder->reached[cell_graph[cell].neighbours[edge]];
        if (builder->links[cell][edge])
            gather_through_chord(builder, builder->links[cell][edge], source, block, discovered);
        else
            sources[edge] = source;
    }
    const uint16_t *rows = block->rows;
    const column_set all_columns = builder->all_columns;
    for (int i = 0, count = block->count; i < count; i++) {
        const size_t row = rows[i];
        const column_set before = reached[row];
        const column_set after = reached[row] = before | (discovered[i] & all_columns) |
                                                sources[0][row] | sources[1][row] |
                                                sources[2][row] | sources[3][row];
        discovered[i] = after ^ before;
        block->any_cell[i] |= after;
        block->every_cell[i] &= after;
    }
    record_distance(builder, cell, distance, block, discovered);
}

static void activate_adjacent_rows(database_builder *builder, size_t row)
{
    builder->row_states[row] = ROW_REACHED;
    for (int cell = 0; cell < PACKED_CELL_COUNT; cell++) {
        for (int edge = 0; edge < MAX_NEIGHBOURS; edge++) {
            const row_link *links = builder->links[cell][edge];
            if (links && builder->row_states[links[row].row] == ROW_IDLE)
                builder->row_states[links[row].row] = ROW_ADJACENT;
        }
    }
}

MULTIVERSIONED static void expand_block(database_builder *builder, const uint16_t *rows, int count,
                                        int distance)
{
    row_block block = {rows, count};
    memset(block.every_cell, UINT8_MAX, sizeof block.every_cell);
    for (int cell = 0; cell < PACKED_CELL_COUNT; cell++)
        if ((cell_graph[cell].row ^ distance) % 2 == 0)
            expand_into_cell(builder, cell, distance, &block);
    for (int i = 0; i < count; i++) {
        row_state *state = &builder->row_states[rows[i]];
        if (*state == ROW_ADJACENT && !is_empty(block.any_cell[i]))
            activate_adjacent_rows(builder, rows[i]);
        /* Once the cells of one parity are full, the next layer fills the others. */
        *state += is_empty(block.every_cell[i] ^ builder->all_columns);
    }
}

/* A row is active from when it or an adjacent row is reached until it is full. */
static int list_active_rows(database_builder *builder)
{
    const row_state *states = builder->row_states;
    uint16_t *rows = builder->active_rows;
    int count = 0;
    for (size_t row = 0, end = builder->row_count; row < end; row++) {
        rows[count] = (uint16_t)row;
        count += (states[row] != ROW_IDLE) & (states[row] != ROW_FULL);
    }
    return count;
}

static bool search_from_goal(database_builder *builder, const spanning_tree *tree)
{
    const size_t column_count = builder->index->shape.column_count;
    const size_t goal = rank_arrangement(
        builder->index, get_arrangement(tree, GOAL_BOARD.ships, GOAL_BOARD.flagship));
    add_column(&builder->reached[GOAL_BOARD.flagship][goal / column_count], goal % column_count);
    activate_adjacent_rows(builder, goal / column_count);

    for (int distance = 1, count; (count = list_active_rows(builder)) > 0; distance++) {
        assert(distance <= MAX_OPTIMUM + 1);
        for (int first = 0; first < count; first += ROWS_PER_BLOCK) {
            if (!poll_budget(builder->search))
                return false;
            expand_block(builder, builder->active_rows + first,
                         count - first < ROWS_PER_BLOCK ? count - first : ROWS_PER_BLOCK, distance);
        }
    }
    return true;
}

/* Returns bit `bit` of the entries of `row`. Adding one to a distance flips its bit 1 exactly if
 * the distance is odd, and subtracting one exactly if it is even. */
ALWAYS_INLINE column_set get_entry_bits(column_set *const planes[ENTRY_BITS], size_t row, int bit)
{
    if (bit >= SLOT_COUNT)
        return planes[bit][row];
    const int parent = tree_parents[bit + (bit >= ROOT_CELL)];
    const column_set flipped =
        planes[bit][row] ^ planes[parent == ROOT_CELL ? SLOT_COUNT : get_slot(parent)][row];
    return cell_graph[parent].row % 2 ? flipped : ~flipped;
}

/* Transposes the planes' bits of `row` into its entries. */
MULTIVERSIONED static void write_row(column_set *const planes[ENTRY_BITS], size_t row,
                                     uint8_t *entries, size_t size)
{
    column_set bytes[ENTRY_SIZE][8] = {};
#pragma GCC unroll 24
    for (int bit = ENTRY_BITS - 1; bit >= 0; bit--) {
        const column_set columns = get_entry_bits(planes, row, bit);
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            bytes[bit / 8][i] += bytes[bit / 8][i] + (columns >> i & 1);
    }
    uint8_t interleaved[MAX_COLUMNS][ENTRY_SIZE];
    for (int column = 0; column < MAX_COLUMNS; column++)
        for (int i = 0; i < ENTRY_SIZE; i++)
            interleaved[column][i] = ((const uint8_t *)bytes[i])[column];
    memcpy(entries, interleaved, size);
}

/* The size of a database_builder with the arrays that follow it: all but its entry_planes. */
static size_t get_builder_size(pattern_shape shape)
{
    return sizeof(database_builder) + shape.row_count * (PACKED_CELL_COUNT * sizeof(column_set) +
                                                         DIRECTED_CHORD_COUNT * sizeof(row_link) +
                                                         sizeof(uint16_t) + sizeof(row_state));
}

static size_t get_planes_size(pattern_shape shape)
{
    return ENTRY_BITS * sizeof(column_set) * shape.row_count;
}

size_t get_peak_build_size(abstraction pattern)
{
    const pattern_shape shape = get_pattern_shape(pattern);
    const size_t builder_size = get_builder_size(shape);
    const size_t database_size = get_database_size(pattern);
    return get_planes_size(shape) + (builder_size > database_size ? builder_size : database_size);
}

static bool fill_planes(search_context *search, const spanning_tree *tree,
                        const pattern_index *index, column_set *const planes[ENTRY_BITS])
{
    const pattern_shape shape = index->shape;
    database_builder *builder =
        allocate_search_memory(search->solver->engine, get_builder_size(shape));
    if (!builder)
        return false;
    builder->search = search;
    builder->index = index;
    builder->row_count = shape.row_count;
    memcpy(builder->entry_planes, planes, sizeof builder->entry_planes);
    column_set *reached = (column_set *)(builder + 1);
    for (int cell = 0; cell < PACKED_CELL_COUNT; cell++, reached += shape.row_count)
        builder->reached[cell] = reached;
    row_link *links = (row_link *)reached;
    builder->active_rows = (uint16_t *)(links + DIRECTED_CHORD_COUNT * shape.row_count);
    builder->row_states = (row_state *)(builder->active_rows + shape.row_count);

    uint32_t subset = (UINT32_C(1) << shape.column_size) - 1;
    for (int column = 0; column < shape.column_count; column++, subset = get_next_subset(subset)) {
        builder->column_subsets[column] = subset;
        add_column(&builder->all_columns, column);
    }
    const bool is_filled = link_chords(builder, tree, links) && search_from_goal(builder, tree);
    fewest_free(search->solver->engine, builder, get_builder_size(shape));
    return is_filled;
}

pattern_database *build_pattern_database(search_context *search, const spanning_tree *tree,
                                         abstraction pattern)
{
    fewest_engine *engine = search->solver->engine;
    pattern_index index;
    build_pattern_index(&index, pattern);
    const pattern_shape shape = index.shape;
    assert(shape.column_count <= MAX_COLUMNS && shape.column_width <= 16);

    column_set *planes[ENTRY_BITS] = {allocate_search_memory(engine, get_planes_size(shape))};
    if (!planes[0])
        return nullptr;
    for (int bit = 1; bit < ENTRY_BITS; bit++)
        planes[bit] = planes[bit - 1] + shape.row_count;
    pattern_database *database = fill_planes(search, tree, &index, planes)
                                     ? allocate_search_memory(engine, get_database_size(pattern))
                                     : nullptr;
    if (database) {
        database->index = index;
        const size_t row_size = (size_t)ENTRY_SIZE * shape.column_count;
        for (int row = 0; row < shape.row_count; row++)
            write_row(planes, row, database->entries + row * row_size, row_size);
    }
    fewest_free(engine, planes[0], get_planes_size(shape));
    return database;
}
