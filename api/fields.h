/* The definitions of the request fields, which are also the command line's options. */
#pragma once

#include "api/string_buffer.h"

enum {
    FIELD_BOARD,
    FIELD_BOARDS,
    FIELD_PLAYED_MOVES, /* `moves` of verify and review */
    FIELD_MAX_STEPS,
    FIELD_TIMEOUT_MS,
    FIELD_INCLUDE_MOVES, /* `moves` of solve, batch and hint */
    FIELD_STATS,
    FIELD_COUNT,
    FIELD_SEED,
    FIELD_START,
    FIELD_STEPS,
    FIELD_MIN_OPTIMUM, /* `min_steps` of generate */
    FIELD_MAX_OPTIMUM, /* `max_steps` of generate */
    FIELD_STATUS,
    FIELD_GAPS,
    FIELD_FIRST_PARAMETER, /* the puzzle's parameters follow, by index */
};

/* One of those, or FIELD_FIRST_PARAMETER plus a parameter's index. */
typedef unsigned field_id;
constexpr field_id FIELD_ID_COUNT = (unsigned)FIELD_FIRST_PARAMETER + FEWEST_MAX_PARAMETERS;

/* The bit of a field_id or a fewest_parameter_scope in a mask. */
#define BIT(index) (UINT32_C(1) << (index))

typedef enum {
    STRUCTURED_FIELD, /* a board or an array, which has a reader of its own */
    INTEGER_FIELD,
    BOOLEAN_FIELD,
    CHOICE_FIELD, /* its value is an index into `choices` */
    SEED_FIELD,   /* an integer, or a string from which one is derived */
} field_type;

typedef struct {
    const char *name;
    const char *description;
    field_type type;
    int64_t minimum, maximum, default_value;
    const char *const *choices;
    int64_t null_value; /* what null stands for, or 0 if null is invalid */
} field;

/* The fields that one operation accepts for one puzzle, and the values given so far. */
typedef struct {
    const fewest_puzzle *puzzle;
    int64_t max_timeout_ms;
    uint32_t accepted, given; /* masks of field_id */
    int64_t values[FIELD_ID_COUNT];
    fewest_parameters parameters;
} field_set;

/* Returns a set that accepts the mask `fields`, and the parameters in the mask `scopes`. */
field_set make_field_set(const fewest_puzzle *puzzle, uint32_t fields, uint32_t scopes,
                         int64_t max_timeout_ms);

/* Returns the definition of a parameter, or of field `id` with its range and default in `set`. */
field describe_parameter(const fewest_parameter *parameter);
field describe_field(const field_set *set, field_id id);

/* Returns the id of the accepted field `name`, or FIELD_ID_COUNT. */
field_id find_field(const field_set *set, const char *name);

static inline bool has_field_value(const field_set *set, field_id id)
{
    return set->given & BIT(id);
}

/* Returns the value given for `id`, or else its default. */
static inline int64_t get_field_value(const field_set *set, field_id id)
{
    return has_field_value(set, id) ? set->values[id] : describe_field(set, id).default_value;
}

/* Stores `value`, which is within the range of `id`. */
void set_field_value(field_set *set, field_id id, int64_t value);

/* Gives FIELD_SEED a random value unless it has one. Returns false, with errno set, on failure. */
bool ensure_seed(field_set *set);

/* Both return whether the input is valid for the scalar field `definition`, and store it in
 * `value`. `text` is from a query or a command line, where null is also spelled `none`. */
struct cJSON;
bool parse_field_json(const field *definition, const struct cJSON *json, int64_t *value);
bool parse_field_text(const field *definition, const char *text, int64_t *value);

/* Appends the valid values of `definition` as a phrase, with `null_name` for null. */
void write_valid_values(const field *definition, const char *null_name, string_buffer *out);
