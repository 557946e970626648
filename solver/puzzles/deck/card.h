/* A card in one byte, and the shape of a board of them. */
#pragma once

#include "solver/core/puzzle.h"

enum { SUIT_COUNT = 4, GAP = 0, ACE = 1, TWO = 2 };
enum { MIN_RANKS = 2, MAX_RANKS = 13, MAX_NUMBERED_RANK = 9 };

extern const fewest_puzzle cards_puzzle;

/* Suits count from 1. The next card of a suit is the next byte. */
static inline uint8_t make_card(int suit, int rank)
{
    return (uint8_t)(suit << 4 | rank);
}

static inline int get_suit(uint8_t card)
{
    return card >> 4;
}

static inline int get_rank(uint8_t card)
{
    return card & 15;
}

/* A layout of `cards` has one column more than its deck has ranks; other boards have as many. */
static inline int get_column_count(const fewest_board *board)
{
    return board->cell_count / SUIT_COUNT;
}
