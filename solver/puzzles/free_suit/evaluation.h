/* A linear estimate of how promising a position is, for the beam. No verdict depends on it.
 *
 * The weights were tuned by SPSA on the share of random 52-card deals that a beam of 128 wins. */
#pragma once

#include "solver/puzzles/free_suit/position.h"

ALWAYS_INLINE int get_weighted_count(int weight, uint64_t set)
{
    return weight * __builtin_popcountll(set);
}

/* Returns the aligned cards that are in the same row as their suit's three. */
ALWAYS_INLINE uint64_t get_cards_in_row(const game_tables *game, const position *state)
{
    const anchor_planes threes = state->anchors >> 1 & LANE_STARTS;
    const anchor_planes differences = state->anchors ^ ((threes << FIRST_ROW_START) - threes);
    return get_aligned_cards(game, state) & ~(differences[0] | differences[1]);
}

/* Progress towards the goal. A two that enters column 0 early gives up a choice. */
ALWAYS_INLINE int evaluate_cards(const game_tables *game, const position *state)
{
    const uint64_t aligned = get_aligned_cards(game, state);
    const uint64_t linked = get_linked_cards(game, state);
    const uint64_t in_sequence = get_sequence_cards(game, state);
    const anchor_planes moved = state->anchors ^ game->start.anchors;
    return get_weighted_count(5, aligned) + get_weighted_count(-26, aligned & LANE_STARTS) +
           get_weighted_count(27, in_sequence) +
           get_weighted_count(17, in_sequence & LANE_STARTS * 0xf) +
           get_weighted_count(17, get_cards_in_row(game, state) & ~in_sequence) +
           get_weighted_count(27, linked & aligned) + get_weighted_count(11, linked & ~aligned) +
           get_weighted_count(10, linked & ~aligned & linked << 1) +
           get_weighted_count(-12, merge_planes(&moved)) - (44 * get_minimum_cost(&state->swaps));
}

/* Mobility. Gaps are worth more on the left, and side by side, where a run can move in. */
ALWAYS_INLINE int evaluate_gaps(const game_tables *game, const position *state)
{
    const uint64_t card_moves = ~LANE_STARTS & ~ROW_START_MOVES;
    const uint64_t next_in_sequence = (get_sequence_cards(game, state) + LANE_STARTS) & game->cards;
    return get_weighted_count(100, state->awake & card_moves) +
           get_weighted_count(-44, state->asleep & card_moves) +
           get_weighted_count(-24, state->asleep & get_closed_cards(game, state)) +
           get_weighted_count(-124, state->asleep & next_in_sequence) +
           get_weighted_count(56, state->gaps & LANE_STARTS) +
           get_weighted_count(22, state->gaps & LANE_STARTS * 0x1e) +
           get_weighted_count(127, state->gaps & state->gaps << 1);
}

/* Nothing can fill a gap behind a king, so kings score higher on the right. */
ALWAYS_INLINE int evaluate_kings(const game_tables *game, const position *state)
{
    const int goal_column = game->suit_length - 1;
    int score = 0;
#pragma GCC unroll 4
    for (int suit = 0; suit < SUIT_COUNT; suit++) {
        const int anchor = get_anchor(state, (suit * LANE_WIDTH) + goal_column);
        const int column = (game->offsets[suit][anchor] + goal_column) & (LANE_WIDTH - 1);
        score += (2 * column) + (35 * (column == goal_column)) + (143 * (column > goal_column));
    }
    return score;
}

ALWAYS_INLINE int evaluate_position(const game_tables *game, const position *state)
{
    return evaluate_cards(game, state) + evaluate_gaps(game, state) + evaluate_kings(game, state);
}
