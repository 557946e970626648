/* verify: plays a list of moves, as far as they are legal. */
#include "api/board_writer.h"
#include "api/endpoint.h"
#include "api/request_limits.h"

static bool write_reply_part(const api_request *request, [[maybe_unused]] size_t index,
                             string_buffer *out)
{
    fewest_board board = request->board;
    fewest_lay_out(&board);
    fewest_error cause;
    size_t legal_count = 0;
    while (legal_count < request->played_move_count &&
           fewest_play(&board, request->played_moves[legal_count], &cause))
        legal_count++;

    const bool is_legal = legal_count == request->played_move_count;
    append_string(out, is_legal ? "{\"legal\":true" : "{\"legal\":false");
    append_string(out,
                  is_legal && fewest_is_goal(&board) ? ",\"solved\":true" : ",\"solved\":false");
    if (!is_legal) {
        append_format(out, ",\"failed_at\":%zu,\"detail\":", legal_count);
        append_json_string(out, cause.message);
    }
    append_string(out, ",\"board\":");
    write_board(out, &board);
    fewest_move legal_moves[FEWEST_MAX_OPTIONS];
    append_string(out, ",\"legal_moves\":");
    write_moves(out, &board, legal_moves, fewest_legal_moves(&board, legal_moves));
    append_string(out, "}\n");
    return false;
}

const api_endpoint verify_endpoint = {
    .route = {"verify", SMALL_BODY_LIMIT},
    .fields = BIT(FIELD_BOARD) | BIT(FIELD_PLAYED_MOVES),
    .required_fields = BIT(FIELD_BOARD) | BIT(FIELD_PLAYED_MOVES),
    .scopes = BIT(FEWEST_RULES_SCOPE),
    .write_reply_part = write_reply_part,
};
