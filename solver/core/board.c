/* A board's shape, and playing moves on it. */
#include "solver/core/board.h"
#include "solver/core/error.h"
#include "solver/core/puzzle.h"

#include <string.h>

bool has_board_shape(const fewest_board *board)
{
    return board && board->puzzle && board->cell_count <= FEWEST_MAX_CELLS;
}

bool is_valid_board(const fewest_board *board)
{
    return has_board_shape(board) && board->puzzle->rules->has_valid_cells(board);
}

int fewest_row_count(const fewest_board *board)
{
    return has_board_shape(board) ? board->puzzle->rules->row_count : 0;
}

int fewest_row_length(const fewest_board *board, int row)
{
    if (row < 0 || row >= fewest_row_count(board))
        return 0;
    return board->puzzle->rules->get_row_length(row, board->cell_count);
}

static int get_cell_index(const fewest_board *board, fewest_cell cell)
{
    int index = cell.column;
    for (int row = 0; row < cell.row; row++)
        index += board->puzzle->rules->get_row_length(row, board->cell_count);
    return index;
}

uint8_t get_piece(const fewest_board *board, fewest_cell cell)
{
    return board->cells[get_cell_index(board, cell)];
}

void apply_move(fewest_board *board, fewest_move move)
{
    board->cells[get_cell_index(board, move.from)] = 0;
    board->cells[get_cell_index(board, move.to)] = move.piece;
}

static void lay_out_valid_board(fewest_board *board)
{
    if (board->puzzle->facts.has_layout)
        board->puzzle->rules->lay_out_deal(board);
}

void fewest_lay_out(fewest_board *board)
{
    if (is_valid_board(board))
        lay_out_valid_board(board);
}

fewest_board get_layout(const fewest_board *board)
{
    fewest_board layout = *board;
    lay_out_valid_board(&layout);
    return layout;
}

int fewest_legal_moves(const fewest_board *board, fewest_move moves[FEWEST_MAX_OPTIONS])
{
    if (!is_valid_board(board) || !moves)
        return 0;
    const fewest_board layout = get_layout(board);
    return board->puzzle->rules->list_moves(&layout, moves);
}

bool fewest_is_goal(const fewest_board *board)
{
    if (!is_valid_board(board))
        return false;
    const fewest_board layout = get_layout(board);
    return board->puzzle->rules->is_goal(&layout);
}

static bool check_cell(const fewest_board *board, fewest_cell cell, fewest_error *error)
{
    if (cell.column < fewest_row_length(board, cell.row))
        return true;
    return set_error(error, "[%d,%d] is off the board", cell.row, cell.column);
}

static bool is_same_cell(fewest_cell a, fewest_cell b)
{
    return a.row == b.row && a.column == b.column;
}

bool fewest_play(fewest_board *board, fewest_move move, fewest_error *error)
{
    if (!is_valid_board(board))
        return set_error(error, "board is not valid");
    lay_out_valid_board(board);
    if (!check_cell(board, move.from, error) || !check_cell(board, move.to, error))
        return false;

    uint8_t piece = get_piece(board, move.from);
    if (move.piece && move.piece != piece) {
        char claimed[FEWEST_NAME_SIZE];
        char found[FEWEST_NAME_SIZE];
        fewest_format_piece(board, move.piece, claimed);
        fewest_format_piece(board, piece, found);
        return set_error(error, "[%d,%d] holds %s, not %s", move.from.row, move.from.column, found,
                         claimed);
    }
    move.piece = piece;

    fewest_move legal[FEWEST_MAX_OPTIONS];
    int count = board->puzzle->rules->list_moves(board, legal);
    for (int i = 0; i < count; i++) {
        if (is_same_cell(legal[i].from, move.from) && is_same_cell(legal[i].to, move.to)) {
            apply_move(board, move);
            return true;
        }
    }
    board->puzzle->rules->explain_illegal_move(board, move, error);
    return false;
}

bool fewest_redeal(fewest_board *board, uint64_t seed, fewest_gap_placement gaps,
                   fewest_error *error)
{
    if (!is_valid_board(board))
        return set_error(error, "board is not valid");
    if (!board->puzzle->facts.has_redeal)
        return set_error(error, "the %s puzzle has no redeal", board->puzzle->facts.name);
    if (gaps != FEWEST_GAPS_AFTER_SEQUENCE && gaps != FEWEST_GAPS_RANDOM)
        return set_error(error, "gaps=%d is not a fewest_gap_placement", (int)gaps);
    lay_out_valid_board(board);
    board->puzzle->rules->redeal_cards(board, seed, gaps);
    return true;
}

bool is_solution(const fewest_board *board, const fewest_move *moves, int count)
{
    fewest_board position = *board;
    for (int i = 0; i < count; i++)
        if (!fewest_play(&position, moves[i], nullptr))
            return false;
    return fewest_is_goal(&position);
}

bool has_same_cells(const fewest_board *first, const fewest_board *second)
{
    return memcmp(first->cells, second->cells, first->cell_count) == 0;
}
