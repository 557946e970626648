/* The boards that a command works on: those of its files, or the indices of a seed's series. */
#pragma once

#include "api/request_limits.h"
#include "cli/options.h"
#include "cli/progress.h"

typedef struct {
    int64_t index;      /* from 0 over all files, or in the seed's series */
    fewest_board board; /* undefined for a series, and where `request` is set */
    int input_index;
    char *request; /* a file that is one JSON request, for the receiver to free; or NULL */
} board_item;

/* Except for `error`, its members are private. */
typedef struct {
    const options *arguments;
    bool is_series, accepts_requests;
    int64_t next_index, end_index, returned_count;
    int64_t total_size, read_size; /* bytes of all files; `total_size` is 0 if unknown */

    int input_index, descriptor; /* the latter is -1 between files */
    bool is_terminal, is_at_file_start;
    fewest_reader reader;
    fewest_text unread;
    char buffer[SMALL_BODY_LIMIT + 1];

    char error[1024]; /* why the source ended early, or empty */
} board_source;

/* Starts on --count indices from --start if `is_series`, and otherwise on the files. With
 * `accepts_requests`, a file that starts with a brace is one item. Both apply --shard. */
void open_board_source(board_source *source, const options *arguments, bool is_series,
                       bool accepts_requests);
void close_board_source(board_source *source);

/* Stores up to `capacity` items and returns how many; 0 is the end. It blocks only while it has
 * none, so that results keep up with a slow writer. */
size_t read_board_items(board_source *source, board_item *items, size_t capacity);

/* Returns how many items there are in all, as far as that is known now. */
board_total get_board_total(const board_source *source);

/* Returns whether the user types the boards. */
bool is_interactive_source(const board_source *source);
