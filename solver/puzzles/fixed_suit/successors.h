/* The moves that the search tries from a layout, and the layouts that they lead to.
 *
 * Two moves commute unless their cards are neighbours in a suit: a gap has one possible filler,
 * which only the card on its left decides. So most orders of moves are redundant, and two rules of
 * partial-order reduction remove them. */
#pragma once

#include "solver/core/cpu.h"
#include "solver/puzzles/fixed_suit/packed_layout.h"

/* Returns the gaps to fill.
 *
 * Urgent moves. Take the first card of a suit that is not home, with its home a gap. The cards
 * before it never move again, so its one move is to go home, and every solution has that move.
 * Only a move of its successor could need it to wait, and there can be none if it is a king, lies
 * in the last column, or has its successor behind it already. Then the move commutes to the front
 * of any solution, and only the first such move is tried.
 *
 * Sleep sets. A move into an earlier gap than the one that an ancestor filled sleeps until a
 * neighbour of its card moves. If the canonical solution (see search.c) played it while asleep, it
 * would commute back to that ancestor and give an earlier solution. */
ALWAYS_INLINE cell_set select_gaps(const packed_layout *layout, card_set aces)
{
    const card_set home = layout->status[HOME_CARDS];
    const cell_set gaps = ~layout->placement[OCCUPIED_CELLS];
    const cell_set urgent = (home + aces) & ~home & layout->status[UNFOLLOWABLE_CARDS] & gaps;
    const cell_set legal = layout->placement[FILLABLE_CELLS] & gaps;
    return ((urgent & -urgent) | (legal & -(cell_set)(urgent == 0))) & layout->awake_gaps;
}

ALWAYS_INLINE const position_effect *get_effect(const packed_problem *problem, size_t key_index,
                                                size_t remaining_count)
{
    return (const void *)((const char *)problem->effects +
                          problem->effect_offsets[key_index][remaining_count]);
}

/* Writes the child of `parent`, whose node is `parent_node`, that fills `gap`. */
ALWAYS_INLINE void fill_gap(const packed_problem *restrict problem,
                            const packed_layout *restrict parent, uint32_t parent_node, size_t gap,
                            packed_layout *restrict child, int stride)
{
    /* The card before the gap has the key bit at `index`. The next bit is the card that moves. */
    const size_t index = parent->key_indices[gap - 1];
    for (int i = 0; i < SUIT_COUNT * stride; i += sizeof(placement_vector))
        *(placement_vector *)(void *)(child->key_indices + i) =
            *(const placement_vector *)(const void *)(parent->key_indices + i);
    child->key_indices[gap] = (uint8_t)(index + 1);
    child->node.parent = parent_node;
    child->node.gap = (uint8_t)gap;

    const uint64_t key = parent->placement[KEY_WORDS + (stride == NARROW_STRIDE ? 0 : index / 64)];
    const uint64_t higher_bits = key >> index % 64 >> 1;
    const uint64_t lower_bits = (key & (make_bit(index) - 1)) | 1;
    const size_t remaining_count = (size_t)__builtin_popcountll(higher_bits);
    const position_effect *to = get_effect(problem, index + 1, remaining_count);
    const position_effect *from =
        get_effect(problem, index + 1 + (size_t)__builtin_ctzll(higher_bits), remaining_count);
    const position_effect *second_predecessor = get_effect(
        problem, (index | 63) - (size_t)__builtin_clzll(lower_bits), remaining_count + 2);

    child->placement = parent->placement ^ from->placement ^ to->placement;
    child->status = (parent->status & ~to->card) | to->status;
    /* Wake the gaps that the card's neighbours were to fill. Below a two there is only the ace, and
     * the third position is then one whose gap never sleeps. */
    child->awake_gaps = parent->awake_gaps | from->placement[FILLABLE_CELLS] |
                        second_predecessor->placement[FILLABLE_CELLS];
    child->node.estimate = (uint16_t)(parent->node.estimate + 1 + to->heuristic - from->heuristic);
}
