/* batch: solve for each of many boards. A cJSON tree is up to 40 times the size of its text, so
 * the body's object and its `boards` array are traversed here, and cJSON parses each value in turn.
 */
#include "api/allocation.h"
#include "api/board_reader.h"
#include "api/endpoint.h"
#include "api/endpoints/solve_task.h"
#include "api/request_limits.h"
#include "api/request_reader.h"

constexpr size_t BOARDS_PER_POLL = 16;

static bool read_board(api_request *request, json_parser *parser, const fewest_budget *budget)
{
    if (request->task_count == BOARD_COUNT_LIMIT)
        return set_problem(&request->error, HTTP_UNPROCESSABLE,
                           "boards has too many items; the limit is %zu", BOARD_COUNT_LIMIT);
    if (request->task_count % BOARDS_PER_POLL == 0 && is_budget_cancelled(budget))
        return set_shutdown_problem(&request->error);
    const cJSON *value = parse_json_value(parser);
    if (!value)
        return false;
    fewest_board board;
    problem cause;
    return read_json_board(request->fields.puzzle, value, &board, &cause)
               ? append_solve_task(request, &board, budget)
               : append_invalid_task(request, &cause, budget);
}

/* Starts after the opening bracket. */
static bool read_boards(api_request *request, json_parser *parser, const fewest_budget *budget)
{
    if (accept_json_token(parser, ']'))
        return true;
    do {
        if (!read_board(request, parser, budget))
            return false;
    } while (accept_json_token(parser, ','));
    return expect_json_token(parser, ']');
}

static bool read_member_value(api_request *request, field_id id, json_parser *parser,
                              const fewest_budget *budget)
{
    if (id == FIELD_BOARDS && accept_json_token(parser, '['))
        return read_boards(request, parser, budget);
    const cJSON *value = parse_json_value(parser);
    return value && read_json_field(request, id, value, budget);
}

static bool read_member(api_request *request, json_parser *parser, const fewest_budget *budget)
{
    if (peek_json_token(parser) != '"')
        return expect_json_token(parser, '"');
    const cJSON *name = parse_json_value(parser);
    if (!name || !expect_json_token(parser, ':'))
        return false;
    field_id id = 0;
    if (!resolve_field_name(request, name->valuestring, &id))
        return prepend_pointer_name(&request->error, name->valuestring);
    return read_member_value(request, id, parser, budget) ||
           prepend_pointer_name(&request->error, describe_field(&request->fields, id).name);
}

static bool read_members(api_request *request, json_parser *parser, const fewest_budget *budget)
{
    /* Anything but an object is an error, which the common reader reports. */
    if (!accept_json_token(parser, '{'))
        return read_json_object(request, parser, budget);
    if (peek_json_token(parser) != '}') {
        do {
            if (!read_member(request, parser, budget))
                return false;
        } while (accept_json_token(parser, ','));
    }
    return expect_json_token(parser, '}') && expect_json_token(parser, '\0');
}

static bool read_body(api_request *request, char *body, size_t length, const fewest_budget *budget)
{
    json_parser parser;
    const bool is_valid =
        open_json_parser(&parser, body, length, request->engine, budget, &request->error) &&
        read_members(request, &parser, budget);
    close_json_parser(&parser);
    return is_valid;
}

static bool write_reply_part(const api_request *request, size_t index, string_buffer *out)
{
    if (index == 0)
        append_string(out, "{\"results\":[");
    if (index < request->task_count)
        write_solve_task(request, index, out);
    const bool has_more = index + 1 < request->task_count;
    append_string(out, has_more ? "," : "]}\n");
    return has_more;
}

const api_endpoint batch_endpoint = {
    .route = {"batch", LARGE_BODY_LIMIT},
    .fields = BIT(FIELD_BOARDS) | SOLVE_FIELDS,
    .required_fields = BIT(FIELD_BOARDS),
    .scopes = SEARCH_SCOPES,
    .task_size = sizeof(solve_task),
    .read_body = read_body,
    .run_task = run_solve_task,
    .write_reply_part = write_reply_part,
};
