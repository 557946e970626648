/* The tokenizer: it splits text, cut anywhere, into words and row ends, and counts the empty cells
 * between them. It drops comments and the punctuation of JSON and CSV. */
#pragma once

#include "solver/fewest.h"

/* A longer word is split, and no part of it is valid unless it is a run of digits. */
enum { MAX_WORD_LENGTH = 32 };

typedef enum {
    NO_TOKEN, /* the text is used up */
    WORD_TOKEN,
    ROW_MARK_TOKEN, /* '/' or a closing bracket */
    LINE_END_TOKEN  /* outside brackets; the end of the last text also gives one */
} token_type;

/* The empty cells directly before a token. */
typedef struct {
    uint8_t count; /* saturates */
    bool is_tab_delimited;
    bool is_quoted;   /* one was written as "" */
    bool is_explicit; /* they are "" in a JSON array or between spaces, which is never padding */
} empty_cell_run;

typedef struct {
    token_type type;
    empty_cell_run empty_cells;
    bool starts_row; /* no word precedes it in its row */
    bool follows_comment;
    const char *word; /* valid until the next call */
    size_t length;
    int64_t line;
} text_token;

/* The separators since the last token. */
typedef struct {
    uint8_t comma_count; /* semicolons and '|' too */
    uint8_t tab_count, empty_quote_count;
} separator_counts;

/* Start from {.line = 1}. */
typedef struct {
    int64_t line;
    size_t bracket_depth;
    separator_counts separators;
    uint8_t word_length;
    uint8_t previous_class;
    bool in_comment, in_quotes, in_object_key, in_empty_brackets;
    bool row_has_word, row_is_space_separated, row_follows_bracket;
    bool has_ended;
    char word[MAX_WORD_LENGTH];
} text_tokenizer;

/* Consumes `text` up to the end of the next token. */
text_token read_token(text_tokenizer *tokenizer, fewest_text *text);

/* Returns whether no word, delimiter, bracket or comment is open. */
bool is_tokenizer_idle(const text_tokenizer *tokenizer);

/* Moves an idle tokenizer to the start of a line, past text that the caller has read itself. */
void skip_lines(text_tokenizer *tokenizer, int64_t line_count);
