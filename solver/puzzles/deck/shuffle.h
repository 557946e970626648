/* Shuffled deals and redeals for both card games. */
#pragma once

#include "solver/core/random.h"
#include "solver/fewest.h"

/* Deals a shuffled deck of `ranks` ranks as a board of `puzzle`. In a puzzle without a layout step
 * (Montana) the aces become gaps; the same `random` gives both games the same order of cards. */
void shuffle_deck(random_stream *random, const fewest_puzzle *puzzle, int ranks,
                  fewest_board *board);

/* The `redeal_cards` of both card games. */
void redeal_cards(fewest_board *board, uint64_t seed, fewest_gap_placement gaps);
