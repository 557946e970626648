/* Dead-end detection by delete relaxation, for many layouts at once. */
#pragma once

#include "solver/core/bit_slicing.h"
#include "solver/core/search_context.h"
#include "solver/puzzles/fixed_suit/packed_layout.h"

/* Removes from the `*count` `indices` into `layouts` some that provably have no solution in which
 * each sleeping move waits for a neighbour of its card to move. `*count` is at most twice
 * LANE_COUNT. Returns false if `workspace` cannot grow, which stops the search. */
[[nodiscard]] bool prune_dead_ends(search_context *search, scratch_block *workspace,
                                   const packed_problem *problem, void *layouts, uint32_t *indices,
                                   size_t *count);
