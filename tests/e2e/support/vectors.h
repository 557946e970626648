/* Boards with known answers, and checks of the server's results against them. */
#pragma once

#include "tests/e2e/support/json.h"

#include <stddef.h>

#define TRIANGLE_3 "1/20/212/3333/44444/555555" /* three moves from the goal */
#define TRIANGLE_GOAL "0/11/222/3333/44444/555555"
#define TRIANGLE_48 "2/14/550/3441/34253/535425"
#define TRIANGLE_UNSOLVABLE "0/11/222/3333/54444/455555"
#define DEAL_33                                                                                    \
    "26 31 13 44 21 24 42/17 45 23 25 41 36 11/46 34 14 12 37 32 47/16 43 27 35 22 33 15"
#define DEAL_UNSOLVABLE                                                                            \
    "27 14 22 35 32 46 33/13 17 36 24 44 21 15/43 16 45 47 23 11 26/25 37 41 34 42 12 31"

/* The pairs NAME.in and NAME.out, in the judges' format. */
typedef struct {
    const char *puzzle, *name;
    size_t rows;
} judge_file;

enum { TRIANGLE_SAMPLE, CARDS_SAMPLE, CARDS_TRAPS, TRIANGLES, DEALS, JUDGE_FILE_COUNT };
extern const judge_file judge_files[JUDGE_FILE_COUNT];

const char *read_judge_input(const judge_file *file);
const char *read_judge_output(const judge_file *file);

typedef struct {
    const char *puzzle;
    size_t count;
    char **boards, **answers; /* a board is one line */
} test_vectors;

test_vectors load_judge_vectors(const judge_file *file);

/* The first `maximum` lines of a file that has an answer and a board on each. */
test_vectors load_line_vectors(const char *puzzle, const char *name, size_t maximum);

/* "board","board",... */
const char *format_quoted_boards(test_vectors vectors);

/* Sends them as one batch, with `options` as further fields, and returns its results. */
const cJSON *solve_batch(test_vectors vectors, const char *options);
void assert_answers(const cJSON *results, test_vectors vectors);

/* Each result must be right, or undecided for `reason` (any, if nullptr) with a true lower bound.
 * The results may cycle through the vectors more than once. */
size_t count_undecided(const cJSON *results, test_vectors vectors, const char *reason);

/* A solved result's moves must be as many as its steps, and reach the goal by verify. */
void assert_replays(const char *puzzle, const char *board_json, const cJSON *result);

/* Generates boards, each of which must take exactly `steps` moves by solve. */
void assert_generates(const char *puzzle, int steps, const char *options);
