/* The board builder: it collects cells and row ends from any source, and validates the result. */
#include "solver/notation/draft.h"
#include "solver/core/error.h"
#include "solver/core/puzzle.h"
#include "solver/notation/puzzle_notation.h"

#include <string.h>
#include <strings.h>

static_assert(sizeof(fewest_draft){}.invalid_word > QUOTED_PREFIX_SIZE);

bool is_digit_run(const fewest_puzzle *puzzle, const char *word, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if ((unsigned)(word[i] - '0') >= (unsigned)puzzle->notation->digit_piece_count)
            return false;
    return length > 0;
}

bool has_deal_prefix(const fewest_puzzle *puzzle, const char *word, size_t length)
{
    const char *prefix = puzzle->notation->deal_prefix;
    return prefix && length >= strlen(prefix) && strncasecmp(word, prefix, strlen(prefix)) == 0;
}

bool resembles_deal_prefix(const fewest_puzzle *puzzle, const char *word, size_t length)
{
    constexpr size_t MAX_WRONG_LETTERS = 2;
    const char *prefix = puzzle->notation->deal_prefix;
    if (!prefix)
        return false;
    const size_t expected_count = strcspn(prefix, ":");
    size_t letter_count = 0;
    while (letter_count < length && (unsigned)((word[letter_count] | 0x20) - 'a') < 26)
        letter_count++;
    const size_t limit = letter_count < expected_count ? letter_count : expected_count;
    size_t match_count = 0; /* at the start, and then at the end */
    while (match_count < limit && (word[match_count] | 0x20) == prefix[match_count])
        match_count++;
    for (size_t i = 1;
         match_count < limit && (word[letter_count - i] | 0x20) == prefix[expected_count - i]; i++)
        match_count++;
    return match_count + MAX_WRONG_LETTERS >= expected_count;
}

void append_deal_advice(const fewest_puzzle *puzzle, const char *digits, size_t length,
                        fewest_error *error)
{
    const puzzle_notation *notation = puzzle->notation;
    if (notation->deal_prefix &&
        notation->parse_deal(digits, length, &(fewest_board){.puzzle = puzzle}))
        append_error(error, "; for a game number, write %s%.*s", notation->deal_prefix, (int)length,
                     digits);
}

bool is_in_notation(const fewest_puzzle *puzzle, const char *word, size_t length)
{
    uint8_t piece = 0;
    bool is_named = false;
    return is_digit_run(puzzle, word, length) || has_deal_prefix(puzzle, word, length) ||
           (puzzle->notation->parse_piece(word, length, &piece, &is_named) && piece != 0);
}

static void begin_word_error(const fewest_puzzle *puzzle, const char *word, size_t length,
                             fewest_error *error)
{
    char quoted[QUOTE_SIZE];
    set_error(error, "%s is not a %s", quote_word(word, length, quoted), puzzle->facts.piece);
}

/* Appends how to write a piece, and the puzzles that `word` belongs to instead. A mistyped number
 * is often a run of digits too, so that counts only if the board `is_mostly_invalid`. */
static void append_word_help(const fewest_puzzle *puzzle, const char *word, size_t length,
                             bool is_mostly_invalid, fewest_error *error)
{
    if (memchr(word, '\0', length)) {
        append_error(error, "; it has NUL bytes, as UTF-16 does, but the text must be UTF-8");
        return;
    }
    append_error(error, "; %s",
                 resembles_deal_prefix(puzzle, word, length) ? puzzle->notation->deal_help
                                                             : puzzle->notation->piece_help);
    bool has_match = false;
    for (size_t i = 0; fewest_puzzle_at(i); i++) {
        const fewest_facts *other = &fewest_puzzle_at(i)->facts;
        if (strcmp(other->piece, puzzle->facts.piece) == 0 ||
            !is_in_notation(fewest_puzzle_at(i), word, length) ||
            (!is_mostly_invalid && is_digit_run(fewest_puzzle_at(i), word, length)))
            continue;
        if (has_match)
            append_error(error, " or %s", other->name);
        else
            append_error(error, "; for %ss, use the puzzle %s", other->piece, other->name);
        has_match = true;
    }
}

bool fewest_parse_piece(const fewest_puzzle *puzzle, const char *word, uint8_t *piece,
                        fewest_error *error)
{
    if (!puzzle || !word || !piece)
        return set_error(error, "puzzle, word and piece must not be NULL");
    bool is_named = false;
    if (puzzle->notation->parse_piece(word, strlen(word), piece, &is_named))
        return true;
    begin_word_error(puzzle, word, strlen(word), error);
    append_word_help(puzzle, word, strlen(word), false, error);
    return false;
}

void add_invalid_word(fewest_draft *draft, const char *word, size_t length)
{
    if (!draft->invalid_cells) {
        const size_t capacity = sizeof draft->invalid_word;
        draft->invalid_word_length = (uint8_t)(length < capacity ? length : capacity);
        memcpy(draft->invalid_word, word, draft->invalid_word_length);
    }
    if (draft->cell_count < MAX_DRAFT_CELLS)
        draft->invalid_cells |= get_cell_bit(draft->cell_count);
    add_draft_piece(draft, 0);
}

static bool set_overflow_error(const fewest_puzzle *puzzle, fewest_error *error)
{
    return set_error(error, "too many %ss: no board has more than %d cells", puzzle->facts.piece,
                     FEWEST_MAX_CELLS);
}

static bool is_usable_draft(const fewest_draft *draft)
{
    return draft && draft->board.puzzle && draft->cell_count <= MAX_DRAFT_CELLS &&
           draft->board.cell_count ==
               (draft->cell_count < FEWEST_MAX_CELLS ? draft->cell_count : FEWEST_MAX_CELLS);
}

bool fewest_draft_add(fewest_draft *draft, const char *word, size_t length, fewest_error *error)
{
    if (!is_usable_draft(draft) || (!word && length > 0))
        return set_error(error, "draft must start as {.board.puzzle = puzzle}, with word not NULL");
    const fewest_puzzle *puzzle = draft->board.puzzle;
    word = word ? word : "";
    uint8_t piece = 0;
    if (puzzle->notation->parse_piece(word, length, &piece, &draft->board.named)) {
        add_draft_piece(draft, piece);
        return draft->cell_count <= FEWEST_MAX_CELLS || set_overflow_error(puzzle, error);
    }
    add_invalid_word(draft, word, length);
    begin_word_error(puzzle, word, length, error);
    append_word_help(puzzle, word, length, false, error);
    return false;
}

void fewest_draft_end_row(fewest_draft *draft)
{
    if (is_usable_draft(draft) && draft->cell_count > 0)
        draft->row_ends |= get_cell_bit(draft->cell_count);
}

int count_fitting_rows(const fewest_draft *draft, int cell_count)
{
    const puzzle_rules *rules = draft->board.puzzle->rules;
    cell_mask row_ends = draft->row_ends;
    int fitting_count = 0;
    for (int row = 0, start = 0; row_ends && row < rules->row_count; row++) {
        const int end = __builtin_ctzll(row_ends);
        fitting_count += end - start == rules->get_row_length(row, cell_count);
        start = end;
        row_ends &= row_ends - 1;
    }
    return fitting_count;
}

static bool has_rows_of(const fewest_puzzle *puzzle, const fewest_draft *draft)
{
    cell_mask row_ends = 0;
    for (int row = 0, end = 0; row < puzzle->rules->row_count; row++) {
        end += puzzle->rules->get_row_length(row, draft->cell_count);
        row_ends |= get_cell_bit(end);
    }
    return draft->row_ends == row_ends;
}

const fewest_puzzle *find_puzzle_by_shape(const fewest_draft *draft)
{
    for (size_t i = 0; fewest_puzzle_at(i); i++)
        if (has_rows_of(fewest_puzzle_at(i), draft))
            return fewest_puzzle_at(i);
    return nullptr;
}

/* A board given as one row can be cut into rows in only one way. */
static bool is_one_row(const fewest_draft *draft)
{
    return (draft->row_ends & (draft->row_ends - 1)) == 0;
}

bool is_valid_draft(const fewest_draft *draft)
{
    const fewest_puzzle *puzzle = draft->board.puzzle;
    return !draft->invalid_cells && draft->cell_count <= FEWEST_MAX_CELLS &&
           (is_one_row(draft) || has_rows_of(puzzle, draft)) &&
           puzzle->rules->has_valid_cells(&draft->board);
}

int estimate_board_size(const fewest_draft *draft)
{
    int best_size = 0;
    int best_count = -1;
    for (int size = 1; size <= FEWEST_MAX_CELLS; size++) {
        if (!is_board_size(draft->board.puzzle, size))
            continue;
        const int fitting_count = count_fitting_rows(draft, size);
        if (fitting_count > best_count ||
            (fitting_count == best_count && size == draft->cell_count)) {
            best_count = fitting_count;
            best_size = size;
        }
    }
    return best_size;
}

bool explain_row_length(board_report *report, int cell_count)
{
    const fewest_puzzle *puzzle = report->draft->board.puzzle;
    cell_mask row_ends = report->draft->row_ends;
    for (int row = 0, start = 0; row_ends && row < puzzle->rules->row_count; row++) {
        const int end = __builtin_ctzll(row_ends);
        const int expected = puzzle->rules->get_row_length(row, cell_count);
        if (end - start != expected) {
            append_error(report->error, "row %d has %d%s %s%s, expected %d", row, end - start,
                         end == MAX_DRAFT_CELLS ? " or more" : "", puzzle->facts.piece,
                         get_plural_suffix(end - start), expected);
            mark_cells(report, get_cell_bit(end) - get_cell_bit(start));
            return true;
        }
        start = end;
        row_ends &= row_ends - 1;
    }
    return false;
}

static void explain_invalid_words(board_report *report)
{
    const fewest_draft *draft = report->draft;
    const fewest_puzzle *puzzle = draft->board.puzzle;
    const cell_mask later_cells = draft->invalid_cells & (draft->invalid_cells - 1);
    begin_word_error(puzzle, draft->invalid_word, draft->invalid_word_length, report->error);
    append_locations(report, draft->invalid_cells & ~later_cells);
    append_word_help(puzzle, draft->invalid_word, draft->invalid_word_length,
                     2 * __builtin_popcountll(draft->invalid_cells) > draft->cell_count,
                     report->error);
    if (later_cells) {
        const int later_count = __builtin_popcountll(later_cells);
        append_error(report->error, "; %d more cell%s invalid", later_count,
                     later_count == 1 ? " is" : "s are");
        append_locations(report, later_cells);
    }
}

static void explain_row_count(board_report *report)
{
    const fewest_draft *draft = report->draft;
    const int expected = draft->board.puzzle->rules->row_count;
    append_error(report->error, "the board has %d rows, expected %d",
                 __builtin_popcountll(draft->row_ends), expected);
    const fewest_puzzle *other = find_puzzle_by_shape(draft);
    if (other)
        append_error(report->error, "; it has the shape of the puzzle %s", other->facts.name);
}

void explain_invalid_draft(board_report *report)
{
    const fewest_draft *draft = report->draft;
    const fewest_puzzle *puzzle = draft->board.puzzle;
    const bool is_overflow = draft->cell_count == MAX_DRAFT_CELLS;
    if (draft->invalid_cells)
        explain_invalid_words(report);
    else if (draft->cell_count == 0)
        append_error(report->error, "the board is empty");
    else if (is_overflow || (is_one_row(draft) && draft->cell_count > FEWEST_MAX_CELLS))
        set_overflow_error(puzzle, report->error);
    else if (!is_one_row(draft) &&
             __builtin_popcountll(draft->row_ends) != puzzle->rules->row_count)
        explain_row_count(report);
    else if (is_one_row(draft) || !explain_row_length(report, estimate_board_size(draft)))
        puzzle->notation->explain_invalid_board(&draft->board, report);
}

bool fewest_draft_finish(fewest_draft *draft, fewest_board *board, fewest_error *error)
{
    if (!is_usable_draft(draft) || !board)
        return set_error(error,
                         "draft must start as {.board.puzzle = puzzle}, with board not NULL");
    fewest_draft_end_row(draft);
    if (is_valid_draft(draft)) {
        *board = draft->board;
        return true;
    }
    if (error) {
        board_report report = begin_report(error, draft, nullptr);
        explain_invalid_draft(&report);
    }
    return false;
}
