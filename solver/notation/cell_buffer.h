/* The cells that have been tokenized but are not yet part of a board. */
#pragma once

#include "solver/core/error.h"
#include "solver/notation/tokenizer.h"

/* Whatever is undecided after this many cells is decided without more. It covers the five
 * triangles that a count can announce while it also looks like a ship. */
enum { MAX_LOOKAHEAD = 128 };

typedef struct {
    bool is_invalid : 1; /* the word is not a piece */
    bool is_named : 1;
    bool is_empty : 1; /* an empty cell between two words of a row */
    bool ends_row : 1;
    bool has_row_mark : 1;    /* '/' or a closing bracket follows */
    bool has_quoted_edge : 1; /* an empty cell at this end of the row is "" */
    bool precedes_comment : 1;
    uint8_t piece;
    /* The empty cells that start and end a row may be padding, so they are only counted. */
    uint8_t leading_empty_count, trailing_empty_count;
    uint8_t word_length; /* these two only if is_invalid */
    char word[QUOTED_PREFIX_SIZE + 1];
    int64_t line;
} text_cell;

typedef struct {
    const text_cell *cells;
    int count;
} cell_span;

typedef struct {
    const fewest_puzzle *puzzle;
    text_tokenizer tokenizer;
    /* Words and empty cells, in the current row and in the last one that had several. */
    size_t field_count, previous_field_count;
    /* A game number is one invalid cell until the next token shows that it is complete. */
    uint8_t deal_length; /* 0 unless the last cell is a game number, which is then `deal` */
    char deal[MAX_WORD_LENGTH];
    int count;
    text_cell cells[MAX_LOOKAHEAD + FEWEST_MAX_CELLS];
} cell_buffer;

void init_cell_buffer(cell_buffer *buffer, const fewest_puzzle *puzzle);

/* Adds the cells of `token` to a buffer of fewer than MAX_LOOKAHEAD. */
void append_token(cell_buffer *buffer, const text_token *token);

void remove_first_cells(cell_buffer *buffer, int count);

/* Returns the last cell, or one with no flags if there is none. */
static inline const text_cell *get_last_cell(const cell_buffer *buffer)
{
    static const text_cell no_cell;
    return buffer->count > 0 ? &buffer->cells[buffer->count - 1] : &no_cell;
}

/* Returns the cells from index `start` on. */
static inline cell_span get_cell_span(const cell_buffer *buffer, int start)
{
    return (cell_span){buffer->cells + start, buffer->count - start};
}
