/* The notation that both card games share: the spelling of a card, and what is wrong with a deck.
 */
#pragma once

#include "solver/notation/puzzle_notation.h"

/* The `parse_piece` and `format_piece` of a card game. */
bool parse_card(const char *word, size_t length, uint8_t *card, bool *is_named);
size_t format_card(uint8_t card, bool is_named, char *name);

/* Reports a board whose cells do not make four equal rows, or whose `rank_count` is out of range.
 * Returns whether it did. */
bool explain_deck_size(const fewest_board *board, int rank_count, board_report *report);

/* Appends "the board has 3 gaps", with their locations. */
void append_gap_count(const fewest_board *board, board_report *report);

/* Appends the cards that are not in the deck of `rank_count` ranks, the duplicates and the missing
 * cards, if there are any. */
void append_card_faults(const fewest_board *board, int rank_count, board_report *report);
