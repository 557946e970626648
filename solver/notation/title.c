/* Telling a title from a row with a typing error. Skipping a board would lose it silently, so a
 * line that could be one is never a title. */
#include "solver/notation/title.h"
#include "solver/core/puzzle.h"
#include "solver/notation/draft.h"
#include "solver/notation/puzzle_notation.h"

#include <string.h>

/* A digit or a gap weighs 1. The limit admits a date with a time, or three cards; the smallest
 * board with one invalid cell weighs more. */
constexpr int MAX_DATA_WEIGHT = 13;
constexpr int CARD_WEIGHT = 4;
constexpr int MAX_ROW_MARKS = 2;
constexpr int MIN_PROSE_LETTERS = 3;

static int count_digits(const text_cell *cell)
{
    int digit_count = 0;
    for (int i = 0; i < cell->word_length; i++)
        digit_count += cell->word[i] >= '0' && cell->word[i] <= '9';
    return digit_count;
}

/* Every byte outside ASCII counts as a letter. */
static bool is_prose(const text_cell *cell)
{
    int run_length = 0;
    for (int i = 0; i < cell->word_length && run_length < MIN_PROSE_LETTERS; i++) {
        const unsigned char lower_case = (unsigned char)(cell->word[i] | 0x20);
        const bool is_letter = lower_case >= 0x80 || (lower_case >= 'a' && lower_case <= 'z');
        run_length = is_letter ? run_length + 1 : 0;
    }
    return run_length == MIN_PROSE_LETTERS;
}

static bool is_in_any_notation(const text_cell *cell)
{
    for (size_t i = 0; fewest_puzzle_at(i); i++)
        if (is_in_notation(fewest_puzzle_at(i), cell->word, cell->word_length))
            return true;
    return false;
}

bool may_become_title(const fewest_puzzle *puzzle, cell_span line)
{
    const int piece_weight = puzzle->notation->digit_piece_count > 0 ? 1 : CARD_WEIGHT;
    int weight = 0;
    int mark_count = 0;
    for (const text_cell *cell = line.cells; cell < line.cells + line.count; cell++) {
        mark_count += cell->has_row_mark;
        if (!cell->is_invalid)
            weight += cell->piece ? piece_weight : !cell->is_empty;
        else if (memchr(cell->word, '\0', cell->word_length) ||
                 has_deal_prefix(puzzle, cell->word, cell->word_length))
            return false;
        else
            weight += count_digits(cell);
        if (weight > MAX_DATA_WEIGHT || mark_count > MAX_ROW_MARKS)
            return false;
    }
    return true;
}

/* A title has a word of prose, or else neither a piece nor a number. A lone character is a mistyped
 * piece, as the triangle's top row is one, and a word like "pysolfc" is a mistyped game number. */
bool is_title(const fewest_puzzle *puzzle, cell_span line)
{
    if (line.count == 0 || !may_become_title(puzzle, line))
        return false;
    bool has_data = line.count == 1 && line.cells[0].word_length == 1;
    for (const text_cell *cell = line.cells; cell < line.cells + line.count; cell++) {
        if (cell->is_empty)
            continue;
        if (!cell->is_invalid || count_digits(cell) == cell->word_length ||
            is_in_any_notation(cell) ||
            resembles_deal_prefix(puzzle, cell->word, cell->word_length))
            has_data = true;
        else if (is_prose(cell))
            return true;
    }
    return !has_data;
}
