/* Telling a title above the boards from a row with a typing error. */
#pragma once

#include "solver/notation/cell_buffer.h"

/* Returns whether the start of a line, `line`, is so unlike a board that it may become a title. */
bool may_become_title(const fewest_puzzle *puzzle, cell_span line);

/* Returns whether the whole `line` is a title. */
bool is_title(const fewest_puzzle *puzzle, cell_span line);
