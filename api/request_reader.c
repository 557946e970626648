/* Reading a request's fields from JSON or from the query. */
#include "api/request_reader.h"
#include "api/allocation.h"
#include "api/board_reader.h"

static bool reject_unknown_field(api_request *request, const char *name)
{
    char storage[256];
    string_buffer names = make_string_buffer(nullptr, storage, sizeof storage);
    for (field_id id = 0; id < FIELD_ID_COUNT; id++)
        if (request->fields.accepted & BIT(id))
            append_format(&names, "%s%s", names.length > 0 ? ", " : "",
                          describe_field(&request->fields, id).name);
    char excerpt[EXCERPT_SIZE];
    return set_problem(&request->error, HTTP_UNPROCESSABLE, "unknown field \"%s\"; %s takes %s",
                       format_excerpt(name, excerpt), request->endpoint_name, storage);
}

/* Solvitaire's files call a Montana board `sequences`. */
static bool has_board_alias(const field_set *fields)
{
    return fields->accepted & BIT(FIELD_BOARD) && fields->puzzle == fewest_puzzle_named("montana");
}

bool resolve_field_name(api_request *request, const char *name, field_id *id)
{
    *id = strcmp(name, "sequences") == 0 && has_board_alias(&request->fields)
              ? FIELD_BOARD
              : find_field(&request->fields, name);
    if (*id == FIELD_ID_COUNT)
        return reject_unknown_field(request, name);
    if (has_field_value(&request->fields, *id))
        return set_problem(
            &request->error, HTTP_UNPROCESSABLE, "repeated field \"%s\"%s", name,
            *id == FIELD_BOARD && has_board_alias(&request->fields)
                ? "; board and sequences are two names for one field, so give only one"
                : "");
    request->fields.given |= BIT(*id);
    return true;
}

static bool reject_value(api_request *request, const field *definition, const cJSON *value,
                         const char *null_name)
{
    char storage[128];
    string_buffer expected = make_string_buffer(nullptr, storage, sizeof storage);
    if (definition->type == STRUCTURED_FIELD)
        append_string(&expected, "an array");
    else
        write_valid_values(definition, null_name, &expected);
    char description[JSON_DESCRIPTION_SIZE];
    return set_problem(&request->error, HTTP_UNPROCESSABLE, "%s must be %s, not %s",
                       definition->name, terminate_string(&expected),
                       describe_json_value(value, description));
}

static bool read_played_moves(api_request *request, const cJSON *array, const fewest_budget *budget)
{
    const size_t count = (size_t)cJSON_GetArraySize(array);
    if (count > FEWEST_MAX_MOVES)
        return set_problem(&request->error, HTTP_UNPROCESSABLE,
                           "moves has %zu items; the limit is %d", count, FEWEST_MAX_MOVES);
    if (count == 0)
        return true;
    request->played_moves = allocate_block(request->engine, budget, count * sizeof(fewest_move));
    if (!request->played_moves)
        return set_allocation_problem(&request->error, budget);
    request->played_move_count = count;
    size_t index = 0;
    for (const cJSON *move = array->child; move; move = move->next, index++)
        if (!read_json_move(request->fields.puzzle, move, &request->played_moves[index],
                            &request->error))
            return prepend_pointer_index(&request->error, index);
    return true;
}

bool read_json_field(api_request *request, field_id id, const cJSON *value,
                     const fewest_budget *budget)
{
    if (id == FIELD_BOARD)
        return read_json_board(request->fields.puzzle, value, &request->board, &request->error);
    if (id == FIELD_PLAYED_MOVES && value->type == cJSON_Array)
        return read_played_moves(request, value, budget);
    const field definition = describe_field(&request->fields, id);
    int64_t number = 0;
    if (definition.type == STRUCTURED_FIELD || !parse_field_json(&definition, value, &number))
        return reject_value(request, &definition, value, "null");
    set_field_value(&request->fields, id, number);
    return true;
}

bool read_json_object(api_request *request, json_parser *parser, const fewest_budget *budget)
{
    const cJSON *object = parse_json_value(parser);
    if (!object || !expect_json_token(parser, '\0'))
        return false;
    char description[JSON_DESCRIPTION_SIZE];
    if (object->type != cJSON_Object)
        return set_problem(&request->error, HTTP_UNPROCESSABLE,
                           "the body must be a JSON object of fields, not %s",
                           describe_json_value(object, description));
    for (const cJSON *member = object->child; member; member = member->next) {
        field_id id = 0;
        if (!resolve_field_name(request, member->string, &id) ||
            !read_json_field(request, id, member, budget))
            return prepend_pointer_name(&request->error, member->string);
    }
    return true;
}

bool read_text_field(api_request *request, const char *name, const char *text)
{
    field_id id = 0;
    if (!resolve_field_name(request, name, &id))
        return false;
    const cJSON string = {.type = cJSON_String, .valuestring = (char *)text};
    const field definition = describe_field(&request->fields, id);
    if (definition.type == STRUCTURED_FIELD)
        return read_json_field(request, id, &string, nullptr);
    int64_t number = 0;
    if (!parse_field_text(&definition, text, &number))
        return reject_value(request, &definition, &string, "none");
    set_field_value(&request->fields, id, number);
    return true;
}
