/* A position as the free-suit search sees it.
 *
 * A cell is 16 * row + column, and a card is 16 * suit + the column that it has in the goal, so a
 * set of either is one word and the successor of card c is c + 1.
 *
 * A card other than a two only ever moves behind its predecessor. So its cell is always its goal
 * column plus one of 16 offsets, its anchor. Anchors 0 to 3 are the rows' starts: such a card is
 * "aligned". Anchor 4 + k is the offset at which card k of the suit was dealt. A move gives a card
 * its predecessor's anchor, and the anchors of all cards are an exact key. A two has anchor 0 in
 * column 0, whatever its row (see suit_order.h), and anchor 4 outside it. */
#pragma once

#include "solver/puzzles/free_suit/suit_order.h"

#include <assert.h>

constexpr int LANE_WIDTH = 16; /* bits of a word for each row or suit */
constexpr int ANCHOR_BITS = 4;
constexpr int ANCHOR_COUNT = 1 << ANCHOR_BITS;
constexpr int FIRST_DEALT_ANCHOR = SUIT_COUNT;
constexpr uint64_t LANE_STARTS = 0x0001000100010001; /* column 0, or the twos */

/* A move is a card, or one of the four codes after a suit's cards, a "row start": the suit's three
 * lands in column 1 of row code - FIRST_ROW_START. The move of a two is its "entry" to column 0. */
constexpr int FIRST_ROW_START = MAX_RANKS - 1;
constexpr uint64_t ROW_START_MOVES = LANE_STARTS * 0xf << FIRST_ROW_START;

/* Plane b has bit b of each card's anchor. */
typedef uint64_t anchor_planes __attribute__((vector_size(ANCHOR_BITS * 8), aligned(8)));

typedef struct {
    anchor_planes anchors;
    order_costs swaps;
    uint64_t gaps;   /* cells; of those in column 0 only the number is meaningful */
    uint64_t asleep; /* moves that are not to be tried: see layered_search.c */
    uint64_t awake;  /* legal moves that are not asleep */
} position;

/* What is constant throughout one search. */
typedef struct {
    int suit_length; /* cards from the two up */
    int card_count;
    uint64_t cards;
    uint64_t cells;
    int offsets[SUIT_COUNT][ANCHOR_COUNT];
    uint16_t used_anchors[SUIT_COUNT];
    uint8_t anchor_behind_two[SUIT_COUNT]; /* while that two is outside column 0 */
    uint64_t blockers[SUIT_COUNT];         /* by row: the card that blocks column 0, if any */
    /* By cell: the cards other than kings that can be on its left, and their anchors there. */
    uint64_t left_cards[64];
    anchor_planes left_anchors[64];
    order_set start_orders; /* that agree with the twos of the starting board */
    position start;
    order_tables orders;
} game_tables;

/* `board` is a Montana board, or for ORDER_FIXED a layout of `cards`, whose column 1 counts as
 * column 0. */
void pack_board(const fewest_board *board, swap_rule rule, game_tables *game);

/* Updates `child->swaps` for `move`, which is an entry, a row start or the exit of a blocker. */
void update_column(game_tables *game, const position *parent, int move, position *child);

column_state get_column_state(const game_tables *game, const position *state);

/* Returns the orders in which `move` is legal in `column`. */
order_set get_move_orders(const game_tables *game, column_state column, int move);

ALWAYS_INLINE uint64_t get_bit(int index)
{
    return (uint64_t)1 << (index & 63);
}

ALWAYS_INLINE uint64_t merge_planes(const anchor_planes *planes)
{
    return (*planes)[0] | (*planes)[1] | (*planes)[2] | (*planes)[3];
}

ALWAYS_INLINE int get_anchor(const position *state, int card)
{
    const anchor_planes bits = (state->anchors >> card & 1) << (anchor_planes){0, 1, 2, 3};
    return (int)merge_planes(&bits);
}

ALWAYS_INLINE void set_anchor(anchor_planes *anchors, int card, int anchor)
{
    const anchor_planes bits = (uint64_t)anchor >> (anchor_planes){0, 1, 2, 3} & 1;
    *anchors = (*anchors & ~get_bit(card)) | bits << card;
}

ALWAYS_INLINE uint64_t get_aligned_cards(const game_tables *game, const position *state)
{
    return game->cards & ~(state->anchors[2] | state->anchors[3]);
}

/* Returns the cards, from the fours up, that lie directly behind their predecessor. */
ALWAYS_INLINE uint64_t get_linked_cards(const game_tables *game, const position *state)
{
    const anchor_planes differences = state->anchors ^ state->anchors << 1;
    return game->cards & ~merge_planes(&differences) & ~(LANE_STARTS * 3);
}

/* Returns the cards that nothing can move behind: kings, and those whose successor is there. */
ALWAYS_INLINE uint64_t get_closed_cards(const game_tables *game, const position *state)
{
    return LANE_STARTS << (game->suit_length - 1) | get_linked_cards(game, state) >> 1;
}

/* Returns the cards that are in sequence if each two in column 0 is in its three's row. */
ALWAYS_INLINE uint64_t get_sequence_cards(const game_tables *game, const position *state)
{
    const uint64_t candidates =
        get_aligned_cards(game, state) & (get_linked_cards(game, state) | LANE_STARTS * 3);
    return candidates & ~(candidates + LANE_STARTS);
}

/* Returns the card that `move` moves. */
ALWAYS_INLINE int get_moved_card(int move)
{
    return get_bit(move) & ROW_START_MOVES ? (move & -LANE_WIDTH) + 1 : move;
}

ALWAYS_INLINE uint64_t list_row_starts(const game_tables *game, const position *state)
{
    const order_set orders = get_reachable_orders(&state->swaps);
    uint64_t moves = 0;
    for (uint64_t gaps = state->gaps & LANE_STARTS << 1; gaps; gaps &= gaps - 1) {
        const int row = __builtin_ctzll(gaps) / LANE_WIDTH;
#pragma GCC unroll 4
        for (int suit = 0; suit < SUIT_COUNT; suit++)
            moves |= (uint64_t)((orders & game->orders.orders_with[suit][row]) != 0)
                     << ((suit * LANE_WIDTH) + FIRST_ROW_START + row);
    }
    const uint64_t entered_twos = get_aligned_cards(game, state) & game->cards >> 1 & LANE_STARTS;
    return moves & entered_twos * 0xf << FIRST_ROW_START;
}

/* For ORDER_FIXED this includes entries to a blocked row, which lead to no reachable order. */
ALWAYS_INLINE uint64_t list_legal_moves(const game_tables *game, const position *state)
{
    uint64_t predecessors = 0;
    uint64_t gaps = state->gaps;
#pragma GCC unroll 4
    for (int i = 0; i < SUIT_COUNT; i++, gaps &= gaps - 1) {
        const int gap = __builtin_ctzll(gaps);
        const anchor_planes differences = state->anchors ^ game->left_anchors[gap];
        predecessors |= game->left_cards[gap] & ~merge_planes(&differences);
    }
    const uint64_t entries = state->gaps & LANE_STARTS ? state->anchors[2] & LANE_STARTS : 0;
    const uint64_t row_starts = state->gaps & LANE_STARTS << 1 ? list_row_starts(game, state) : 0;
    return predecessors << 1 | entries | row_starts;
}

/* Sets all of `child` but `asleep` and `awake`. Returns whether column 0 was involved. */
ALWAYS_INLINE bool play_move(game_tables *game, const position *parent, int move, position *child)
{
    const int card = get_moved_card(move);
    const int column = card % LANE_WIDTH;
    const int suit = card / LANE_WIDTH;
    const int from = game->offsets[suit][get_anchor(parent, card)] + column;
    child->anchors = parent->anchors;
    child->swaps = parent->swaps;

    uint64_t target;
    if (column >= 2) {
        child->anchors ^= (parent->anchors ^ parent->anchors << 1) & get_bit(card);
        target = get_bit(game->offsets[suit][get_anchor(child, card)] + column);
    } else if (column == 1) {
        const int anchor =
            move == card ? game->anchor_behind_two[suit] : (move % LANE_WIDTH) - FIRST_ROW_START;
        set_anchor(&child->anchors, card, anchor);
        target = get_bit(game->offsets[suit][anchor] + column);
    } else {
        set_anchor(&child->anchors, card, 0);
        target = parent->gaps & LANE_STARTS & -(parent->gaps & LANE_STARTS);
    }
    assert(parent->gaps & target);
    child->gaps = (parent->gaps ^ target) | get_bit(from);

    const bool involves_column = column == 0 || move != card || from % LANE_WIDTH == 0;
    if (involves_column)
        update_column(game, parent, move, child);
    return involves_column;
}
