/* Delete relaxation: a card that moves also keeps its earlier cells, and a gap stays a gap.
 *
 * By induction on a real line, each of its moves is possible in the relaxed problem, and whatever
 * wakes a move in it has happened there too. So a card that joins no sequence at the relaxed
 * fixpoint joins none in any line, and a position is lost if no order completes all four suits. */
#include "solver/puzzles/free_suit/relaxation.h"

constexpr uint16_t NO_SITE = MAX_SITES;

/* A position that still changes after this many rounds is rarely a dead end, so it is kept. */
constexpr int MAX_ROUNDS = 10;

ALWAYS_INLINE void slice_positions(const position *positions, size_t count, relaxation *relaxed)
{
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        const position *state = &positions[lane < count ? lane : 0];
#pragma GCC unroll 4
        for (int plane = 0; plane < ANCHOR_BITS; plane++)
            relaxed->anchors[plane].words[lane] = state->anchors[plane];
        relaxed->asleep.words[lane] = state->asleep;
        relaxed->vacated.words[lane] = state->gaps;
        relaxed->orders.words[lane] = get_reachable_orders(&state->swaps);
    }
    for (int plane = 0; plane < ANCHOR_BITS; plane++)
        transpose_bits(&relaxed->anchors[plane]);
    transpose_bits(&relaxed->asleep);
    transpose_bits(&relaxed->vacated);
    transpose_bits(&relaxed->orders);
}

/* A two has a site in each row of column 0, then its dealt one. */
ALWAYS_INLINE size_t list_two_sites(const game_tables *game, int card, size_t count,
                                    uint16_t sites[ANCHOR_COUNT], relaxation *relaxed)
{
    const int suit = card / LANE_WIDTH;
    const lane_mask is_outside = relaxed->anchors[2].bits[card];
    for (int anchor = 0; anchor < ANCHOR_COUNT; anchor++)
        sites[anchor] = NO_SITE;
    for (int row = 0; row < SUIT_COUNT; row++, count++) {
        lane_mask in_row = {};
        for (order_set orders = game->orders.orders_with[suit][row]; orders; orders &= orders - 1)
            in_row |= relaxed->orders.bits[__builtin_ctz(orders)];
        relaxed->facts[count] = (site_facts){.is_initial = in_row & ~is_outside};
        relaxed->aligned_sites[card][row] = (uint16_t)count;
    }
    relaxed->facts[count] = (site_facts){.is_initial = is_outside};
    relaxed->links[count].cell = (uint8_t)game->offsets[suit][FIRST_DEALT_ANCHOR];
    if (get_anchor(&game->start, card) != 0)
        sites[game->anchor_behind_two[suit]] = (uint16_t)count;
    return count + 1;
}

/* Lists the sites that some lane starts on or that follow one of the predecessor's, which `sites`
 * holds by anchor and which this card's replace. */
ALWAYS_INLINE size_t list_card_sites(const game_tables *game, int card, size_t count,
                                     uint16_t sites[ANCHOR_COUNT], relaxation *relaxed)
{
    const int suit = card / LANE_WIDTH;
    const int column = card % LANE_WIDTH;
    lane_mask pairs[2][4];
    for (int half = 0; half < 2; half++) {
        const lane_mask low = relaxed->anchors[2 * half].bits[card];
        const lane_mask high = relaxed->anchors[(2 * half) + 1].bits[card];
        pairs[half][0] = ~low & ~high;
        pairs[half][1] = low & ~high;
        pairs[half][2] = ~low & high;
        pairs[half][3] = low & high;
    }
    const unsigned possible =
        game->used_anchors[suit] & ((2U << (FIRST_DEALT_ANCHOR + column)) - 1);
    for (unsigned anchors = possible; anchors; anchors &= anchors - 1) {
        const int anchor = __builtin_ctz(anchors);
        const int cell = game->offsets[suit][anchor] + column;
        const lane_mask starts = pairs[0][anchor % 4] & pairs[1][anchor / 4];
        const bool is_aligned = anchor < SUIT_COUNT;
        const uint16_t source = cell % LANE_WIDTH == 0 ? NO_SITE : sites[anchor];
        const bool is_listed = cell < 64 && game->cells >> cell & 1 &&
                               (is_aligned || source != NO_SITE || has_any_lane(&starts));
        relaxed->facts[count] = (site_facts){.is_initial = starts};
        relaxed->links[count] = (site_links){source, (uint8_t)cell};
        if (is_aligned)
            relaxed->aligned_sites[card][anchor] = (uint16_t)count;
        sites[anchor] = is_listed ? (uint16_t)count : NO_SITE;
        count += is_listed;
    }
    return count;
}

ALWAYS_INLINE void list_sites(const game_tables *game, relaxation *relaxed)
{
    size_t count = 0;
    uint16_t sites[ANCHOR_COUNT];
    for (uint64_t cards = game->cards; cards; cards &= cards - 1) {
        const int card = __builtin_ctzll(cards);
        relaxed->first_sites[card] = (uint16_t)count;
        count = card % LANE_WIDTH == 0 ? list_two_sites(game, card, count, sites, relaxed)
                                       : list_card_sites(game, card, count, sites, relaxed);
        relaxed->first_sites[card + 1] = (uint16_t)count;
    }
    relaxed->facts[NO_SITE] = (site_facts){};
}

/* From here on, a cell of column 0 counts as vacated if it is not blocked. */
ALWAYS_INLINE void init_column(const game_tables *game, relaxation *relaxed)
{
    relaxed->has_column_gap = relaxed->has_column_move = (lane_mask){};
    for (int row = 0; row < SUIT_COUNT; row++) {
        lane_mask *vacated = &relaxed->vacated.bits[row * LANE_WIDTH];
        relaxed->has_column_gap |= *vacated;
        *vacated = ~(lane_mask){};
        relaxed->is_blocked[row] = relaxed->started_rows[row] = (lane_mask){};
        if (!game->blockers[row])
            continue;
        const int card = __builtin_ctzll(game->blockers[row]);
        *vacated = (lane_mask){};
        for (int plane = 0; plane < ANCHOR_BITS; plane++)
            *vacated |=
                relaxed->anchors[plane].bits[card] ^ -(game->start.anchors[plane] >> card & 1);
        relaxed->is_blocked[row] = ~*vacated;
    }
}

/* Vacates the starting cell of `card`, among its sites from `first_site`, in the lanes `moved`
 * where it had not moved before. Adds those lanes to `changed`. */
ALWAYS_INLINE void record_move(relaxation *relaxed, int card, size_t first_site,
                               const lane_mask *moved, lane_mask *changed)
{
    const lane_mask newly_moved = *moved & ~relaxed->moved.bits[card];
    if (!has_any_lane(&newly_moved))
        return;
    relaxed->moved.bits[card] |= newly_moved;
    *changed |= newly_moved;
    const size_t end = relaxed->first_sites[card + 1];
    for (size_t site = first_site; site < end; site++)
        relaxed->vacated.bits[relaxed->links[site].cell] |=
            relaxed->facts[site].is_initial & newly_moved;
}

ALWAYS_INLINE void move_two(const game_tables *game, relaxation *relaxed, int card,
                            lane_mask *changed)
{
    const swap_rule rule = game->orders.rule;
    site_facts *facts = &relaxed->facts[relaxed->first_sites[card]];
    const lane_mask is_outside = facts[SUIT_COUNT].is_initial;
    lane_mask can_move = is_outside;
    if (rule == SWAPS_COUNTED || rule == SWAPS_FREE)
        can_move |= ~is_outside;
    can_move &= relaxed->has_column_gap;

    lane_mask entered = {};
    for (int row = 0; row < SUIT_COUNT; row++) {
        if (rule == ORDER_FIXED &&
            !(game->start_orders & game->orders.orders_with[card / LANE_WIDTH][row]))
            continue;
        facts[row].is_reachable = can_move & relaxed->vacated.bits[row * LANE_WIDTH];
        entered |= facts[row].is_reachable & is_outside;
    }
    relaxed->has_column_move |= entered;
    record_move(relaxed, card, relaxed->first_sites[card] + SUIT_COUNT, &entered, changed);
}

/* Adds the lanes in which the three `card` has a row start to `moved`. */
ALWAYS_INLINE void start_rows(const game_tables *game, relaxation *relaxed, int card,
                              lane_mask *moved, lane_mask *changed)
{
    lane_mask is_woken = relaxed->moved.bits[card] | relaxed->moved.bits[card + 1];
    if (game->orders.rule == SWAPS_COUNTED)
        is_woken |= relaxed->has_column_move;
    for (int row = 0; row < SUIT_COUNT; row++) {
        const site_facts *two = &relaxed->facts[relaxed->aligned_sites[card - 1][row]];
        const lane_mask is_awake = is_woken | relaxed->started_rows[row] |
                                   ~relaxed->asleep.bits[card - 1 + FIRST_ROW_START + row];
        const lane_mask lands = (two->is_initial | two->is_reachable) & is_awake &
                                relaxed->vacated.bits[(row * LANE_WIDTH) + 1];
        relaxed->facts[relaxed->aligned_sites[card][row]].is_reachable |= lands;
        *changed |= lands & ~relaxed->started_rows[row];
        relaxed->started_rows[row] |= lands;
        relaxed->has_column_move |= lands;
        *moved |= lands;
    }
}

/* A sleeping card stays asleep towards its predecessor's present cell until its successor moves:
 * a move of the predecessor wakes it only towards the cells where that one lands. */
ALWAYS_INLINE void move_card(const game_tables *game, relaxation *relaxed, int card,
                             lane_mask *changed)
{
    const lane_mask is_awake = ~relaxed->asleep.bits[card] | relaxed->moved.bits[card + 1];
    lane_mask moved = {};
    const size_t end = relaxed->first_sites[card + 1];
    for (size_t site = relaxed->first_sites[card]; site < end; site++) {
        const site_facts *source = &relaxed->facts[relaxed->links[site].source];
        const lane_mask lands = (source->is_reachable | (source->is_initial & is_awake)) &
                                relaxed->vacated.bits[relaxed->links[site].cell];
        relaxed->facts[site].is_reachable |= lands;
        moved |= lands;
    }
    if (card % LANE_WIDTH == 1)
        start_rows(game, relaxed, card, &moved, changed);
    record_move(relaxed, card, relaxed->first_sites[card], &moved, changed);
}

/* Applies every possible move once. That a card lands somewhere only affects higher cards, which
 * come later in the round. Every other new fact sets `changed`, so the remaining lanes have reached
 * their fixpoint. */
ALWAYS_INLINE void run_round(const game_tables *game, relaxation *relaxed, lane_mask *changed)
{
    *changed = (lane_mask){};
    for (uint64_t cards = game->cards; cards; cards &= cards - 1) {
        const int card = __builtin_ctzll(cards);
        if (card % LANE_WIDTH == 0)
            move_two(game, relaxed, card, changed);
        else
            move_card(game, relaxed, card, changed);
    }
    for (int row = 0; row < SUIT_COUNT; row++) {
        const lane_mask exits = relaxed->is_blocked[row] & relaxed->vacated.bits[row * LANE_WIDTH];
        relaxed->has_column_gap |= exits;
        relaxed->has_column_move |= exits;
    }
}

/* Sets `may_win`, and `placeable` by card. */
ALWAYS_INLINE void find_sequences(const game_tables *game, relaxation *relaxed,
                                  const lane_mask *unfinished)
{
    lane_mask is_complete[SUIT_COUNT][SUIT_COUNT];
    for (int suit = 0; suit < SUIT_COUNT; suit++) {
        lane_mask *in_sequence = is_complete[suit];
        for (int row = 0; row < SUIT_COUNT; row++)
            in_sequence[row] = ~(lane_mask){};
        for (int card = suit * LANE_WIDTH; game->cards >> card & 1; card++) {
            relaxed->placeable.bits[card] = *unfinished;
#pragma GCC unroll 4
            for (int row = 0; row < SUIT_COUNT; row++) {
                const site_facts *site = &relaxed->facts[relaxed->aligned_sites[card][row]];
                in_sequence[row] &= site->is_initial | site->is_reachable;
                relaxed->placeable.bits[card] |= in_sequence[row];
            }
        }
    }
    relaxed->may_win = *unfinished;
    for (int order = 0; order < ORDER_COUNT; order++) {
        lane_mask wins = relaxed->orders.bits[order] | relaxed->has_column_gap;
        for (int suit = 0; suit < SUIT_COUNT; suit++)
            wins &= is_complete[suit][game->orders.rows[order][suit]];
        relaxed->may_win |= wins;
    }
}

MULTIVERSIONED void relax_positions(const game_tables *game, const position *positions,
                                    size_t count, bool needs_placeable, relaxation *relaxed)
{
    slice_positions(positions, count, relaxed);
    list_sites(game, relaxed);
    init_column(game, relaxed);
    relaxed->moved = (bit_matrix){};

    lane_mask changed = ~(lane_mask){};
    for (int round = 0; round < MAX_ROUNDS && has_any_lane(&changed); round++)
        run_round(game, relaxed, &changed);
    find_sequences(game, relaxed, &changed);
    if (needs_placeable)
        transpose_bits(&relaxed->placeable);
}
