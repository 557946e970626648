/* A layout in the form that the search expands.
 *
 * A cell's index is row * stride + column, and a card's index is that of its home, the cell that it
 * has in the goal. So a set of cells or of cards is one word, and the successor of card c is c + 1.
 *
 * A card only ever moves to the cell after its predecessor. So wherever it lies, it is k cells
 * after the initial cell of the card k ranks lower, for some k; that card is its anchor. A move
 * gives a card its predecessor's anchor. Two things follow:
 *   - Anchors only decrease. No layout repeats, and a card moves at most once for each lower card.
 *   - Anchors never decrease along a suit, so card + anchor, the card's key index, strictly
 *     increases. The set of key indices is therefore an exact key: its nth member is card n's. */
#pragma once

#include "solver/puzzles/deck/card.h"
#include "solver/puzzles/fixed_suit/search_tree.h"

#include <stddef.h>

/* Decks of up to seven ranks fit the narrow stride, which halves the key and key_indices. */
constexpr int NARROW_STRIDE = 8;
constexpr int WIDE_STRIDE = 16;
constexpr int MAX_CELL_COUNT = SUIT_COUNT * WIDE_STRIDE;
constexpr int CARDS_PER_KEY_WORD = 32;

typedef uint64_t cell_set;
typedef uint64_t card_set;

/* A position is a card with an anchor, and so a card in a cell. */
constexpr int MAX_POSITION_COUNT = SUIT_COUNT * MAX_RANKS * (MAX_RANKS + 1) / 2;

/* Sets in which each card has bits of its own, in one vector so that a move updates all at once. */
typedef uint64_t placement_vector
    __attribute__((vector_size(4 * sizeof(uint64_t)), aligned(8), may_alias));
enum {
    KEY_WORDS = 0, /* two; the narrow stride uses only the first */
    OCCUPIED_CELLS = 2,
    FILLABLE_CELLS = 3, /* those after a card that is not a king */
};

typedef card_set status_vector __attribute__((vector_size(2 * sizeof(card_set)), aligned(8)));
enum {
    HOME_CARDS,
    UNFOLLOWABLE_CARDS, /* those that their successor cannot move behind */
};

typedef struct {
    placement_vector placement;
    status_vector status;
    cell_set awake_gaps; /* the complement of the sleep set */
    search_node node;
    /* By cell; undefined for a gap. Only the first SUIT_COUNT * stride are stored. */
    uint8_t key_indices[MAX_CELL_COUNT];
} packed_layout;

/* What a position contributes to a layout. */
typedef struct {
    placement_vector placement; /* toggled when the card arrives or leaves */
    status_vector status;       /* set when it arrives, after `card` is cleared */
    card_set card;
    int heuristic; /* a lower bound on the card's remaining moves, times heuristic_weight */
} position_effect;

/* What is constant throughout one search. */
typedef struct {
    alignas(64) position_effect effects[MAX_POSITION_COUNT];
    /* Byte offsets into `effects`, by key index and by the number of cards from this one to the
     * end of its key word. */
    uint16_t effect_offsets[2 * MAX_CELL_COUNT][CARDS_PER_KEY_WORD];
    int cell_offsets[MAX_CELL_COUNT]; /* card c with anchor a is in cell c + cell_offsets[a] */
    int last_cards[MAX_CELL_COUNT];   /* by anchor: the highest that still fits in the row */
    int stride;
    int heuristic_weight;
    card_set aces, cards;
    card_set anchors;      /* those of the initial layout, which include all later ones */
    card_set home_anchors; /* those, other than aces, that start at their home */
    packed_layout initial;
} packed_problem;

static inline uint64_t make_bit(size_t index)
{
    return (uint64_t)1 << index % 64;
}

static inline size_t get_layout_size(int stride)
{
    return offsetof(packed_layout, key_indices) + ((size_t)stride * SUIT_COUNT);
}

static inline packed_layout *get_packed_layout(void *layouts, size_t index, int stride)
{
    return (packed_layout *)(void *)((char *)layouts + (index * get_layout_size(stride)));
}

/* Fills in `problem` from `layout`. The estimates are admissible if `heuristic_weight` is 1. */
void pack_problem(const fewest_board *layout, int heuristic_weight, packed_problem *problem);
