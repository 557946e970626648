/* The outcomes of searches as JSON. It is written directly: cJSON takes a microsecond to print
 * each number, which for a list of moves is far longer than the search. */
#include "api/result_json.h"
#include "api/board_writer.h"

#include <inttypes.h>

const char *get_status_name(fewest_status status)
{
    static const char *const names[FEWEST_STATUS_COUNT] = {[FEWEST_SOLVED] = "solved",
                                                           [FEWEST_UNDECIDED] = "undecided",
                                                           [FEWEST_TOO_DIFFICULT] = "too_difficult",
                                                           [FEWEST_UNSOLVABLE] = "unsolvable",
                                                           [FEWEST_SOLVABLE] = "solvable"};
    return names[status];
}

/* FEWEST_CANCELLED has no name, because a cancelled search is repeated or fails its call. */
const char *get_reason_name(fewest_stop reason)
{
    return reason == FEWEST_MEMORY ? "memory" : "timeout";
}

void write_reason(string_buffer *out, fewest_stop reason)
{
    if (reason == FEWEST_NOT_STOPPED)
        return;
    append_string(out, ",\"reason\":\"");
    append_string(out, get_reason_name(reason));
    append_string(out, "\"");
}

void write_outcome(string_buffer *out, fewest_outcome outcome)
{
    append_string(out, "\"status\":\"");
    append_string(out, get_status_name(outcome.status));
    append_string(out, "\",\"steps\":");
    if (has_solution(outcome))
        append_integer(out, (uint64_t)outcome.steps);
    else
        append_string(out, "null");
    if (outcome.status == FEWEST_UNDECIDED || outcome.status == FEWEST_SOLVABLE) {
        write_reason(out, outcome.reason);
        append_string(out, ",\"lower_bound\":");
        append_integer(out, (uint64_t)outcome.lower_bound);
    }
}

void write_answer(string_buffer *out, const fewest_puzzle *puzzle, fewest_outcome outcome)
{
    char *end = reserve_bytes(out, FEWEST_ANSWER_SIZE);
    if (end)
        out->length += fewest_answer(puzzle, outcome, end);
}

void write_start(string_buffer *out, const fewest_board *board)
{
    if (!fewest_puzzle_facts(board->puzzle)->has_layout)
        return;
    fewest_board start = *board;
    fewest_lay_out(&start);
    append_string(out, ",\"start\":");
    write_board(out, &start);
}

void write_stats(string_buffer *out, const search_stats *stats)
{
    if (!stats)
        return;
    const int64_t microseconds = stats->cpu_nanoseconds / 1000;
    append_format(out, ",\"states\":%" PRIu64 ",\"cpu_ms\":%" PRId64 ".%03" PRId64,
                  stats->state_count, microseconds / 1000, microseconds % 1000);
}

void write_solve_result(string_buffer *out, const fewest_board *board, fewest_outcome outcome,
                        const fewest_move *moves)
{
    write_outcome(out, outcome);
    if (outcome.status == FEWEST_UNDECIDED) {
        append_string(out, ",\"answer\":null");
    } else {
        append_string(out, ",\"answer\":\"");
        write_answer(out, board->puzzle, outcome);
        append_string(out, "\"");
    }
    if (moves && has_solution(outcome)) {
        write_start(out, board);
        append_string(out, ",\"moves\":");
        write_moves(out, board, moves, outcome.steps);
    }
}

void write_generated_board(string_buffer *out, fewest_board board, fewest_outcome outcome)
{
    board.named = fewest_puzzle_facts(board.puzzle)->has_names;
    append_string(out, "\"board\":");
    write_board(out, &board);
    append_string(out, ",");
    write_outcome(out, outcome);
}
