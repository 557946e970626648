/* The deals of PySolFC's game numbers. */
#pragma once

#include "solver/fewest.h"

#define PYSOLFC_PREFIX "pysolfc:"
#define PYSOLFC_HELP                                                                               \
    "a PySolFC game is pysolfc: and 1 to 20 digits, with no space or comma, in place of the "      \
    "whole board"

/* Writes to `board` the 52 cards, aces included, that PySolFC deals row by row for the game whose
 * number is the `length` `digits`. Returns false unless they are 1 to 20 decimal digits. */
bool deal_pysolfc_game(const char *digits, size_t length, fewest_board *board);
