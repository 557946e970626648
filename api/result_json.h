/* The outcomes of searches as JSON members, without the braces of their object. */
#pragma once

#include "api/search_stats.h"
#include "api/string_buffer.h"

/* Both return the static name that replies use. */
const char *get_status_name(fewest_status status);
const char *get_reason_name(fewest_stop reason);

/* Returns whether `outcome` comes with a solution. */
static inline bool has_solution(fewest_outcome outcome)
{
    return outcome.status == FEWEST_SOLVED || outcome.status == FEWEST_SOLVABLE;
}

/* Replaces `kept` by the outcome of a repeated search, unless that would lose a solution. */
static inline void update_outcome(fewest_outcome *kept, fewest_outcome latest)
{
    if (latest.status == FEWEST_UNDECIDED && has_solution(*kept))
        kept->reason = latest.reason;
    else
        *kept = latest;
}

/* Appends `status` and `steps`, and `reason` and `lower_bound` where they apply. */
void write_outcome(string_buffer *out, fewest_outcome outcome);

/* Appends what solve returns. With `moves` NULL, that has no `moves` and no `start`. */
void write_solve_result(string_buffer *out, const fewest_board *board, fewest_outcome outcome,
                        const fewest_move *moves);

/* Appends what generate returns for one board. */
void write_generated_board(string_buffer *out, fewest_board board, fewest_outcome outcome);

/* Each of these appends a comma and its members, or nothing: for FEWEST_NOT_STOPPED, for a puzzle
 * that does not lay its boards out, and for NULL `stats`. */
void write_reason(string_buffer *out, fewest_stop reason);
void write_start(string_buffer *out, const fewest_board *board);
void write_stats(string_buffer *out, const search_stats *stats);

/* Appends the text that the judge prints, without a newline. */
void write_answer(string_buffer *out, const fewest_puzzle *puzzle, fewest_outcome outcome);
