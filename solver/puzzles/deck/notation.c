/* The notation that both card games share. */
#include "solver/puzzles/deck/notation.h"
#include "solver/core/error.h"
#include "solver/puzzles/deck/rules.h"

#include <string.h>

static const char rank_letters[] = "A23456789TJQK";
static const char suit_letters[] = "CDHS";

/* The black and the white symbol of each suit. */
static const char *const suit_symbols[SUIT_COUNT][2] = {
    {"♣", "♧"}, {"♦", "♢"}, {"♥", "♡"}, {"♠", "♤"}};

/* The dashes are what word processors make of "-" and "--". */
static const char *const gap_words[] = {"0",  "-", "",     "null", "--", "_",
                                        "__", ".", "None", "–",    "—"};

static bool is_equal(const char *word, size_t length, const char *expected)
{
    return length == strlen(expected) && memcmp(word, expected, length) == 0;
}

/* Returns the position of `letter`, in either case, from 1, or 0. Unlike toupper it ignores the
 * locale. */
static int find_letter(const char *letters, char letter)
{
    const int upper_case = letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
    const char *found = strchr(letters, upper_case);
    return found && *found ? (int)(found - letters) + 1 : 0;
}

/* Returns the suit, or 0. A symbol may be followed by an emoji or text variation selector. */
static int parse_suit(const char *word, size_t length)
{
    if (length == 1)
        return find_letter(suit_letters, word[0]);
    constexpr size_t SYMBOL_LENGTH = sizeof "♣" - 1;
    if (length > SYMBOL_LENGTH &&
        (is_equal(word + SYMBOL_LENGTH, length - SYMBOL_LENGTH, "\ufe0f") ||
         is_equal(word + SYMBOL_LENGTH, length - SYMBOL_LENGTH, "\ufe0e")))
        length = SYMBOL_LENGTH;
    for (int suit = 1; suit <= SUIT_COUNT; suit++)
        if (is_equal(word, length, suit_symbols[suit - 1][0]) ||
            is_equal(word, length, suit_symbols[suit - 1][1]))
            return suit;
    return 0;
}

static bool parse_card_name(const char *word, size_t length, uint8_t *card)
{
    if (length < 2)
        return false;
    const bool is_ten = word[0] == '1' && word[1] == '0';
    const size_t rank_length = is_ten ? 2 : 1;
    int rank = find_letter(rank_letters, word[0]);
    if (word[0] == '1')
        rank = is_ten ? 10 : ACE;
    const int suit = rank ? parse_suit(word + rank_length, length - rank_length) : 0;
    if (suit)
        *card = make_card(suit, rank);
    return suit;
}

bool parse_card(const char *word, size_t length, uint8_t *card, bool *is_named)
{
    if (length == 2 && word[0] >= '1' && word[0] <= '4' && word[1] >= '1' && word[1] <= '9') {
        *card = make_card(word[0] - '0', word[1] - '0');
        return true;
    }
    if (parse_card_name(word, length, card)) {
        *is_named = true;
        return true;
    }
    for (size_t i = 0; i < sizeof gap_words / sizeof *gap_words; i++) {
        if (is_equal(word, length, gap_words[i])) {
            *card = GAP;
            return true;
        }
    }
    return false;
}

size_t format_card(uint8_t card, bool is_named, char *name)
{
    const int suit = get_suit(card);
    const int rank = get_rank(card);
    if (card == GAP) {
        name[0] = is_named ? '-' : '0';
        return 1;
    }
    if (suit < 1 || suit > SUIT_COUNT || rank < ACE || rank > MAX_RANKS) {
        name[0] = '?';
        return 1;
    }
    if (is_named || rank > MAX_NUMBERED_RANK) {
        name[0] = rank_letters[rank - 1];
        name[1] = suit_letters[suit - 1];
    } else {
        name[0] = (char)('0' + suit);
        name[1] = (char)('0' + rank);
    }
    return 2;
}

bool explain_deck_size(const fewest_board *board, int rank_count, board_report *report)
{
    if (board->cell_count % SUIT_COUNT != 0)
        append_error(report->error, "the board has %d cell%s, which do not make four equal rows",
                     board->cell_count, get_plural_suffix(board->cell_count));
    else if (rank_count < MIN_RANKS || rank_count > MAX_RANKS)
        append_error(report->error, "the board's size means %d rank%s, but a deck has %d to %d",
                     rank_count, get_plural_suffix(rank_count), MIN_RANKS, MAX_RANKS);
    else
        return false;
    return true;
}

void append_gap_count(const fewest_board *board, board_report *report)
{
    const int gap_count = count_gaps(board);
    append_error(report->error, "the board has %d gap%s", gap_count, get_plural_suffix(gap_count));
    append_locations(report, find_piece_cells(board, GAP));
}

static uint8_t get_first_card(card_mask cards)
{
    return (uint8_t)(make_card(1, 0) + __builtin_ctzll(cards));
}

static const char *get_clause_separator(const board_report *report)
{
    return report->error->message[0] ? "; " : "";
}

/* Appends one clause for each of `cards`, which are duplicates or else not in the deck. */
static void append_wrong_cards(const fewest_board *board, card_mask cards, int rank_count,
                               board_report *report)
{
    fewest_error *error = report->error;
    int omitted_count = 0;
    for (; cards; cards &= cards - 1) {
        const uint8_t card = get_first_card(cards);
        const cell_mask cells = find_piece_cells(board, card);
        if (is_report_full(report)) {
            mark_cells(report, cells);
            omitted_count++;
            continue;
        }
        char name[FEWEST_NAME_SIZE];
        fewest_format_piece(board, card, name);
        append_error(error, "%scard %s ", get_clause_separator(report), name);
        if (get_rank(card) > rank_count)
            append_error(error, "is not in a deck of %d ranks", rank_count);
        else if (__builtin_popcountll(cells) == 2)
            append_error(error, "appears twice");
        else
            append_error(error, "appears %d times", __builtin_popcountll(cells));
        append_locations(report, cells);
    }
    if (omitted_count > 0)
        append_error(error, "; %d more wrong card%s", omitted_count,
                     get_plural_suffix(omitted_count));
}

static void append_missing_cards(const fewest_board *board, card_mask cards, board_report *report)
{
    constexpr int MAX_LISTED_CARDS = 16;
    const int card_count = __builtin_popcountll(cards);
    append_error(report->error, "%scard%s", get_clause_separator(report),
                 get_plural_suffix(card_count));
    for (int i = 0; i < card_count && i < MAX_LISTED_CARDS; i++, cards &= cards - 1) {
        char name[FEWEST_NAME_SIZE];
        fewest_format_piece(board, get_first_card(cards), name);
        const char *separator = i == card_count - 1 ? " and" : ",";
        append_error(report->error, "%s %s", i == 0 ? "" : separator, name);
    }
    if (cards)
        append_error(report->error, " and %d more", card_count - MAX_LISTED_CARDS);
    append_error(report->error, card_count == 1 ? " is missing" : " are missing");
}

void append_card_faults(const fewest_board *board, int rank_count, board_report *report)
{
    const card_mask deck = get_deck_mask(get_lowest_rank(board), rank_count);
    card_mask present = 0;
    card_mask duplicates = 0;
    for (int i = 0; i < board->cell_count; i++) {
        const card_mask card = board->cells[i] == GAP ? 0 : get_card_bit(board->cells[i]);
        duplicates |= present & card;
        present |= card;
    }
    append_wrong_cards(board, duplicates | (present & ~deck), rank_count, report);
    if (deck & ~present)
        append_missing_cards(board, deck & ~present, report);
}
