/* Reading a file of boards into one string that a test can compare. */
#pragma once

#include "solver/fewest.h"

/* Returns each board of `file` followed by '|', and then any error. The reader gets `chunk_size`
 * bytes at a time. The result is valid until the next call. */
const char *read_file_transcript(const fewest_puzzle *puzzle, int ranks, const char *file,
                                 size_t chunk_size);

/* Returns the board of `text` as fewest_format writes it with '/', or the error. The result is
 * valid until the next call. */
const char *parse_to_transcript(const fewest_puzzle *puzzle, const char *text);
