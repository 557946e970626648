/* The commands and their options, from which parsing, --help and completion all follow. */
#pragma once

#include "cli/options.h"

#define DEFAULT_HOST "127.0.0.1"

constexpr size_t MAX_OPTION_COUNT = 32; /* of one command */
constexpr size_t OPTION_NAME_SIZE = 32;

typedef struct {
    const char *name; /* also that of the API endpoint whose fields it takes, if there is one */
    const char *description;
    bool takes_puzzle, takes_files, reads_environment;
} command_definition;

extern const command_definition command_definitions[COMMAND_COUNT];

/* Where an option's value goes. */
typedef enum {
    SCALAR_OPTION,  /* the int64_t or bool at `offset` */
    TEXT_OPTION,    /* the string at `offset` */
    ORIGINS_OPTION, /* the list of CORS origins */
    SHARD_OPTION,
    FIELD_OPTION, /* the field `id` of the API */
} option_kind;

typedef struct {
    field definition;
    option_kind kind;
    const char *placeholder;  /* overrides the one for the definition's type */
    const char *default_text; /* overrides the definition's default in the help; "" hides it */
    size_t offset;            /* in `options` */
    field_id id;
    char flag[OPTION_NAME_SIZE]; /* without the leading dashes */
} option_definition;

typedef struct {
    size_t count;
    option_definition items[MAX_OPTION_COUNT];
} option_list;

/* Returns whether `command` is available for `puzzle`. */
bool supports_puzzle(command_id command, const fewest_puzzle *puzzle);

/* Returns the fields that `command` accepts for `puzzle`, with none given. */
field_set make_command_fields(command_id command, const fewest_puzzle *puzzle);

/* Lists the options of `command` for `puzzle`, or with `puzzle` NULL those for any puzzle. */
void list_options(command_id command, const fewest_puzzle *puzzle, option_list *list);

/* Returns the option of `list` that has `flag`, or NULL. */
const option_definition *find_option(const option_list *list, const char *flag);

static inline bool takes_value(const option_definition *option)
{
    return option->definition.type != BOOLEAN_FIELD;
}

/* Writes the name of the environment variable of `option` to `name`, and returns `name`. */
const char *format_variable_name(const option_definition *option, char name[OPTION_NAME_SIZE]);
