/* The commands and their options. Those that the API also has come from its table of fields. */
#include "cli/option_table.h"
#include "api/call.h"
#include "api/request_limits.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>

/* Without a limit, a search for an optimum that no board has would never end. */
constexpr int64_t GENERATE_TIMEOUT_MS = 60'000;
constexpr int64_t MAX_STREAMED_COUNT = 1'000'000'000;
constexpr int64_t HOUR_MS = 3'600'000;

const command_definition command_definitions[COMMAND_COUNT] = {
    [COMMAND_SERVE] = {"serve", "Serve the HTTP API and the playground.",
                       .reads_environment = true},
    [COMMAND_SOLVE] = {"solve",
                       "Print the fewest moves for each board of the files or of standard input.",
                       .takes_puzzle = true, .takes_files = true},
    [COMMAND_GENERATE] = {"generate", "Write a judge's file of new boards.", .takes_puzzle = true},
    [COMMAND_HINT] =
        {"hint",
         "Print the outcome of every legal move, as JSON. A FILE holds boards or one JSON request.",
         .takes_puzzle = true, .takes_files = true},
    [COMMAND_VERIFY] = {"verify",
                        "Play moves and print the board reached, as JSON. A FILE holds boards or "
                        "one JSON request.",
                        .takes_puzzle = true, .takes_files = true},
    [COMMAND_REVIEW] =
        {"review",
         "Evaluate each move of a game, as JSON. A FILE holds boards or one JSON request.",
         .takes_puzzle = true, .takes_files = true},
    [COMMAND_PLAN] = {"plan",
                      "Print the line to play before a redeal, as JSON. A FILE holds boards or one "
                      "JSON request.",
                      .takes_puzzle = true, .takes_files = true},
    [COMMAND_REDEAL] = {"redeal",
                        "Shuffle the cards outside the rows' sequences, as JSON. A FILE holds "
                        "boards or one JSON request.",
                        .takes_puzzle = true, .takes_files = true},
    [COMMAND_SUMMARIZE] =
        {"summarize", "Merge the lines of solve --json into one summary, and check their indices.",
         .takes_files = true},
    [COMMAND_HEALTH] = {"health", "Exit with 0 if a server answers /healthz.",
                        .reads_environment = true},
    [COMMAND_COMPLETION] = {"completion", "Print a completion script for bash."},
};

constexpr uint32_t SERVE = BIT(COMMAND_SERVE);
constexpr uint32_t SOLVE = BIT(COMMAND_SOLVE);
constexpr uint32_t GENERATE = BIT(COMMAND_GENERATE);
constexpr uint32_t HEALTH = BIT(COMMAND_HEALTH);
constexpr uint32_t SUMMARIZE = BIT(COMMAND_SUMMARIZE);
constexpr uint32_t EVALUATE = SOLVE | BIT(COMMAND_HINT) | BIT(COMMAND_REVIEW);
constexpr uint32_t SEARCH = EVALUATE | GENERATE | BIT(COMMAND_PLAN);

#define MEMBER(name) .offset = offsetof(options, name)

/* The options that the API does not have. A `default_value` of 0 with a `default_text` is computed
 * by the parser. */
/* clang-format off */
static const struct {
    uint32_t commands;
    option_definition option;
} local_options[] = {
    {SERVE | HEALTH, {{"host", "the server's address"},
        TEXT_OPTION, "ADDRESS", DEFAULT_HOST, MEMBER(config.host)}},
    {SERVE | HEALTH, {{"port", "the server's port; 0 picks a free one", INTEGER_FIELD, 0, 65535, 8080},
        .default_text = "$PORT, else 8080", MEMBER(config.port)}},
    {BIT(COMMAND_VERIFY) | BIT(COMMAND_REVIEW), {{"moves", "the moves to play on each board, such as [{\"from\":[3,2],\"to\":[3,1]}]"},
        TEXT_OPTION, "JSON|@FILE", "", MEMBER(played_moves)}},
    {SOLVE | GENERATE, {{"json", "print a JSON object for each board", BOOLEAN_FIELD},
        MEMBER(prints_json)}},
    {GENERATE, {{"shuffled", "write plain shuffles, without a search", BOOLEAN_FIELD},
        MEMBER(is_shuffled)}},
    {SOLVE, {{"summary", "end with counts, optima and the solvable share on standard error", BOOLEAN_FIELD},
        MEMBER(prints_summary)}},
    {SOLVE, {{"shard", "solve only the boards whose index modulo N is I; N alone takes I from $JOB_COMPLETION_INDEX"},
        SHARD_OPTION, "I/N", ""}},
    {EVALUATE, {{"allow_undecided", "exit with 0 even if a board is undecided", BOOLEAN_FIELD},
        MEMBER(allows_undecided)}},
    {SUMMARIZE, {{"count", "the number of results expected", INTEGER_FIELD, 1, MAX_STREAMED_COUNT},
        .default_text = "up to the largest index", MEMBER(expected_count)}},
    {SUMMARIZE, {{"start", "the first index expected", INTEGER_FIELD, 0, MAX_SAFE_INTEGER},
        MEMBER(first_index)}},
    {SERVE | SEARCH, {{"threads", "searches at once", INTEGER_FIELD, 1, MAX_THREAD_COUNT},
        .default_text = "the cores that the cgroup and the memory budget allow", MEMBER(config.thread_count)}},
    {SERVE | SEARCH, {{"memory_mib", "the memory budget", INTEGER_FIELD, 16, 1 << 24},
        .default_text = "1024, or 3/4 of the cgroup's limit if less", MEMBER(config.memory_mib)}},
    {SERVE, {{"queue", "requests that may wait for a worker", INTEGER_FIELD, 0, 100'000, 256},
        MEMBER(config.queue_size)}},
    {SERVE, {{"max_connections", "open connections", INTEGER_FIELD, 1, 1'000'000, 10'000},
        MEMBER(config.max_connections)}},
    {SERVE, {{"request_timeout_ms", "the time that a client has to send a request", INTEGER_FIELD, 100, HOUR_MS, 10'000},
        MEMBER(config.request_timeout_ms)}},
    {SERVE, {{"max_timeout_ms", "the largest timeout_ms that a request may have", INTEGER_FIELD, 1, HOUR_MS, DEFAULT_MAX_TIMEOUT_MS},
        MEMBER(config.max_timeout_ms)}},
    {SERVE, {{"grace_ms", "the time that searches have to finish at shutdown", INTEGER_FIELD, 0, HOUR_MS, 5000},
        MEMBER(config.grace_ms)}},
    {SERVE, {{"cors_origin", "let pages of this origin, or *, call the API; repeat it, or use commas"},
        ORIGINS_OPTION, "ORIGIN", ""}},
    {SERVE, {{"access_log", "log every request", BOOLEAN_FIELD},
        MEMBER(config.has_access_log)}},
};
/* clang-format on */

bool supports_puzzle(command_id command, const fewest_puzzle *puzzle)
{
    return command_definitions[command].takes_puzzle &&
           api_has_endpoint(puzzle, api_find_endpoint(command_definitions[command].name));
}

field_set make_command_fields(command_id command, const fewest_puzzle *puzzle)
{
    uint32_t fields =
        api_get_accepted_fields(puzzle, api_find_endpoint(command_definitions[command].name));
    fields &= ~(BIT(FIELD_BOARD) | BIT(FIELD_PLAYED_MOVES));
    if (command == COMMAND_SOLVE)
        fields |= BIT(FIELD_SEED) | BIT(FIELD_COUNT) | BIT(FIELD_START);
    /* A file whose rows are not marked needs the size, which one board of a request never does. */
    return make_field_set(puzzle, fields, BIT(FEWEST_SIZE_SCOPE), NO_TIMEOUT);
}

/* Only a puzzle that can return an unproven solution has searches that may never end. */
static int64_t get_default_timeout_ms(command_id command, const fewest_puzzle *puzzle)
{
    if (command == COMMAND_GENERATE)
        return GENERATE_TIMEOUT_MS;
    const field_set search_parameters = make_field_set(puzzle, 0, BIT(FEWEST_SEARCH_SCOPE), 0);
    return find_field(&search_parameters, "optimal") == FIELD_ID_COUNT ? NO_TIMEOUT
                                                                       : DEFAULT_TIMEOUT_MS;
}

/* The command line streams its output and serves one user, so it lifts two limits of the API. */
static option_definition make_field_option(command_id command, const field_set *fields, field_id id)
{
    option_definition option = {describe_field(fields, id), FIELD_OPTION, .id = id};
    field *definition = &option.definition;
    if (id == FIELD_TIMEOUT_MS) {
        definition->description = "the time limit for each board";
        definition->default_value = get_default_timeout_ms(command, fields->puzzle);
        definition->null_value = NO_TIMEOUT;
    } else if (id == FIELD_COUNT) {
        definition->minimum = 0;
        definition->maximum = MAX_STREAMED_COUNT;
    } else if (id == FIELD_SEED && command == COMMAND_SOLVE) {
        definition->description = "instead of files, solve --count plain shuffles of this seed";
        option.default_text = "";
    } else if (id == FIELD_SEED) {
        option.default_text = "random, and printed";
    } else if (id >= FIELD_FIRST_PARAMETER && command != COMMAND_GENERATE &&
               fewest_parameter_at(fields->puzzle, id - FIELD_FIRST_PARAMETER)->scope ==
                   FEWEST_SIZE_SCOPE) {
        definition->description = "the size of shuffles, and of boards whose rows are not marked";
    }
    return option;
}

const option_definition *find_option(const option_list *list, const char *flag)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].flag, flag) == 0)
            return &list->items[i];
    return nullptr;
}

/* A boolean that is true by default has a flag that negates it. */
static void add_option(option_list *list, option_definition option)
{
    const bool is_negated = !takes_value(&option) && option.definition.default_value;
    snprintf(option.flag, sizeof option.flag, "%s%s", is_negated ? "no-" : "",
             option.definition.name);
    for (char *underscore = option.flag; (underscore = strchr(underscore, '_'));)
        *underscore = '-';
    assert(list->count < MAX_OPTION_COUNT);
    if (!find_option(list, option.flag))
        list->items[list->count++] = option;
}

void list_options(command_id command, const fewest_puzzle *puzzle, option_list *list)
{
    list->count = 0;
    const fewest_puzzle *candidate = nullptr;
    for (size_t i = 0; (candidate = fewest_puzzle_at(i)); i++) {
        if ((puzzle && candidate != puzzle) || !supports_puzzle(command, candidate))
            continue;
        const field_set fields = make_command_fields(command, candidate);
        for (field_id id = 0; id < FIELD_ID_COUNT; id++)
            if (fields.accepted & BIT(id))
                add_option(list, make_field_option(command, &fields, id));
    }
    for (size_t i = 0; i < sizeof local_options / sizeof *local_options; i++)
        if (local_options[i].commands & BIT(command))
            add_option(list, local_options[i].option);
}

const char *format_variable_name(const option_definition *option, char name[OPTION_NAME_SIZE])
{
    snprintf(name, OPTION_NAME_SIZE, "FEWEST_%s", option->definition.name);
    for (char *letter = name; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    return name;
}
