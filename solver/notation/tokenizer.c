/* The tokenizer for boards as text. */
#include "solver/notation/tokenizer.h"

#include <string.h>

typedef enum : uint8_t {
    WORD_BYTE,
    SPACE,
    TAB,
    COMMA,
    QUOTE,
    OPEN_BRACKET,
    CLOSE_BRACKET,
    OPEN_BRACE,
    CLOSE_BRACE,
    SLASH,
    LINE_FEED,
    CARRIAGE_RETURN,
} byte_class;

/* 0x1a ends a DOS text file, and backticks fence code in Markdown. */
static const byte_class byte_classes[256] = {
    [' '] = SPACE,        ['\v'] = SPACE,        ['\f'] = SPACE,     [0x1a] = SPACE,
    ['\t'] = TAB,         [','] = COMMA,         [';'] = COMMA,      ['|'] = COMMA,
    ['"'] = QUOTE,        ['\''] = QUOTE,        ['\n'] = LINE_FEED, ['\r'] = CARRIAGE_RETURN,
    ['['] = OPEN_BRACKET, [']'] = CLOSE_BRACKET, ['{'] = OPEN_BRACE, ['}'] = CLOSE_BRACE,
    ['/'] = SLASH,        ['`'] = SPACE,
};

/* Spaces, the byte order mark, direction marks and typographic quotes. */
static const char *const unicode_spaces[] = {
    "\u00a0", "\u2002", "\u2003", "\u2007", "\u2009",       "\u202f",       "\u3000", "\u200b",
    "\u2060", "\ufeff", "\u2018", "\u2019", "\xe2\x80\x8e", "\xe2\x80\x8f", "\u201c", "\u201d",
};

static void increment_saturating(uint8_t *counter)
{
    if (*counter < UINT8_MAX)
        ++*counter;
}

/* Removes a Unicode space from the end of the word, and returns whether there was one. */
static bool remove_unicode_space(text_tokenizer *tokenizer)
{
    for (size_t i = 0; i < sizeof unicode_spaces / sizeof *unicode_spaces; i++) {
        const size_t length = strlen(unicode_spaces[i]);
        if (tokenizer->word_length >= length &&
            memcmp(tokenizer->word + tokenizer->word_length - length, unicode_spaces[i], length) ==
                0) {
            tokenizer->word_length -= (uint8_t)length;
            return true;
        }
    }
    return false;
}

/* A tab next to another delimiter, or in brackets, is only alignment. */
static int count_delimiters(const text_tokenizer *tokenizer)
{
    const separator_counts *separators = &tokenizer->separators;
    if (separators->comma_count > 0)
        return separators->comma_count;
    return tokenizer->bracket_depth > 0 ? 0 : separators->tab_count;
}

static empty_cell_run take_empty_cells(text_tokenizer *tokenizer, bool is_before_word)
{
    const bool is_between_words = is_before_word && tokenizer->row_has_word;
    const int delimiter_count = count_delimiters(tokenizer);
    const uint8_t quote_count = tokenizer->separators.empty_quote_count;
    const bool is_tab_delimited = tokenizer->separators.comma_count == 0;
    tokenizer->separators = (separator_counts){};
    if (quote_count > 0 && (delimiter_count == 0 || tokenizer->bracket_depth > 0))
        return (empty_cell_run){quote_count, .is_quoted = true, .is_explicit = true};
    if (is_between_words && delimiter_count == 0) {
        tokenizer->row_is_space_separated = true;
        return (empty_cell_run){};
    }
    /* A delimiter after a JSON array, or after words split by spaces, makes no cell. */
    const bool is_whole_row = !is_before_word && !tokenizer->row_has_word;
    if (delimiter_count == 0 || (is_whole_row && tokenizer->row_follows_bracket) ||
        (!is_before_word && tokenizer->row_is_space_separated))
        return (empty_cell_run){};
    const int count =
        delimiter_count - is_between_words + (is_whole_row && delimiter_count < UINT8_MAX);
    return (empty_cell_run){(uint8_t)count, is_tab_delimited, quote_count > 0, false};
}

static text_token end_row(text_tokenizer *tokenizer, token_type type)
{
    const text_token token = {.type = type,
                              .empty_cells = take_empty_cells(tokenizer, false),
                              .starts_row = !tokenizer->row_has_word,
                              .follows_comment = tokenizer->in_comment,
                              .line = tokenizer->line};
    tokenizer->row_has_word = tokenizer->row_is_space_separated = false;
    tokenizer->row_follows_bracket = false;
    return token;
}

static bool is_word_equal(const text_tokenizer *tokenizer, const char *word)
{
    return tokenizer->word_length == strlen(word) &&
           memcmp(tokenizer->word, word, tokenizer->word_length) == 0;
}

/* A data frame writes 17 as 17.0 in a column that has empty cells. */
static size_t get_length_without_zero_fraction(const char *word, size_t length)
{
    size_t digit_count = 0;
    while (digit_count < length && word[digit_count] >= '0' && word[digit_count] <= '9')
        digit_count++;
    const bool has_zero_fraction =
        digit_count > 0 && length == digit_count + 2 && memcmp(word + digit_count, ".0", 2) == 0;
    return has_zero_fraction ? digit_count : length;
}

static text_token end_word(text_tokenizer *tokenizer)
{
    /* A Solvitaire file is an object with this one member. */
    if (tokenizer->in_object_key &&
        (is_word_equal(tokenizer, "sequences") || is_word_equal(tokenizer, ":"))) {
        tokenizer->word_length = 0;
        return (text_token){};
    }
    const text_token token = {
        .type = WORD_TOKEN,
        .empty_cells = take_empty_cells(tokenizer, true),
        .starts_row = !tokenizer->row_has_word,
        .word = tokenizer->word,
        .length = get_length_without_zero_fraction(tokenizer->word, tokenizer->word_length),
        .line = tokenizer->line};
    tokenizer->row_has_word = true;
    tokenizer->word_length = 0;
    return token;
}

static text_token end_line(text_tokenizer *tokenizer)
{
    const text_token token =
        tokenizer->bracket_depth > 0 ? (text_token){} : end_row(tokenizer, LINE_END_TOKEN);
    tokenizer->in_comment = tokenizer->in_quotes = false;
    tokenizer->line++;
    return token;
}

static text_token read_separator(text_tokenizer *tokenizer, byte_class class)
{
    const byte_class previous_class = tokenizer->previous_class;
    const bool was_in_empty_brackets = tokenizer->in_empty_brackets;
    tokenizer->previous_class = class;
    tokenizer->in_empty_brackets = class == OPEN_BRACKET ? tokenizer->bracket_depth == 0
                                                         : class == SPACE && was_in_empty_brackets;
    text_token token = {};
    /* Outside an array, "[]" is a mistyped gap and not the end of a row. */
    if (class == CLOSE_BRACKET && was_in_empty_brackets) {
        memcpy(tokenizer->word, "[]", 2);
        tokenizer->word_length = 2;
        tokenizer->bracket_depth = 0;
        return token;
    }
    switch (class) {
    case WORD_BYTE:
    case SPACE:
        break;
    case TAB:
        increment_saturating(&tokenizer->separators.tab_count);
        break;
    case COMMA:
        increment_saturating(&tokenizer->separators.comma_count);
        break;
    case QUOTE:
        if (tokenizer->in_quotes && previous_class == QUOTE)
            increment_saturating(&tokenizer->separators.empty_quote_count);
        tokenizer->in_quotes = !tokenizer->in_quotes;
        break;
    case OPEN_BRACKET:
    case OPEN_BRACE:
        tokenizer->bracket_depth += class == OPEN_BRACKET;
        tokenizer->in_object_key = class == OPEN_BRACE;
        tokenizer->separators = (separator_counts){};
        break;
    case CLOSE_BRACKET:
    case CLOSE_BRACE:
    case SLASH:
        token = end_row(tokenizer, ROW_MARK_TOKEN);
        tokenizer->row_follows_bracket = class != SLASH;
        tokenizer->bracket_depth -= class == CLOSE_BRACKET && tokenizer->bracket_depth > 0;
        break;
    case LINE_FEED:
    case CARRIAGE_RETURN:
        if (class == CARRIAGE_RETURN || previous_class != CARRIAGE_RETURN)
            token = end_line(tokenizer);
        break;
    }
    return token;
}

/* A word is split between characters, so it ends once there is no room for the longest one. */
static bool is_word_full(const text_tokenizer *tokenizer, unsigned char next_byte)
{
    return tokenizer->word_length > MAX_WORD_LENGTH - 4 &&
           ((next_byte & 0xc0) != 0x80 || tokenizer->word_length == MAX_WORD_LENGTH);
}

/* Returns whether `byte` completes a Unicode space that ends a word. */
static bool read_word_byte(text_tokenizer *tokenizer, unsigned char byte)
{
    tokenizer->previous_class = WORD_BYTE;
    tokenizer->in_empty_brackets = false;
    tokenizer->in_comment |= byte == '#' && tokenizer->word_length == 0;
    if (tokenizer->in_comment)
        return false;
    tokenizer->word[tokenizer->word_length++] = (char)byte;
    return byte >= 0x80 && remove_unicode_space(tokenizer) && tokenizer->word_length > 0;
}

text_token read_token(text_tokenizer *tokenizer, fewest_text *text)
{
    text_token token = {};
    while (token.type == NO_TOKEN && text->next < text->end) {
        const unsigned char byte = (unsigned char)*text->next;
        const byte_class class = byte_classes[byte];
        if (tokenizer->word_length > 0 && (class != WORD_BYTE || is_word_full(tokenizer, byte))) {
            token = end_word(tokenizer);
            continue;
        }
        text->next++;
        if (class != WORD_BYTE && (!tokenizer->in_comment || class >= LINE_FEED))
            token = read_separator(tokenizer, class);
        else if (read_word_byte(tokenizer, byte))
            token = end_word(tokenizer);
    }
    if (token.type == NO_TOKEN && text->last && tokenizer->word_length > 0)
        token = end_word(tokenizer);
    if (token.type == NO_TOKEN && text->last && !tokenizer->has_ended) {
        token = end_row(tokenizer, LINE_END_TOKEN);
        tokenizer->has_ended = true;
    }
    return token;
}

bool is_tokenizer_idle(const text_tokenizer *tokenizer)
{
    static const separator_counts no_separators;
    return tokenizer->word_length == 0 && tokenizer->bracket_depth == 0 && !tokenizer->in_comment &&
           tokenizer->previous_class != CARRIAGE_RETURN &&
           memcmp(&tokenizer->separators, &no_separators, sizeof no_separators) == 0;
}

void skip_lines(text_tokenizer *tokenizer, int64_t line_count)
{
    *tokenizer = (text_tokenizer){.line = tokenizer->line + line_count,
                                  .in_object_key = tokenizer->in_object_key};
}
