/* The parameters of `cards`, and the test that distinguishes its layouts. */
#pragma once

#include "solver/core/puzzle.h"

/* Indices into fewest_parameters.values. */
enum { CARDS_RANKS, CARDS_ACE_ORDER };

/* Values of CARDS_ACE_ORDER. */
enum { ACES_BY_SUIT, ACES_AS_DEALT };

/* Returns whether all four rows start with an ace, if `board` is cut into `column_count` columns.
 */
bool has_leading_aces(const fewest_board *board, int column_count);
