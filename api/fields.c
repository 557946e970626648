/* The table of request fields, and the validation of their values. */
#include "api/fields.h"
#include "api/json_parser.h"
#include "api/request_limits.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

static_assert(FIELD_ID_COUNT <= 32, "a mask has a bit for each field");

static const char *const status_names[] = {[FEWEST_GENERATE_SOLVABLE] = "solvable",
                                           [FEWEST_GENERATE_UNSOLVABLE] = "unsolvable",
                                           [FEWEST_GENERATE_ANY] = "any"};
static const char *const gap_placement_names[] = {[FEWEST_GAPS_AFTER_SEQUENCE] = "after_sequence",
                                                  [FEWEST_GAPS_RANDOM] = "random"};

static const field common_fields[FIELD_FIRST_PARAMETER] = {
    [FIELD_BOARD] = {"board", "the board", STRUCTURED_FIELD},
    [FIELD_BOARDS] = {"boards", "the boards", STRUCTURED_FIELD},
    [FIELD_PLAYED_MOVES] = {"moves", "the moves played", STRUCTURED_FIELD},
    [FIELD_MAX_STEPS] = {"max_steps", "the longest solution to search for", INTEGER_FIELD,
                         .maximum = FEWEST_NO_LIMIT, .null_value = FEWEST_NO_LIMIT},
    [FIELD_TIMEOUT_MS] = {"timeout_ms", "the time limit in milliseconds", INTEGER_FIELD,
                          .minimum = 1, .default_value = DEFAULT_TIMEOUT_MS},
    [FIELD_INCLUDE_MOVES] = {"moves", "include the moves and the starting layout in JSON results",
                             BOOLEAN_FIELD, .maximum = true, .default_value = true},
    [FIELD_STATS] = {"stats", "add states and cpu_ms to each result", BOOLEAN_FIELD,
                     .maximum = true},
    [FIELD_COUNT] = {"count", "the number of boards", INTEGER_FIELD, .minimum = 1,
                     .maximum = GENERATE_COUNT_LIMIT, .default_value = 1},
    [FIELD_SEED] = {"seed", "the same seed gives the same boards", SEED_FIELD,
                    .maximum = MAX_SAFE_INTEGER},
    [FIELD_START] = {"start", "the index of the first board in the seed's series", INTEGER_FIELD,
                     .maximum = MAX_SAFE_INTEGER},
    [FIELD_STEPS] = {"steps", "the optimum of every board", INTEGER_FIELD,
                     .maximum = FEWEST_NO_LIMIT, .default_value = FEWEST_ANY_STEPS,
                     .null_value = FEWEST_ANY_STEPS},
    [FIELD_MIN_OPTIMUM] = {"min_steps", "the smallest optimum of a board", INTEGER_FIELD,
                           .maximum = FEWEST_NO_LIMIT},
    [FIELD_MAX_OPTIMUM] = {"max_steps", "the largest optimum of a board", INTEGER_FIELD,
                           .maximum = FEWEST_NO_LIMIT, .default_value = FEWEST_NO_LIMIT,
                           .null_value = FEWEST_NO_LIMIT},
    [FIELD_STATUS] = {"status", "which boards to keep", CHOICE_FIELD,
                      .maximum = FEWEST_GENERATE_ANY, .choices = status_names},
    [FIELD_GAPS] = {"gaps", "where the gaps are after the redeal", CHOICE_FIELD,
                    .maximum = FEWEST_GAPS_RANDOM, .choices = gap_placement_names},
};

field_set make_field_set(const fewest_puzzle *puzzle, uint32_t fields, uint32_t scopes,
                         int64_t max_timeout_ms)
{
    const fewest_parameter *parameter = nullptr;
    for (size_t i = 0; (parameter = fewest_parameter_at(puzzle, i)); i++)
        if (scopes & BIT(parameter->scope))
            fields |= BIT(FIELD_FIRST_PARAMETER + i);
    return (field_set){.puzzle = puzzle, .max_timeout_ms = max_timeout_ms, .accepted = fields};
}

field describe_parameter(const fewest_parameter *parameter)
{
    static const field_type types[] = {[FEWEST_INTEGER_PARAMETER] = INTEGER_FIELD,
                                       [FEWEST_BOOLEAN_PARAMETER] = BOOLEAN_FIELD,
                                       [FEWEST_CHOICE_PARAMETER] = CHOICE_FIELD};
    return (field){parameter->name,    parameter->description, types[parameter->type],
                   parameter->minimum, parameter->maximum,     parameter->default_value,
                   parameter->choices};
}

field describe_field(const field_set *set, field_id id)
{
    if (id >= FIELD_FIRST_PARAMETER)
        return describe_parameter(fewest_parameter_at(set->puzzle, id - FIELD_FIRST_PARAMETER));
    field definition = common_fields[id];
    if (id == FIELD_MAX_STEPS)
        definition.default_value = fewest_puzzle_facts(set->puzzle)->default_max_steps;
    if (id == FIELD_TIMEOUT_MS) {
        definition.maximum = set->max_timeout_ms;
        if (definition.default_value > definition.maximum)
            definition.default_value = definition.maximum;
    }
    return definition;
}

field_id find_field(const field_set *set, const char *name)
{
    field_id id = 0;
    while (id < FIELD_ID_COUNT &&
           !(set->accepted & BIT(id) && strcmp(describe_field(set, id).name, name) == 0))
        id++;
    return id;
}

void set_field_value(field_set *set, field_id id, int64_t value)
{
    set->given |= BIT(id);
    set->values[id] = value;
    if (id < FIELD_FIRST_PARAMETER)
        return;
    [[maybe_unused]] const bool is_valid = fewest_set_parameter(
        set->puzzle, &set->parameters, describe_field(set, id).name, (int)value, nullptr);
    assert(is_valid);
}

bool ensure_seed(field_set *set)
{
    uint32_t seed = 0;
    if (has_field_value(set, FIELD_SEED))
        return true;
    if (getentropy(&seed, sizeof seed) != 0)
        return false;
    set_field_value(set, FIELD_SEED, seed);
    return true;
}

bool parse_field_json(const field *definition, const cJSON *json, int64_t *value)
{
    if (json->type == cJSON_NULL) {
        *value = definition->null_value;
        return *value != 0;
    }
    if (definition->type == BOOLEAN_FIELD) {
        *value = json->type == cJSON_True;
        return cJSON_IsBool(json);
    }
    if (definition->type == CHOICE_FIELD) {
        for (*value = 0; json->type == cJSON_String && *value <= definition->maximum; ++*value)
            if (strcmp(json->valuestring, definition->choices[*value]) == 0)
                return true;
        return false;
    }
    if (definition->type == SEED_FIELD && json->type == cJSON_String) {
        *value = (int64_t)fewest_derive_seed(json->valuestring, strlen(json->valuestring));
        return true;
    }
    return parse_json_integer(json, definition->minimum, definition->maximum, value);
}

/* `text` is converted to the JSON value that it spells, so that both forms get the same checks. */
bool parse_field_text(const field *definition, const char *text, int64_t *value)
{
    cJSON json = {.type = cJSON_String, .valuestring = (char *)text};
    if (definition->null_value && (strcmp(text, "none") == 0 || strcmp(text, "null") == 0)) {
        json.type = cJSON_NULL;
    } else if (definition->type == BOOLEAN_FIELD && strcmp(text, "true") == 0) {
        json.type = cJSON_True;
    } else if (definition->type == BOOLEAN_FIELD && strcmp(text, "false") == 0) {
        json.type = cJSON_False;
    } else if (definition->type == INTEGER_FIELD && *text && !text[strspn(text, "0123456789")]) {
        json.type = cJSON_Number;
        json.valuedouble = strtod(text, nullptr);
    }
    return parse_field_json(definition, &json, value);
}

void write_valid_values(const field *definition, const char *null_name, string_buffer *out)
{
    if (definition->type == BOOLEAN_FIELD) {
        append_string(out, "true or false");
    } else if (definition->type == CHOICE_FIELD) {
        append_string(out, definition->choices[0]);
        for (int64_t i = 1; i <= definition->maximum; i++)
            append_format(out, "%s%s", i < definition->maximum ? ", " : " or ",
                          definition->choices[i]);
    } else {
        append_format(out, "an integer from %" PRId64 " to %" PRId64, definition->minimum,
                      definition->maximum);
    }
    if (definition->type == SEED_FIELD)
        append_string(out, ", or a string");
    if (definition->null_value)
        append_format(out, ", or %s", null_name);
}
