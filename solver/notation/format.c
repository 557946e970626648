/* Boards, pieces and answers as text. */
#include "solver/core/board.h"
#include "solver/core/puzzle.h"
#include "solver/notation/puzzle_notation.h"

#include <string.h>

size_t fewest_format_piece(const fewest_board *board, uint8_t piece, char name[FEWEST_NAME_SIZE])
{
    if (!name)
        return 0;
    const size_t length = has_board_shape(board)
                              ? board->puzzle->notation->format_piece(piece, board->named, name)
                              : 0;
    name[length] = '\0';
    return length;
}

size_t fewest_format(const fewest_board *board, char row_separator, char text[FEWEST_TEXT_SIZE])
{
    if (!text)
        return 0;
    size_t length = 0;
    for (int row = 0, cell = 0; row < fewest_row_count(board); row++) {
        for (int left = fewest_row_length(board, row); left > 0; left--) {
            length += board->puzzle->notation->format_piece(board->cells[cell++], board->named,
                                                            text + length);
            text[length++] = (char)(left > 1 ? ' ' : row_separator);
        }
    }
    length -= length > 0;
    text[length] = '\0';
    return length;
}

size_t fewest_answer(const fewest_puzzle *puzzle, fewest_outcome outcome,
                     char answer[FEWEST_ANSWER_SIZE])
{
    if (!answer)
        return 0;
    char *end = answer;
    const bool is_valid = puzzle && outcome.steps >= 0 && outcome.steps <= FEWEST_MAX_MOVES;
    if (!is_valid)
        outcome.status = FEWEST_UNDECIDED;
    switch (outcome.status) {
    case FEWEST_SOLVABLE:
        end = stpcpy(answer, "<=");
        [[fallthrough]];
    case FEWEST_SOLVED:
        /* snprintf would cost a third of an easy search. */
        for (int divisor = 1000; divisor > 0; divisor /= 10)
            if (outcome.steps >= divisor || divisor == 1)
                *end++ = (char)('0' + outcome.steps / divisor % 10);
        break;
    case FEWEST_TOO_DIFFICULT:
        end = stpcpy(answer, "too difficult");
        break;
    case FEWEST_UNSOLVABLE:
        end = stpcpy(answer, puzzle->facts.unsolvable_answer);
        break;
    case FEWEST_UNDECIDED:
        break;
    }
    *end = '\0';
    return (size_t)(end - answer);
}
