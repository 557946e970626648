/* Shuffled deals and redeals for both card games. */
#include "solver/puzzles/deck/shuffle.h"
#include "solver/puzzles/deck/rules.h"

#include <assert.h>

void shuffle_deck(random_stream *random, const fewest_puzzle *puzzle, int ranks,
                  fewest_board *board)
{
    *board = (fewest_board){.puzzle = puzzle, .named = ranks > MAX_NUMBERED_RANK};
    for (int suit = 1; suit <= SUIT_COUNT; suit++)
        for (int rank = ACE; rank <= ranks; rank++)
            board->cells[board->cell_count++] =
                rank == ACE && !puzzle->facts.has_layout ? GAP : make_card(suit, rank);
    shuffle_bytes(random, board->cells, board->cell_count);
}

void redeal_cards(fewest_board *board, uint64_t seed, fewest_gap_placement gaps)
{
    const int column_count = get_column_count(board);
    const bool is_gap_fixed = gaps == FEWEST_GAPS_AFTER_SEQUENCE;
    uint8_t cards[FEWEST_MAX_CELLS] = {};
    uint8_t target_cells[FEWEST_MAX_CELLS];
    int card_count = 0;
    int target_count = 0;
    for (int row = 0; row < SUIT_COUNT; row++) {
        const int sequence_end = row * column_count + get_sequence_length(board, row);
        for (int cell = sequence_end; cell < (row + 1) * column_count; cell++) {
            if (board->cells[cell] != GAP || !is_gap_fixed)
                cards[card_count++] = board->cells[cell];
            if (cell != sequence_end || !is_gap_fixed)
                target_cells[target_count++] = (uint8_t)cell;
            board->cells[cell] = GAP;
        }
    }
    assert(card_count == target_count);

    /* No generated board has this index, so a redeal is independent of the seed's deals. */
    random_stream random = create_random_stream(seed, UINT64_MAX);
    shuffle_bytes(&random, cards, card_count);
    for (int i = 0; i < target_count; i++)
        board->cells[target_cells[i]] = cards[i];
}
