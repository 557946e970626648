/* Choosing the positions of a layer that a beam search keeps. */
#pragma once

#include "solver/puzzles/free_suit/position.h"
#include "solver/puzzles/free_suit/trail.h"

typedef struct {
    position *positions;
    trail_step *steps;
    size_t count;
} position_layer;

/* A wider beam is for the deals that need an unlikely move. */
constexpr size_t MAX_GREEDY_WIDTH = 1024;

/* Returns the moves that are hardly ever worth delaying: those that extend a sequence, and those of
 * a closed card to behind a predecessor that is itself linked. Once a narrow beam has dropped
 * positions anyway, it plays such a move alone. */
ALWAYS_INLINE uint64_t get_greedy_moves(const game_tables *game, const position *state)
{
    const uint64_t linked = get_linked_cards(game, state);
    const uint64_t next_in_sequence = get_sequence_cards(game, state) + LANE_STARTS;
    return state->awake & game->cards & ~LANE_STARTS &
           (next_in_sequence | (get_closed_cards(game, state) & linked << 1));
}

/* Reduces `layer`, which has more than `width` positions, to the best `width`, in their order.
 * `block` is working memory. Returns false after stopping the search. */
bool select_beam(search_context *search, const game_tables *game, size_t width,
                 scratch_block *block, position_layer *layer);
