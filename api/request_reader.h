/* Reading a request's fields from JSON or from the query. Each function returns false, with
 * `request->error` set, on failure. `budget` may be NULL. */
#pragma once

#include "api/json_parser.h"
#include "api/request.h"

/* Stores in `id` the field `name`, which must be accepted and not yet given. */
bool resolve_field_name(api_request *request, const char *name, field_id *id);

/* Reads `value` as field `id`. */
bool read_json_field(api_request *request, field_id id, const cJSON *value,
                     const fewest_budget *budget);

/* Reads all the text of `parser` as one object of fields. */
bool read_json_object(api_request *request, json_parser *parser, const fewest_budget *budget);

/* Reads the query parameter `name`. */
bool read_text_field(api_request *request, const char *name, const char *text);
