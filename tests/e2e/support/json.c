/* Reading JSON in a test. */
#include "tests/e2e/support/json.h"
#include "tests/e2e/support/arena.h"
#include "tests/e2e/support/assertions.h"

const cJSON *parse_json(const char *text)
{
    const cJSON *value = cJSON_ParseWithOpts(text, nullptr, true);
    require(value, "not JSON: <%.700s>", text);
    return value;
}

const char *print_json(const cJSON *value)
{
    return cJSON_PrintUnformatted(value);
}

bool has_member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name) != nullptr;
}

const cJSON *get_member(const cJSON *object, const char *name)
{
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(object, name);
    require(value, "no %s in %.700s", name, print_json(object));
    return value;
}

const char *get_string(const cJSON *object, const char *name)
{
    const cJSON *value = get_member(object, name);
    require(cJSON_IsString(value), "%s is not a string in %.700s", name, print_json(object));
    return value->valuestring;
}

int64_t get_integer(const cJSON *object, const char *name)
{
    const cJSON *value = get_member(object, name);
    require(cJSON_IsNumber(value), "%s is not a number in %.700s", name, print_json(object));
    return (int64_t)value->valuedouble;
}

void assert_json(const cJSON *value, const char *expected)
{
    assert_same_text(print_json(value), replace_substring(expected, "'", "\""));
}
