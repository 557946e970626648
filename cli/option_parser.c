/* Parsing the command line and the environment. The flags are collected first and validated later,
 * because their ranges and defaults depend on the puzzle, which may follow them. */
#include "cli/option_parser.h"
#include "api/call.h"
#include "api/recipe.h"
#include "cli/option_table.h"
#include "server/print_error.h"
#include "server/resources.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

constexpr int FIRST_OPTION_CODE = 256; /* getopt_long's result for the first option of a list */
constexpr int64_t MAX_SHARD_COUNT = 1'000'000;

typedef struct {
    options *parsed;
    const command_definition *command;
    option_list flags;                    /* of the command, for any puzzle */
    const char *values[MAX_OPTION_COUNT]; /* the last value of each flag, or NULL */
} command_line;

static bool add_origins(cors_origin_list *list, const char *text, const char *source)
{
    while (*(text += strspn(text, ", "))) {
        const size_t length = strcspn(text, ", ");
        if (!add_cors_origin(list, text, length))
            return print_error(
                "%s takes * or up to %d origins like https://example.org, not '%.*s'", source,
                MAX_CORS_ORIGINS, (int)length, text);
        text += length;
    }
    return true;
}

static bool parse_shard(shard *parsed, const char *text)
{
    char index[24] = "";
    const char *slash = strchr(text, '/');
    const char *job_index = getenv("JOB_COMPLETION_INDEX");
    if (!slash && !job_index)
        return print_error("--shard takes I/N, or N if JOB_COMPLETION_INDEX is set; not '%s'",
                           text);
    if (slash)
        snprintf(index, sizeof index, "%.*s", (int)(slash - text), text);
    const field range = {.type = INTEGER_FIELD, .maximum = MAX_SHARD_COUNT};
    if (parse_field_text(&range, slash ? index : job_index, &parsed->index) &&
        parse_field_text(&range, slash ? slash + 1 : text, &parsed->count) &&
        parsed->index < parsed->count)
        return true;
    return print_error("--shard takes I/N with 0 <= I < N <= %" PRId64 ", not '%s%s%s'",
                       MAX_SHARD_COUNT, slash ? "" : job_index, slash ? "" : "/", text);
}

static void store_scalar(options *parsed, const option_definition *option, int64_t value)
{
    void *member = (char *)parsed + option->offset;
    if (option->kind == FIELD_OPTION)
        set_field_value(&parsed->fields, option->id, value);
    else if (takes_value(option))
        *(int64_t *)member = value;
    else
        *(bool *)member = value;
}

/* Only an environment variable gives a switch a value. */
static bool parse_switch(const char *text, const char *source, int64_t *value)
{
    *value = strcmp(text, "1") == 0 || strcasecmp(text, "true") == 0;
    return *value || strcmp(text, "0") == 0 || strcasecmp(text, "false") == 0 ||
           print_error("%s takes true, false, 1 or 0, not '%s'", source, text);
}

static bool parse_scalar(const option_definition *option, const char *text, const char *source,
                         int64_t *value)
{
    if (!takes_value(option))
        return parse_switch(text, source, value);
    if (parse_field_text(&option->definition, text, value))
        return true;
    char storage[128];
    string_buffer expected = make_string_buffer(nullptr, storage, sizeof storage);
    write_valid_values(&option->definition, "none", &expected);
    return print_error("%s takes %s, not '%s'", source, terminate_string(&expected), text);
}

/* `source` is the flag or the variable that `text` came from. */
static bool set_option(options *parsed, const option_definition *option, const char *text,
                       const char *source)
{
    int64_t value = 0;
    switch (option->kind) {
    case TEXT_OPTION:
        memcpy((char *)parsed + option->offset, (const void *)&text, sizeof text);
        return true;
    case ORIGINS_OPTION:
        return add_origins(&parsed->config.cors_origins, text, source);
    case SHARD_OPTION:
        return parse_shard(&parsed->shard, text);
    default:
        if (!parse_scalar(option, text, source, &value))
            return false;
        store_scalar(parsed, option, value);
        return true;
    }
}

/* getopt_long reports an unknown and an ambiguous option alike. */
static bool reject_long_option(const command_line *line, const char *argument)
{
    const int length = (int)strcspn(argument, "=");
    char storage[MAX_OPTION_COUNT * (OPTION_NAME_SIZE + 4)];
    string_buffer matches = make_string_buffer(nullptr, storage, sizeof storage);
    for (size_t i = 0; i < line->flags.count; i++)
        if (strncmp(line->flags.items[i].flag, argument + 2, (size_t)length - 2) == 0)
            append_format(&matches, "%s--%s", matches.length > 0 ? ", " : "",
                          line->flags.items[i].flag);
    if (matches.length > 0)
        return print_error("'%.*s' is ambiguous: it could be %s", length, argument, storage);
    return print_error("%s has no option '%.*s'; see fewest %s --help", line->command->name, length,
                       argument, line->command->name);
}

static bool reject_flag(const command_line *line, int code, const char *argument)
{
    if (optopt >= FIRST_OPTION_CODE)
        return print_error("--%s %s", line->flags.items[optopt - FIRST_OPTION_CODE].flag,
                           code == ':' ? "needs a value" : "takes no value");
    if (optopt == 'h')
        return print_error("--help takes no value");
    if (optopt != 0)
        return print_error("%s has no option '-%c'; see fewest %s --help", line->command->name,
                           optopt, line->command->name);
    return reject_long_option(line, argument);
}

/* Leaves the operands in `argv` from `optind` on. */
static bool collect_flags(command_line *line, int argc, char **argv)
{
    struct option long_options[MAX_OPTION_COUNT + 2] = {{"help", no_argument, nullptr, 'h'}};
    for (size_t i = 0; i < line->flags.count; i++)
        long_options[i + 1] =
            (struct option){line->flags.items[i].flag, takes_value(&line->flags.items[i]), nullptr,
                            FIRST_OPTION_CODE + (int)i};
    for (int code; (code = getopt_long(argc, argv, ":h", long_options, nullptr)) != -1;) {
        if (code == 'h') {
            line->parsed->requests_help = true;
            return true;
        }
        if (code < FIRST_OPTION_CODE)
            return reject_flag(line, code, argv[optind - 1]);
        const option_definition *option = &line->flags.items[code - FIRST_OPTION_CODE];
        const char *switch_value = option->definition.default_value ? "false" : "true";
        line->values[code - FIRST_OPTION_CODE] = takes_value(option) ? optarg : switch_value;
        /* The one option whose repetitions accumulate. */
        if (option->kind == ORIGINS_OPTION &&
            !set_option(line->parsed, option, optarg, "--cors-origin"))
            return false;
    }
    return true;
}

static bool read_operands(const command_line *line, int count, char **operands)
{
    options *parsed = line->parsed;
    const char *name = line->command->name;
    if (line->command->takes_puzzle) {
        if (count == 0)
            return print_error("%s needs a puzzle; see fewest %s --help", name, name);
        const fewest_puzzle *puzzle = fewest_puzzle_named(*operands);
        if (!puzzle)
            return print_error("there is no puzzle '%s'; see fewest %s --help", *operands, name);
        if (!supports_puzzle(parsed->command, puzzle))
            return print_error("the %s puzzle has no %s", *operands, name);
        parsed->fields = make_command_fields(parsed->command, puzzle);
        parsed->endpoint_index = api_find_endpoint(name);
        operands++;
        count--;
    }
    parsed->files = operands;
    parsed->file_count = count;
    return count == 0 || line->command->takes_files ||
           print_error("unexpected argument '%s'; see fewest %s --help", *operands, name);
}

static const char *read_variable(const char *name)
{
    const char *text = getenv(name);
    return text && *text ? text : nullptr;
}

/* Sets an option that has no flag from the environment, or else to its default. */
static bool set_omitted_option(const command_line *line, const option_definition *option)
{
    if (line->command->reads_environment) {
        char storage[OPTION_NAME_SIZE];
        const char *variable = format_variable_name(option, storage);
        if (!read_variable(variable) && strcmp(option->flag, "port") == 0)
            variable = "PORT";
        if (read_variable(variable))
            return set_option(line->parsed, option, read_variable(variable), variable);
    }
    if (option->kind == SCALAR_OPTION)
        store_scalar(line->parsed, option, option->definition.default_value);
    else if (option->kind == FIELD_OPTION && option->id == FIELD_TIMEOUT_MS)
        line->parsed->timeout_ms = option->definition.default_value;
    return true;
}

static bool set_options(const command_line *line)
{
    options *parsed = line->parsed;
    option_list available;
    list_options(parsed->command, parsed->fields.puzzle, &available);
    for (size_t i = 0; i < line->flags.count; i++) {
        char flag[OPTION_NAME_SIZE + 2];
        snprintf(flag, sizeof flag, "--%s", line->flags.items[i].flag);
        const option_definition *option = find_option(&available, flag + 2);
        const char *text = line->values[i];
        if (!option && text)
            return print_error("the %s puzzle has no %s",
                               fewest_puzzle_facts(parsed->fields.puzzle)->name, flag);
        if (option && !text && !set_omitted_option(line, option))
            return false;
        if (text && option->kind != ORIGINS_OPTION && !set_option(parsed, option, text, flag))
            return false;
    }
    return true;
}

static void set_computed_defaults(options *parsed)
{
    server_config *config = &parsed->config;
    if (!config->host)
        config->host = DEFAULT_HOST;
    if (has_field_value(&parsed->fields, FIELD_TIMEOUT_MS))
        parsed->timeout_ms = get_field_value(&parsed->fields, FIELD_TIMEOUT_MS);
    if (config->memory_mib == 0)
        config->memory_mib = get_default_memory_mib("");
    if (config->thread_count == 0)
        config->thread_count = get_default_thread_count("", config->memory_mib);
}

static bool check_solve_options(const options *parsed)
{
    if (has_field_value(&parsed->fields, FIELD_SEED))
        return parsed->file_count == 0 || print_error("--seed cannot be combined with a FILE");
    return !(parsed->fields.given & (BIT(FIELD_COUNT) | BIT(FIELD_START))) ||
           print_error("--count and --start need --seed");
}

static bool check_generate_options(const options *parsed)
{
    constexpr uint32_t FILTERS =
        BIT(FIELD_STEPS) | BIT(FIELD_MIN_OPTIMUM) | BIT(FIELD_MAX_OPTIMUM) | BIT(FIELD_STATUS);
    if (parsed->is_shuffled && parsed->fields.given & FILTERS)
        return print_error(
            "--shuffled cannot be combined with --steps, --min-steps, --max-steps or --status");
    if (has_field_value(&parsed->fields, FIELD_STATS) && !parsed->prints_json)
        return print_error("--stats needs --json");
    problem error;
    if (check_recipe_fields(&parsed->fields, &error))
        return true;
    for (char *underscore = error.pointer; (underscore = strchr(underscore, '_'));)
        *underscore = '-';
    return print_error("--%s: %s", error.pointer + 1, error.cause.message);
}

static bool parse_command(options *parsed, int argc, char **argv)
{
    command_line line = {parsed, &command_definitions[parsed->command]};
    list_options(parsed->command, nullptr, &line.flags);
    if (!collect_flags(&line, argc, argv))
        return false;
    if (parsed->requests_help)
        return true;
    if (!read_operands(&line, argc - optind, argv + optind) || !set_options(&line))
        return false;
    set_computed_defaults(parsed);
    return (parsed->command != COMMAND_SOLVE || check_solve_options(parsed)) &&
           (parsed->command != COMMAND_GENERATE || check_generate_options(parsed));
}

static command_id find_command(const char *name)
{
    command_id command = 0;
    while (command < COMMAND_COUNT && strcmp(name, command_definitions[command].name) != 0)
        command++;
    return command;
}

bool parse_options(options *parsed, int argc, char **argv)
{
    if (argc < 2)
        return print_error("a command is needed, such as serve or solve; see fewest --help");
    const char *name = argv[1];
    parsed->command = find_command(name);
    if (parsed->command != COMMAND_COUNT)
        return parse_command(parsed, argc - 1, argv + 1);
    parsed->requests_version = strcmp(name, "--version") == 0;
    parsed->requests_help =
        strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0;
    if (parsed->requests_help && argc > 2)
        parsed->command = find_command(argv[2]);
    return parsed->requests_help || parsed->requests_version ||
           print_error("there is no command '%s'; see fewest --help", name);
}
