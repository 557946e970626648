/* Montana's descriptor and parameters. A board is 4 x R cells: the ranks 2 to R, and four gaps. */
#pragma once

#include "solver/core/puzzle.h"

/* Indices into fewest_parameters.values. */
enum { MONTANA_RANKS, MONTANA_LOCK_TWOS, MONTANA_OPTIMAL };

extern const fewest_puzzle montana_puzzle;
