/* Building a pattern database. */
#pragma once

#include "solver/core/search_context.h"
#include "solver/puzzles/triangle/pattern_database.h"

/* Returns the most bytes that build_pattern_database holds at once, its result included. */
size_t get_peak_build_size(abstraction pattern);

/* Returns the database of `pattern`, which has at most 128 columns; the caller frees its
 * get_database_size bytes with fewest_free. Returns nullptr if `search` has stopped, or, without
 * stopping it, if the engine has too little memory free. */
[[nodiscard]] pattern_database *
build_pattern_database(search_context *search, const spanning_tree *tree, abstraction pattern);
