/* The rules that both card games share. */
#include "solver/puzzles/deck/rules.h"
#include "solver/core/board.h"
#include "solver/core/error.h"

#include <assert.h>
#include <string.h>

int get_card_row_length(int row, int cell_count)
{
    (void)row;
    return cell_count / SUIT_COUNT;
}

int count_gaps(const fewest_board *board)
{
    int gap_count = 0;
    for (int i = 0; i < board->cell_count; i++)
        gap_count += board->cells[i] == GAP;
    return gap_count;
}

bool has_whole_deck(const fewest_board *board, int rank_count)
{
    if (board->cell_count % SUIT_COUNT != 0 || rank_count < MIN_RANKS || rank_count > MAX_RANKS)
        return false;
    /* Every move is validated, so this has no branch. A byte that is no card sets the bit of rank
     * 0, and a duplicate leaves fewer bits than cards. */
    card_mask present = 0;
    int card_count = 0;
    for (int i = 0; i < board->cell_count; i++) {
        const unsigned index = (uint8_t)(board->cells[i] - make_card(1, 0));
        present |= (card_mask)(board->cells[i] != GAP) << (index < 64 ? index : 0);
        card_count += board->cells[i] != GAP;
    }
    const int lowest_rank = get_lowest_rank(board);
    return present == get_deck_mask(lowest_rank, rank_count) &&
           card_count == SUIT_COUNT * (rank_count - lowest_rank + 1);
}

int get_sequence_length(const fewest_board *board, int row)
{
    const int column_count = get_column_count(board);
    const uint8_t *cards = &board->cells[(ptrdiff_t)row * column_count];
    if (get_rank(cards[0]) != get_lowest_rank(board))
        return 0;
    int length = 1;
    while (length < column_count && cards[length] == cards[0] + length)
        length++;
    return length;
}

int count_placed_cards(const fewest_board *board)
{
    int placed_count = get_lowest_rank(board) == ACE ? -SUIT_COUNT : 0;
    for (int row = 0; row < SUIT_COUNT; row++)
        placed_count += get_sequence_length(board, row);
    return placed_count;
}

bool is_card_goal(const fewest_board *board)
{
    return count_placed_cards(board) == SUIT_COUNT * (get_rank_count(board) - 1);
}

/* Returns the card that may follow `card`, or GAP if none may. */
static uint8_t get_successor(const fewest_board *board, uint8_t card)
{
    return card == GAP || get_rank(card) == get_rank_count(board) ? GAP : (uint8_t)(card + 1);
}

static fewest_move make_move(const fewest_board *board, int from, int to)
{
    const int column_count = get_column_count(board);
    return (fewest_move){board->cells[from],
                         {(uint8_t)(from / column_count), (uint8_t)(from % column_count)},
                         {(uint8_t)(to / column_count), (uint8_t)(to % column_count)}};
}

int list_card_moves(const fewest_board *board, bool lock_twos, fewest_move *moves)
{
    const int column_count = get_column_count(board);
    int move_count = 0;
    for (int to = 0; to < board->cell_count; to++) {
        if (board->cells[to] != GAP)
            continue;
        if (to % column_count == 0) {
            for (int from = 0; from < board->cell_count; from++)
                if (get_rank(board->cells[from]) == TWO && !(lock_twos && from % column_count == 0))
                    moves[move_count++] = make_move(board, from, to);
            continue;
        }
        const uint8_t card = get_successor(board, board->cells[to - 1]);
        if (card != GAP) {
            const uint8_t *from = memchr(board->cells, card, board->cell_count);
            assert(from);
            moves[move_count++] = make_move(board, (int)(from - board->cells), to);
        }
    }
    return move_count;
}

void explain_illegal_card_move(const fewest_board *board, fewest_move move, fewest_error *error)
{
    const fewest_cell to = move.to;
    char name[FEWEST_NAME_SIZE];
    if (get_piece(board, to) != GAP) {
        set_error(error, "[%d,%d] is not a gap", to.row, to.column);
    } else if (to.column == 0 && get_rank(move.piece) != TWO) {
        set_error(error, "only a two can fill the gap at [%d,0]", to.row);
    } else if (to.column == 0) {
        fewest_format_piece(board, move.piece, name);
        set_error(error, "%s cannot leave [%d,0], as lock_twos is set", name, move.from.row);
    } else {
        const uint8_t left = get_piece(board, (fewest_cell){to.row, (uint8_t)(to.column - 1)});
        const uint8_t successor = get_successor(board, left);
        fewest_format_piece(board, successor ? successor : left, name);
        if (successor)
            set_error(error, "only %s can fill the gap at [%d,%d]", name, to.row, to.column);
        else
            set_error(error, "nothing can fill the gap at [%d,%d], as it follows %s", to.row,
                      to.column, left == GAP ? "another gap" : name);
    }
}
