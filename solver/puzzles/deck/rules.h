/* The rules that both card games share. Unless noted, a function takes a valid board that is laid
 * out. The games differ in column 0, which holds the aces in `cards` and takes twos in Montana. */
#pragma once

#include "solver/puzzles/deck/card.h"

/* A set of cards, with 16 bits for each suit. */
typedef uint64_t card_mask;

static inline card_mask get_card_bit(uint8_t card)
{
    return (card_mask)1 << (card - make_card(1, 0));
}

/* Returns the cards of all suits from `lowest_rank` to `highest_rank`. */
static inline card_mask get_deck_mask(int lowest_rank, int highest_rank)
{
    return (((card_mask)2 << highest_rank) - ((card_mask)1 << lowest_rank)) * 0x0001000100010001;
}

/* Returns the rank that starts a row in the goal. It takes any board of a card game. */
static inline int get_lowest_rank(const fewest_board *board)
{
    return board->puzzle->facts.has_layout ? ACE : TWO;
}

/* Returns the number of ranks, which is also the highest rank. */
static inline int get_rank_count(const fewest_board *board)
{
    return get_column_count(board) - board->puzzle->facts.has_layout;
}

/* These two take any cells. The second returns whether they hold each card of the game's deck of
 * `rank_count` ranks once, and otherwise only gaps. */
int count_gaps(const fewest_board *board);
bool has_whole_deck(const fewest_board *board, int rank_count);

/* Returns the number of cards of `row` that are in sequence from column 0, an ace included. */
int get_sequence_length(const fewest_board *board, int row);

/* Returns the number of cards in all sequences, aces not counted. */
int count_placed_cards(const fewest_board *board);

/* Lists the legal moves by gap and then by card, both in reading order. With `lock_twos`, a two
 * does not leave column 0. */
int list_card_moves(const fewest_board *board, bool lock_twos, fewest_move *moves);

/* Members of both games' puzzle_rules. */
int get_card_row_length(int row, int cell_count);
void explain_illegal_card_move(const fewest_board *board, fewest_move move, fewest_error *error);
bool is_card_goal(const fewest_board *board);
