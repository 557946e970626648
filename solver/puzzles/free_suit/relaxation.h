/* Delete relaxation of the free-suit game, for LANE_COUNT positions at once. */
#pragma once

#include "solver/core/bit_slicing.h"
#include "solver/puzzles/free_suit/position.h"

/* A site is a card with one of its anchors. */
constexpr int MAX_SITES = SUIT_COUNT * (MAX_RANKS - 1) * (ANCHOR_COUNT + SUIT_COUNT + 1) / 2;

typedef struct {
    lane_mask is_initial;   /* the card is there now */
    lane_mask is_reachable; /* it can move there */
} site_facts;

typedef struct {
    uint16_t source; /* the predecessor's site on its left */
    uint8_t cell;
} site_links;

/* The working memory and the results of relax_positions. */
typedef struct {
    bit_matrix anchors[ANCHOR_BITS], asleep, orders;
    bit_matrix vacated;
    bit_matrix moved; /* cards */
    site_facts facts[MAX_SITES + 1];
    site_links links[MAX_SITES + 1];
    uint16_t first_sites[64 + 1];           /* by card */
    uint16_t aligned_sites[64][SUIT_COUNT]; /* by card and row */
    lane_mask is_blocked[SUIT_COUNT], started_rows[SUIT_COUNT];
    lane_mask has_column_gap, has_column_move;

    lane_mask may_win;
    bit_matrix placeable; /* by lane: the cards that may end in a sequence */
} relaxation;

/* Computes `may_win`, and `placeable` if needed, for `count` `positions`, at most LANE_COUNT. Both
 * cover every line in which no move is played while asleep. */
void relax_positions(const game_tables *game, const position *positions, size_t count,
                     bool needs_placeable, relaxation *relaxed);
