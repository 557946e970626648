/* Dead-end detection by delete relaxation.
 *
 * In the relaxed problem a moved card also keeps its earlier cells, and a gap stays a gap. Every
 * real move is then possible at its time and ever after. So if the fixed point of all moves leaves
 * some card away from its home, no real sequence of moves brings it there.
 *
 * The relaxed problem is only ANDs and ORs of facts such as "this card has had that anchor". Each
 * fact is bit-sliced, with one lane for each of 256 layouts. */
#include "solver/puzzles/fixed_suit/relaxed_reachability.h"

#include <string.h>

/* Consecutive positions of one anchor, which are consecutive cards in consecutive cells. */
typedef struct {
    int first_card, first_cell, length;
} position_run;

/* "Initial" refers to the layout under test. */
typedef struct {
    lane_mask vacant[MAX_CELL_COUNT]; /* by cell: it has been a gap */
    lane_mask moved[MAX_CELL_COUNT], previously_moved[MAX_CELL_COUNT]; /* by card */
    lane_mask awake[MAX_CELL_COUNT]; /* by card: it may follow its predecessor's initial position */
    lane_mask initial[MAX_POSITION_COUNT]; /* by position, run after run: the card starts there */
    position_run runs[MAX_CELL_COUNT];     /* by increasing anchor */
    size_t run_count;
    bit_matrix keys[2], awake_gaps; /* as in the layouts */
} relaxed_problem;

/* Unused lanes get an empty key, which places no card. */
ALWAYS_INLINE void slice_layouts(void *layouts, const uint32_t *indices, size_t count, int stride,
                                 relaxed_problem *relaxed)
{
    bit_matrix *keys = relaxed->keys;
    for (size_t i = 0; i < count; i++) {
        const packed_layout *layout = get_packed_layout(layouts, indices[i], stride);
        keys[0].words[i] = layout->placement[KEY_WORDS];
        keys[1].words[i] = layout->placement[KEY_WORDS + 1];
        relaxed->awake_gaps.words[i] = layout->awake_gaps;
    }
    for (size_t i = count; i < LANE_COUNT; i++)
        keys[0].words[i] = keys[1].words[i] = relaxed->awake_gaps.words[i] = 0;
    transpose_bits(&relaxed->awake_gaps);
    transpose_bits(&keys[0]);
    if (stride == WIDE_STRIDE)
        transpose_bits(&keys[1]);
}

/* A card's anchor is the first, from its predecessor's on, whose key bit is set. A run starts at
 * the first position that holds a card in some lane, as the earlier ones are unreachable. */
ALWAYS_INLINE void decode_keys(const packed_problem *problem, relaxed_problem *relaxed)
{
    lane_mask unplaced[MAX_CELL_COUNT]; /* by card: only its predecessor's anchor is known yet */
    for (int i = 0; i < SUIT_COUNT * problem->stride; i++) {
        relaxed->vacant[i] = ~(lane_mask){};
        relaxed->moved[i] = relaxed->previously_moved[i] = relaxed->awake[i] = unplaced[i] =
            (lane_mask){};
    }
    lane_mask *initial = relaxed->initial;
    size_t run_count = 0;
    for (card_set anchors = problem->anchors; anchors; anchors &= anchors - 1) {
        const int anchor = __builtin_ctzll(anchors);
        const int offset = problem->cell_offsets[anchor];
        const int last_card = problem->last_cards[anchor];
        const lane_mask *key_bits =
            relaxed->keys[anchor / CARDS_PER_KEY_WORD].bits + (2 * anchor % 64);
        lane_mask placed = problem->aces & make_bit(anchor) ? ~(lane_mask){} : (lane_mask){};
        lane_mask reachable = {};
        int length = 0;
        for (ptrdiff_t card = anchor; card <= last_card; card++) {
            const lane_mask candidates = unplaced[card] | placed;
            initial[length] = placed = candidates & *key_bits++;
            unplaced[card] = candidates ^ placed;
            relaxed->vacant[card + offset] ^= placed;
            relaxed->awake[card + 1] |= placed & relaxed->awake_gaps.bits[card + offset + 1];
            reachable |= placed;
            length += has_any_lane(&reachable);
        }
        unplaced[last_card + 1] |= placed;
        const int first_card = last_card + 1 - length;
        relaxed->runs[run_count] = (position_run){first_card, first_card + offset, length};
        run_count += length > 0;
        initial += length;
    }
    relaxed->run_count = run_count;
}

/* Applies every relaxed move once. A card can only take a lower anchor than its own, so all of its
 * moves precede its initial position, where its cell is vacated. */
ALWAYS_INLINE void apply_relaxed_moves(relaxed_problem *relaxed)
{
    const lane_mask *initial = relaxed->initial;
    const position_run *end = relaxed->runs + relaxed->run_count;
    for (const position_run *run = relaxed->runs; run < end; run++) {
        lane_mask *vacant = relaxed->vacant + run->first_cell;
        lane_mask *moved = relaxed->moved + run->first_card;
        const lane_mask *awake = relaxed->awake + run->first_card;
        const ptrdiff_t length = run->length;
        lane_mask can_follow = initial[0] & awake[1];
        vacant[0] |= initial[0] & moved[0];
        for (ptrdiff_t i = 1; i < length; i++) {
            const lane_mask is_initial = initial[i];
            const lane_mask is_vacant = vacant[i];
            const lane_mask has_moved = moved[i];
            const lane_mask arrives = is_vacant & ~is_initial & can_follow;
            can_follow = arrives | (is_initial & awake[i + 1]);
            vacant[i] = is_vacant | (is_initial & has_moved);
            moved[i] = has_moved | arrives;
        }
        initial += length;
    }
}

/* Sets `lanes` to those in which every card has reached its home. */
ALWAYS_INLINE void find_goal_lanes(const packed_problem *problem, const relaxed_problem *relaxed,
                                   lane_mask *lanes)
{
    lane_mask home[MAX_CELL_COUNT];
    memset(home, 0, sizeof *home * SUIT_COUNT * (size_t)problem->stride);
    const lane_mask *initial = relaxed->initial;
    for (size_t i = 0; i < relaxed->run_count; i++) {
        const position_run run = relaxed->runs[i];
        lane_mask can_follow = {};
        for (int k = 0; k < run.length && run.first_card == run.first_cell; k++) {
            const int card = run.first_card + k;
            const lane_mask arrives = relaxed->vacant[card] & ~initial[k] & can_follow;
            can_follow = arrives | (initial[k] & relaxed->awake[card + 1]);
            home[card] |= arrives | initial[k];
        }
        initial += run.length;
    }
    *lanes = ~(lane_mask){};
    for (card_set cards = problem->cards; cards; cards &= cards - 1)
        *lanes &= home[__builtin_ctzll(cards)];
}

ALWAYS_INLINE size_t count_lanes(const lane_mask *mask)
{
    size_t count = 0;
    for (size_t word = 0; word < LANE_WORD_COUNT; word++)
        count += (size_t)__builtin_popcountll((*mask)[word]);
    return count;
}

/* Sets `changed` to the lanes in which a card has moved for the first time; the others are at their
 * fixed point. A sleeping move needs its card's predecessor to stay, as that never regains an
 * anchor. So it waits for the other neighbour, the card's successor, to move. */
ALWAYS_INLINE void finish_round(const packed_problem *problem, relaxed_problem *relaxed,
                                lane_mask *changed)
{
    const int card_count = 64 - __builtin_clzll(problem->cards);
    lane_mask newly_moved = {};
    for (int card = 1; card < card_count; card++) {
        const lane_mask moved = relaxed->moved[card];
        newly_moved |= moved ^ relaxed->previously_moved[card];
        relaxed->previously_moved[card] = moved;
        relaxed->awake[card - 1] |= moved;
    }
    *changed = newly_moved;
}

/* Sets `kept` to the lanes that are not proven dead ends. A few lanes take many more rounds than
 * the rest, so the iteration ends once keeping those adds little to the lanes that reach the goal.
 */
ALWAYS_INLINE void solve_relaxation(const packed_problem *problem, relaxed_problem *relaxed,
                                    size_t lane_count, lane_mask *kept)
{
    for (;;) {
        lane_mask changed;
        apply_relaxed_moves(relaxed);
        finish_round(problem, relaxed, &changed);
        if (count_lanes(&changed) > lane_count / 8)
            continue;
        lane_mask solved;
        find_goal_lanes(problem, relaxed, &solved);
        *kept = solved | changed;
        if (2 * count_lanes(kept) <= 3 * count_lanes(&solved))
            return;
    }
}

/* Tests `count` `indices`, at most LANE_COUNT. Copies those that remain to `kept_indices`, which
 * may overlap them from below, and returns how many. */
MULTIVERSIONED static size_t filter_lanes(const packed_problem *problem, relaxed_problem *relaxed,
                                          void *layouts, const uint32_t *indices, size_t count,
                                          uint32_t *kept_indices)
{
    slice_layouts(layouts, indices, count, problem->stride, relaxed);
    decode_keys(problem, relaxed);
    lane_mask kept;
    solve_relaxation(problem, relaxed, count, &kept);
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        kept_indices[kept_count] = indices[i];
        kept_count += has_lane(&kept, i);
    }
    return kept_count;
}

bool prune_dead_ends(search_context *search, scratch_block *workspace,
                     const packed_problem *problem, void *layouts, uint32_t *indices, size_t *count)
{
    if (!reserve_scratch(search, workspace, sizeof(relaxed_problem) + sizeof(lane_mask)))
        return false;
    char *memory = workspace->memory;
    relaxed_problem *relaxed = (void *)(memory + (-(uintptr_t)memory % sizeof(lane_mask)));
    const size_t lane_count = *count < LANE_COUNT ? *count : LANE_COUNT;
    const size_t kept_count = filter_lanes(problem, relaxed, layouts, indices, lane_count, indices);

    /* The remainder is worth a test of its own only if it would be most of what is kept. */
    size_t remainder = *count - lane_count;
    if (remainder > kept_count)
        remainder = filter_lanes(problem, relaxed, layouts, indices + lane_count, remainder,
                                 indices + kept_count);
    else
        memmove(indices + kept_count, indices + lane_count, remainder * sizeof *indices);
    *count = kept_count + remainder;
    return true;
}
