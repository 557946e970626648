/* Parsing JSON with cJSON, on an arena that is charged to the memory budget. */
#include "api/json_parser.h"
#include "api/allocation.h"

#include <stdio.h>
#include <stdlib.h>

constexpr size_t ARENA_BLOCK_SIZE = 32 << 10;
constexpr size_t ESCAPE_LENGTH = sizeof "\\u0000" - 1;

typedef struct arena_block {
    struct arena_block *next;
    size_t size;
    alignas(cJSON) char bytes[];
} arena_block;

/* cJSON's hooks take no context. Outside parse_json_value they are malloc and free. */
static thread_local json_parser *active_parser;

static void reset_arena(json_parser *parser)
{
    while (parser->blocks) {
        arena_block *block = parser->blocks;
        parser->blocks = block->next;
        fewest_free(parser->engine, block, block->size);
    }
    parser->free_start = parser->initial_block;
    parser->free_end = parser->initial_block + sizeof parser->initial_block;
    parser->latest_allocation = nullptr;
}

/* A large value needs many blocks, so this is also where its parsing polls the budget. It is
 * not inlined, so that allocate_node saves no registers for it. */
[[gnu::noinline]] static bool extend_arena(json_parser *parser, size_t minimum_size)
{
    const size_t capacity = minimum_size > ARENA_BLOCK_SIZE ? minimum_size : ARENA_BLOCK_SIZE;
    const size_t size = sizeof(arena_block) + capacity;
    arena_block *block = is_budget_cancelled(parser->budget)
                             ? nullptr
                             : allocate_block(parser->engine, parser->budget, size);
    if (!block) {
        parser->is_interrupted = true;
        return set_allocation_problem(parser->error, parser->budget);
    }
    *block = (arena_block){parser->blocks, size};
    parser->blocks = block;
    parser->free_start = block->bytes;
    parser->free_end = block->bytes + capacity;
    return true;
}

static void *allocate_node(size_t size)
{
    json_parser *parser = active_parser;
    if (!parser)
        return malloc(size);
    size = (size + alignof(cJSON) - 1) / alignof(cJSON) * alignof(cJSON);
    if (size > (size_t)(parser->free_end - parser->free_start) && !extend_arena(parser, size))
        return nullptr;
    parser->latest_allocation = parser->free_start;
    parser->free_start += size;
    return parser->latest_allocation;
}

/* cJSON copies each number's text and frees the copy at once, so the latest block is reusable. */
static void free_node(void *node)
{
    json_parser *parser = active_parser;
    if (!parser)
        free(node);
    else if (node && node == parser->latest_allocation)
        parser->free_start = parser->latest_allocation;
}

/* The hooks are global, so they are installed before any thread starts. */
[[gnu::constructor]] static void install_hooks(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){allocate_node, free_node});
}

/* The excerpt starts a byte early, because cJSON reports an unquoted name a byte late. */
static bool set_syntax_problem(const json_parser *parser, const char *cause, const char *position)
{
    char excerpt[EXCERPT_SIZE];
    return set_problem(parser->error, HTTP_BAD_REQUEST, "invalid JSON: %s at byte %td%s, near '%s'",
                       cause, position - parser->start, position == parser->end ? " (its end)" : "",
                       format_excerpt(position - (position > parser->start), excerpt));
}

/* Returns the UTF-16 code unit of the \uXXXX at `escape`, or -1 if there is no such escape. */
static long parse_unicode_escape(const char *escape)
{
    char digits[5] = {};
    if (strncmp(escape, "\\u", 2) != 0)
        return -1;
    memcpy(digits, escape + 2, strnlen(escape + 2, 4));
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, nullptr, 16) : -1;
}

/* cJSON truncates a string at \u0000 or a malformed \u, and rejects the whole text for a lone
 * surrogate. NUL becomes U+2400, its visible symbol, and a lone surrogate U+FFFD. Neither is valid
 * in a piece or a field's name, so the error is reported for that one string. */
static bool replace_unrepresentable_escapes(const json_parser *parser, char *text)
{
    for (char *escape = text; (escape = strchr(escape, '\\')) && escape[1]; escape += 2) {
        if (escape[1] != 'u')
            continue;
        const long unit = parse_unicode_escape(escape);
        if (unit < 0)
            return set_syntax_problem(parser, "a malformed escape", escape);
        if ((unit & ~0x3ff) == 0xd800 &&
            (parse_unicode_escape(escape + ESCAPE_LENGTH) & ~0x3ff) == 0xdc00)
            escape += ESCAPE_LENGTH;
        else if (unit == 0 || (unit & ~0x7ff) == 0xd800)
            memcpy(escape, unit == 0 ? "\\u2400" : "\\ufffd", ESCAPE_LENGTH);
    }
    return true;
}

bool open_json_parser(json_parser *parser, char *text, size_t length, fewest_engine *engine,
                      const fewest_budget *budget, problem *error)
{
    /* Not a compound literal, which would clear `initial_block`. */
    parser->start = text;
    parser->next = strncmp(text, "\uFEFF", 3) == 0 ? text + 3 : text;
    parser->end = text + length;
    parser->engine = engine;
    parser->budget = budget;
    parser->error = error;
    parser->blocks = nullptr;
    parser->is_interrupted = false;
    if (length == 0)
        return set_problem(error, HTTP_BAD_REQUEST, "the body is empty; expected a JSON object");
    if (strlen(text) != length)
        return set_syntax_problem(parser, "a NUL", text + strlen(text));
    return replace_unrepresentable_escapes(parser, text);
}

void close_json_parser(json_parser *parser)
{
    reset_arena(parser);
}

const cJSON *parse_json_value(json_parser *parser)
{
    reset_arena(parser);
    active_parser = parser;
    const cJSON *value = cJSON_ParseWithLengthOpts(
        parser->next, (size_t)(parser->end - parser->next) + 1, &parser->next, false);
    active_parser = nullptr;
    if (!value && !parser->is_interrupted)
        set_syntax_problem(parser, "unexpected text", parser->next);
    return value;
}

char peek_json_token(json_parser *parser)
{
    parser->next += strspn(parser->next, " \t\r\n");
    return *parser->next;
}

bool accept_json_token(json_parser *parser, char token)
{
    if (peek_json_token(parser) != token)
        return false;
    parser->next += token != '\0';
    return true;
}

bool expect_json_token(json_parser *parser, char token)
{
    return accept_json_token(parser, token) ||
           set_syntax_problem(parser, "unexpected text", parser->next);
}

const char *describe_json_value(const cJSON *value, char storage[JSON_DESCRIPTION_SIZE])
{
    char excerpt[EXCERPT_SIZE];
    switch (value->type) {
    case cJSON_Number:
        snprintf(storage, JSON_DESCRIPTION_SIZE, "%.16g", value->valuedouble);
        return storage;
    case cJSON_String:
        snprintf(storage, JSON_DESCRIPTION_SIZE, "\"%s\"",
                 format_excerpt(value->valuestring, excerpt));
        return storage;
    case cJSON_True:
        return "true";
    case cJSON_False:
        return "false";
    case cJSON_Array:
        return "an array";
    case cJSON_Object:
        return "an object";
    default:
        return "null";
    }
}
