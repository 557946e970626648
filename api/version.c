/* The body of GET /version. */
#include "api/version.h"

static void write_parameter(string_buffer *out, const fewest_parameter *parameter)
{
    static const char *const scope_names[] = {[FEWEST_SIZE_SCOPE] = "size",
                                              [FEWEST_RULES_SCOPE] = "rules",
                                              [FEWEST_SEARCH_SCOPE] = "search"};
    append_format(out, "{\"name\":\"%s\",\"description\":", parameter->name);
    append_json_string(out, parameter->description);
    append_format(out, ",\"scope\":\"%s\",", scope_names[parameter->scope]);
    switch (parameter->type) {
    case FEWEST_INTEGER_PARAMETER:
        append_format(out, "\"type\":\"integer\",\"minimum\":%d,\"maximum\":%d,\"default\":%d}",
                      parameter->minimum, parameter->maximum, parameter->default_value);
        break;
    case FEWEST_BOOLEAN_PARAMETER:
        append_format(out, "\"type\":\"boolean\",\"default\":%s}",
                      parameter->default_value ? "true" : "false");
        break;
    case FEWEST_CHOICE_PARAMETER:
        append_string(out, "\"type\":\"choice\",\"choices\":[");
        for (int i = 0; i <= parameter->maximum; i++)
            append_format(out, "%s\"%s\"", i > 0 ? "," : "", parameter->choices[i]);
        append_format(out, "],\"default\":\"%s\"}", parameter->choices[parameter->default_value]);
        break;
    }
}

void api_write_version(string_buffer *out)
{
    append_format(out, "{\"version\":\"%s\",\"puzzles\":[", fewest_version());
    const fewest_puzzle *puzzle = nullptr;
    for (size_t i = 0; (puzzle = fewest_puzzle_at(i)); i++) {
        append_format(out, "%s{\"name\":\"%s\",\"parameters\":[", i > 0 ? "," : "",
                      fewest_puzzle_facts(puzzle)->name);
        const fewest_parameter *parameter = nullptr;
        for (size_t j = 0; (parameter = fewest_parameter_at(puzzle, j)); j++) {
            append_string(out, j > 0 ? "," : "");
            write_parameter(out, parameter);
        }
        append_string(out, "]}");
    }
    append_string(out, "]}\n");
}
