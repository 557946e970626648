/* The deals of PySolFC's game numbers. It shuffles with the linear congruential generator of
 * Microsoft's C library below game 32000, and from there on with Python's MT19937. */
#include "solver/puzzles/deck/pysolfc.h"
#include "solver/puzzles/deck/card.h"

enum { MAX_DIGITS = 20, FIRST_MT19937_GAME = 32000, DECK_SIZE = SUIT_COUNT * MAX_RANKS };
enum { NUMBER_WORDS = 3, MT19937_WORDS = 624, MT19937_SHIFT = 397 };

/* Least significant word first. */
typedef struct {
    uint32_t words[NUMBER_WORDS];
    int word_count;
} game_number;

typedef struct {
    uint32_t words[MT19937_WORDS];
    int index;
} mt19937_state;

static bool parse_game_number(const char *digits, size_t length, game_number *number)
{
    *number = (game_number){.word_count = 1};
    for (size_t i = 0; i < length; i++) {
        if (digits[i] < '0' || digits[i] > '9' || i == MAX_DIGITS)
            return false;
        uint64_t carry = (uint64_t)(digits[i] - '0');
        for (int word = 0; word < NUMBER_WORDS; word++, carry >>= 32) {
            carry += (uint64_t)number->words[word] * 10;
            number->words[word] = (uint32_t)carry;
            if (number->words[word] && word >= number->word_count)
                number->word_count = word + 1;
        }
    }
    return length > 0;
}

/* Returns the mixed word before `state->index`, and moves on to the word that it is combined with.
 */
static uint32_t advance_seeding(mt19937_state *state)
{
    if (++state->index == MT19937_WORDS) {
        state->words[0] = state->words[MT19937_WORDS - 1];
        state->index = 1;
    }
    const uint32_t previous = state->words[state->index - 1];
    return previous ^ previous >> 30;
}

/* MT19937's seeding from an array, which Python gives the number's words. */
static void seed_mt19937(mt19937_state *state, const game_number *number)
{
    uint32_t *words = state->words;
    words[0] = 19650218;
    for (uint32_t i = 1; i < MT19937_WORDS; i++)
        words[i] = 1812433253 * (words[i - 1] ^ words[i - 1] >> 30) + i;
    state->index = 0;
    for (int i = 0; i < MT19937_WORDS; i++) {
        const uint32_t mixed = advance_seeding(state) * 1664525;
        const int key = i % number->word_count;
        words[state->index] = (words[state->index] ^ mixed) + number->words[key] + (uint32_t)key;
    }
    for (int i = 1; i < MT19937_WORDS; i++) {
        const uint32_t mixed = advance_seeding(state) * 1566083941;
        words[state->index] = (words[state->index] ^ mixed) - (uint32_t)state->index;
    }
    words[0] = 0x80000000;
    state->index = 0;
}

/* One shuffle draws so few words that each depends only on the seeded state. */
static_assert(2 * DECK_SIZE < MT19937_WORDS - MT19937_SHIFT);

static uint32_t draw_mt19937_word(mt19937_state *state)
{
    const uint32_t *words = &state->words[state->index++];
    const uint32_t joined = (words[0] & 0x80000000) | (words[1] & 0x7fffffff);
    uint32_t bits = words[MT19937_SHIFT] ^ joined >> 1 ^ (joined & 1 ? 0x9908b0df : 0);
    bits ^= bits >> 11;
    bits ^= bits << 7 & 0x9d2c5680;
    bits ^= bits << 15 & 0xefc60000;
    return bits ^ bits >> 18;
}

/* Python's random(): 53 bits, from 0 up to 1. */
static double draw_mt19937_fraction(mt19937_state *state)
{
    const uint64_t high = draw_mt19937_word(state) >> 5;
    const uint64_t low = draw_mt19937_word(state) >> 6;
    return (double)(high << 26 | low) * 0x1p-53;
}

bool deal_pysolfc_game(const char *digits, size_t length, fewest_board *board)
{
    game_number number;
    if (!parse_game_number(digits, length, &number))
        return false;
    const bool uses_lcg = number.word_count == 1 && number.words[0] < FIRST_MT19937_GAME;

    static const int mt19937_suits[SUIT_COUNT] = {1, 4, 3, 2};
    uint8_t deck[DECK_SIZE];
    for (int i = 0; i < DECK_SIZE; i++)
        deck[i] = uses_lcg ? make_card(1 + i % SUIT_COUNT, ACE + i / SUIT_COUNT)
                           : make_card(mt19937_suits[i / MAX_RANKS], ACE + i % MAX_RANKS);

    uint32_t lcg_state = number.words[0];
    mt19937_state state;
    seed_mt19937(&state, &number);
    /* A Fisher-Yates shuffle, which is dealt from the end of the deck. */
    for (int count = DECK_SIZE; count > 0; count--) {
        lcg_state = lcg_state * 214013 + 2531011;
        const int chosen = uses_lcg ? (int)(lcg_state >> 16 & 0x7fff) % count
                                    : (int)(draw_mt19937_fraction(&state) * count);
        board->cells[DECK_SIZE - count] = deck[chosen];
        deck[chosen] = deck[count - 1];
    }
    board->cell_count = DECK_SIZE;
    board->named = true;
    return true;
}
