/* A second implementation of the rules, and an unpruned BFS. */
#include "tests/unit/support/reference_bfs.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static bool is_triangle(const fewest_board *board)
{
    return board->cell_count == 21;
}

static bool is_montana(const fewest_board *board)
{
    return fewest_puzzle_facts(board->puzzle)->name[0] == 'm';
}

static int get_index(const fewest_board *board, fewest_cell cell)
{
    return cell.column + (is_triangle(board) ? cell.row * (cell.row + 1) / 2
                                             : cell.row * (board->cell_count / 4));
}

static fewest_cell get_cell(const fewest_board *board, int index)
{
    fewest_cell cell = {0, 0};
    while (get_index(board, (fewest_cell){(uint8_t)(cell.row + 1), 0}) <= index)
        cell.row++;
    cell.column = (uint8_t)(index - get_index(board, cell));
    return cell;
}

static bool is_legal_move(const fewest_board *board, int from, int to)
{
    const int width = board->cell_count / 4;
    if (is_montana(board) && width > 0 && to % width == 0) {
        const bool lock_twos = board->parameters.values[1];
        return board->cells[from] % 16 == 2 && !(lock_twos && from % width == 0);
    }
    if (!is_triangle(board))
        return to > 0 && board->cells[to - 1] && board->cells[from] == board->cells[to - 1] + 1;
    const fewest_cell ship = get_cell(board, from);
    const fewest_cell flagship = get_cell(board, to);
    const int rows = ship.row - flagship.row;
    return abs(rows) == 1 &&
           (ship.column == flagship.column || ship.column == flagship.column + rows);
}

int list_reference_moves(const fewest_board *board, fewest_move moves[FEWEST_MAX_OPTIONS])
{
    int count = 0;
    for (int to = 0; to < board->cell_count; to++)
        for (int from = 0; !board->cells[to] && from < board->cell_count; from++)
            if (is_legal_move(board, from, to))
                moves[count++] =
                    (fewest_move){board->cells[from], get_cell(board, from), get_cell(board, to)};
    return count;
}

void apply_reference_move(fewest_board *board, fewest_move move)
{
    board->cells[get_index(board, move.from)] = 0;
    board->cells[get_index(board, move.to)] = move.piece;
}

bool is_reference_goal(const fewest_board *board)
{
    for (int i = 0; i < board->cell_count; i++) {
        const fewest_cell cell = get_cell(board, i);
        const int expected_card = cell.column == board->cell_count / 4 - 1
                                      ? 0
                                      : board->cells[i - cell.column] + cell.column;
        if (board->cells[i] != (is_triangle(board) ? cell.row : expected_card))
            return false;
    }
    return true;
}

static uint32_t *find_slot(const reference_search *search, const uint8_t *cells)
{
    const size_t size = search->start.cell_count;
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i++)
        hash = (hash + cells[i]) * 0x2545f4914f6cdd1d;
    size_t probe = hash >> 32;
    for (;; probe++) {
        uint32_t *slot = &search->slots[probe & (2 * search->capacity - 1)];
        if (!*slot || memcmp(search->cells + (*slot - 1) * size, cells, size) == 0)
            return slot;
    }
}

static void *resize_block(void *block, size_t size)
{
    void *resized = realloc(block, size);
    if (!resized)
        abort();
    return resized;
}

static void insert_board(reference_search *search, const fewest_board *board, int depth)
{
    const size_t size = board->cell_count;
    if (search->count == search->capacity) {
        search->capacity = search->capacity ? 2 * search->capacity : 256;
        search->cells = resize_block(search->cells, search->capacity * size);
        memset(search->cells + search->count * size, 0, (search->capacity - search->count) * size);
        search->depths = resize_block(search->depths, search->capacity * sizeof *search->depths);
        search->slots = resize_block(search->slots, 2 * search->capacity * sizeof *search->slots);
        memset(search->slots, 0, 2 * search->capacity * sizeof *search->slots);
        for (size_t i = 0; i < search->count; i++)
            *find_slot(search, search->cells + i * size) = (uint32_t)i + 1;
    }
    uint32_t *slot = find_slot(search, board->cells);
    if (*slot)
        return;
    memcpy(search->cells + search->count * size, board->cells, size);
    search->depths[search->count++] = (uint16_t)depth;
    *slot = (uint32_t)search->count;
}

fewest_board get_reached_board(const reference_search *search, size_t index)
{
    fewest_board board = search->start;
    memcpy(board.cells, search->cells + index * board.cell_count, board.cell_count);
    return board;
}

reference_search run_reference_bfs(const fewest_board *start, int max_depth)
{
    reference_search search = {.start = *start};
    insert_board(&search, start, 0);
    for (size_t next = 0; next < search.count && search.depths[next] < max_depth; next++) {
        const fewest_board board = get_reached_board(&search, next);
        fewest_move moves[FEWEST_MAX_OPTIONS];
        for (int i = list_reference_moves(&board, moves) - 1; i >= 0; i--) {
            fewest_board child = board;
            apply_reference_move(&child, moves[i]);
            insert_board(&search, &child, search.depths[next] + 1);
        }
    }
    return search;
}

int get_reference_depth(const reference_search *search, const fewest_board *board)
{
    const uint32_t slot = *find_slot(search, board->cells);
    return slot ? search->depths[slot - 1] : NO_SOLUTION;
}

void free_reference_search(reference_search *search)
{
    free(search->cells);
    free(search->depths);
    free(search->slots);
}

int find_reference_optimum(const fewest_board *board)
{
    reference_search search = run_reference_bfs(board, INT_MAX);
    int optimum = NO_SOLUTION;
    for (size_t i = 0; i < search.count && optimum == NO_SOLUTION; i++) {
        const fewest_board reached = get_reached_board(&search, i);
        if (is_reference_goal(&reached))
            optimum = search.depths[i];
    }
    free_reference_search(&search);
    return optimum;
}
