/* Reading JSON in a test. Each getter fails the test if the member is missing or mistyped. */
#pragma once

#include <cjson/cJSON.h>
#include <stdint.h>

const cJSON *parse_json(const char *text);
const char *print_json(const cJSON *value);

bool has_member(const cJSON *object, const char *name);
const cJSON *get_member(const cJSON *object, const char *name);
const char *get_string(const cJSON *object, const char *name);
int64_t get_integer(const cJSON *object, const char *name);

/* `expected` is compact JSON, written with ' for ". */
void assert_json(const cJSON *value, const char *expected);
