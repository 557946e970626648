/* redeal: keeps each row's sequence and shuffles the other cards. */
#include "api/board_writer.h"
#include "api/endpoint.h"
#include "api/request_limits.h"

static bool prepare_request(api_request *request, [[maybe_unused]] const fewest_budget *budget)
{
    if (!prepare_seed(request))
        return false;
    fewest_error cause;
    return fewest_redeal(&request->board, (uint64_t)get_field_value(&request->fields, FIELD_SEED),
                         (fewest_gap_placement)get_field_value(&request->fields, FIELD_GAPS),
                         &cause) ||
           set_input_problem(&request->error, &cause);
}

static bool write_reply_part(const api_request *request, [[maybe_unused]] size_t index,
                             string_buffer *out)
{
    append_string(out, "{\"seed\":");
    append_integer(out, (uint64_t)get_field_value(&request->fields, FIELD_SEED));
    append_string(out, ",\"board\":");
    write_board(out, &request->board);
    append_string(out, "}\n");
    return false;
}

const api_endpoint redeal_endpoint = {
    .route = {"redeal", SMALL_BODY_LIMIT},
    .fields = BIT(FIELD_BOARD) | BIT(FIELD_SEED) | BIT(FIELD_GAPS),
    .required_fields = BIT(FIELD_BOARD),
    .scopes = BIT(FEWEST_RULES_SCOPE),
    .requires_redeal = true,
    .prepare_request = prepare_request,
    .write_reply_part = write_reply_part,
};
