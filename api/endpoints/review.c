/* review: the outcome after each move of a game, and the move that lost it. */
#include "api/allocation.h"
#include "api/board_writer.h"
#include "api/endpoint.h"
#include "api/request_limits.h"
#include "api/result_json.h"

/* Its payload is a fewest_reviewed_move for each move played. */
typedef struct {
    api_task task;
    int first_losing_move, wasted_steps; /* -1 if unknown */
} review_task;

/* Plays `*move`, and fills in its piece if the request omitted it. */
static bool play_move(fewest_board *board, fewest_move *move, fewest_error *cause)
{
    fewest_move legal_moves[FEWEST_MAX_OPTIONS];
    const int count = fewest_legal_moves(board, legal_moves);
    if (!fewest_play(board, *move, cause))
        return false;
    for (int i = 0; i < count; i++)
        if (memcmp(&legal_moves[i].from, &move->from, sizeof move->from) == 0)
            move->piece = legal_moves[i].piece;
    return true;
}

/* An illegal move is rejected without waiting for a worker. If the task never runs, the reply
 * still lists every move, as undecided. */
static bool prepare_request(api_request *request, const fewest_budget *budget)
{
    review_task *review = append_task(request, budget);
    if (!review)
        return false;
    review->first_losing_move = review->wasted_steps = -1;
    fewest_reviewed_move reviewed[FEWEST_MAX_MOVES];
    fewest_board board = request->board;
    for (size_t i = 0; i < request->played_move_count; i++) {
        reviewed[i] = (fewest_reviewed_move){request->played_moves[i], review->task.outcome};
        fewest_error cause;
        if (!play_move(&board, &reviewed[i].move, &cause)) {
            set_problem(&request->error, HTTP_UNPROCESSABLE, "move %zu is illegal: %s", i,
                        cause.message);
            prepend_pointer_index(&request->error, i);
            return prepend_pointer_name(&request->error, "moves");
        }
    }
    return store_payload(request, &review->task, reviewed,
                         request->played_move_count * sizeof *reviewed, budget) ||
           set_allocation_problem(&request->error, budget);
}

static fewest_stop run_task(api_request *request, size_t index, fewest_solver *solver,
                            const fewest_budget *budget)
{
    review_task *review = get_task(request, index);
    const fewest_review_result result =
        fewest_review(solver, &request->board, request->played_moves,
                      (int)request->played_move_count, budget, review->task.payload, nullptr);
    review->task.outcome = result.outcome;
    review->first_losing_move = result.first_losing_move;
    review->wasted_steps = result.wasted_steps;
    return result.reason;
}

static void write_reviewed_move(string_buffer *out, const fewest_board *board,
                                const fewest_reviewed_move *reviewed)
{
    append_string(out, "{\"move\":");
    write_move(out, board, reviewed->move);
    append_string(out, ",");
    write_outcome(out, reviewed->outcome);
    append_string(out, ",\"best\":");
    if (reviewed->best.piece)
        write_move(out, board, reviewed->best);
    else
        append_string(out, "null");
    append_string(out, "}");
}

static void write_optional_count(string_buffer *out, const char *name, int count)
{
    append_format(out, count < 0 ? ",\"%s\":null" : ",\"%s\":%d", name, count);
}

/* There is a part for each move, and a last one for the totals. */
static bool write_reply_part(const api_request *request, size_t index, string_buffer *out)
{
    const review_task *review = get_task(request, 0);
    if (index == 0) {
        append_string(out, "{");
        write_outcome(out, review->task.outcome);
        write_start(out, &request->board);
        append_string(out, ",\"moves\":[");
    }
    if (index < request->played_move_count) {
        const fewest_reviewed_move *reviewed = review->task.payload;
        append_string(out, index > 0 ? "," : "");
        write_reviewed_move(out, &request->board, &reviewed[index]);
        return true;
    }
    append_string(out, "]");
    write_optional_count(out, "first_losing_move", review->first_losing_move);
    write_optional_count(out, "wasted_steps", review->wasted_steps);
    write_stats(out, get_requested_stats(request, &review->task));
    append_string(out, "}\n");
    return false;
}

const api_endpoint review_endpoint = {
    .route = {"review", SMALL_BODY_LIMIT},
    .fields = BIT(FIELD_BOARD) | BIT(FIELD_PLAYED_MOVES) | SEARCH_FIELDS,
    .required_fields = BIT(FIELD_BOARD) | BIT(FIELD_PLAYED_MOVES),
    .scopes = SEARCH_SCOPES,
    .task_size = sizeof(review_task),
    .prepare_request = prepare_request,
    .run_task = run_task,
    .write_reply_part = write_reply_part,
};
