/* Parsing JSON with cJSON, on an arena that is charged to the memory budget. */
#pragma once

#include "api/problem.h"

#include <cjson/cJSON.h>

constexpr size_t JSON_DESCRIPTION_SIZE = EXCERPT_SIZE + 2;

/* Its members are private. The arena holds one value's tree at a time. */
typedef struct {
    const char *start, *next, *end;
    fewest_engine *engine;
    const fewest_budget *budget;
    problem *error;

    struct arena_block *blocks; /* those after `initial_block`, the newest first */
    char *free_start, *free_end, *latest_allocation;
    bool is_interrupted; /* an allocation failed or was cancelled, and `error` says which */
    alignas(cJSON) char initial_block[6144];
} json_parser;

/* Starts on `text`, which has a NUL at `length` and may be modified. Every failure of `parser`
 * sets `error`. Call close_json_parser whether or not this succeeds. */
bool open_json_parser(json_parser *parser, char *text, size_t length, fewest_engine *engine,
                      const fewest_budget *budget, problem *error);
void close_json_parser(json_parser *parser);

/* Returns the next value, which is valid until the next call, or NULL on failure. */
const cJSON *parse_json_value(json_parser *parser);

/* Skips white space and returns the next byte, or NUL at the end, without consuming it. */
char peek_json_token(json_parser *parser);

/* Consumes the punctuation `token` and returns true, if it is next. NUL stands for the end. */
bool accept_json_token(json_parser *parser, char token);

/* As accept_json_token, but any other token is a syntax error. */
bool expect_json_token(json_parser *parser, char token);

/* Returns whether `value` is an integer from `minimum` to `maximum`, and stores it in `number`. */
static inline bool parse_json_integer(const cJSON *value, int64_t minimum, int64_t maximum,
                                      int64_t *number)
{
    if (value->type != cJSON_Number || value->valuedouble < (double)minimum ||
        value->valuedouble > (double)maximum)
        return false;
    *number = (int64_t)value->valuedouble;
    return (double)*number == value->valuedouble;
}

/* Returns `value` as an error message shows it: 1.5, true, "abc", an array. */
const char *describe_json_value(const cJSON *value, char storage[JSON_DESCRIPTION_SIZE]);
