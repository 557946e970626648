/* The text of --help. */
#include "cli/help.h"
#include "cli/option_table.h"

#include <inttypes.h>
#include <stdio.h>

constexpr int DESCRIPTION_COLUMN = 28;

/* The puzzles that have an option, each with its own definition of it. */
typedef struct {
    size_t count, supported_count; /* the latter: puzzles that have the command */
    const char *names[FEWEST_MAX_PUZZLES];
    field definitions[FEWEST_MAX_PUZZLES];
} option_variants;

static option_variants list_variants(command_id command, const char *flag)
{
    option_variants variants = {};
    const fewest_puzzle *puzzle = nullptr;
    for (size_t i = 0; (puzzle = fewest_puzzle_at(i)); i++) {
        if (!supports_puzzle(command, puzzle))
            continue;
        variants.supported_count++;
        option_list list;
        list_options(command, puzzle, &list);
        const option_definition *option = find_option(&list, flag);
        if (option) {
            variants.names[variants.count] = fewest_puzzle_facts(puzzle)->name;
            variants.definitions[variants.count++] = option->definition;
        }
    }
    return variants;
}

/* Returns the number of columns printed. */
static int print_placeholder(const option_definition *option)
{
    const field *definition = &option->definition;
    if (!takes_value(option))
        return 0;
    if (option->placeholder)
        return printf(" %s", option->placeholder);
    if (definition->type == SEED_FIELD)
        return printf(" N|TEXT");
    if (definition->type == INTEGER_FIELD)
        return printf(definition->null_value ? " N|none" : " N");
    int width = 0;
    for (int64_t i = 0; i <= definition->maximum; i++)
        width += printf("%c%s", i > 0 ? '|' : ' ', definition->choices[i]);
    return width;
}

static void print_default_value(const field *definition)
{
    if (definition->type == CHOICE_FIELD)
        fputs(definition->choices[definition->default_value], stdout);
    else if (definition->null_value && definition->default_value == definition->null_value)
        fputs("none", stdout);
    else
        printf("%" PRId64, definition->default_value);
}

static void print_defaults(const option_definition *option, const option_variants *variants)
{
    if (!takes_value(option) || (option->default_text && !*option->default_text))
        return;
    bool is_uniform = true;
    for (size_t i = 0; i < variants->count; i++)
        is_uniform &= variants->definitions[i].default_value == option->definition.default_value;
    fputs(" (default: ", stdout);
    if (option->default_text)
        fputs(option->default_text, stdout);
    else if (is_uniform)
        print_default_value(&option->definition);
    for (size_t i = 0; i < variants->count && !is_uniform; i++) {
        printf("%s%s ", i > 0 ? ", " : "", variants->names[i]);
        print_default_value(&variants->definitions[i]);
    }
    fputs(")", stdout);
}

static void print_option(command_id command, const option_definition *option)
{
    const field *definition = &option->definition;
    int width = printf("  --%s", option->flag);
    width += print_placeholder(option);
    printf("%*s", width < DESCRIPTION_COLUMN - 2 ? DESCRIPTION_COLUMN - width : 2, "");

    const option_variants variants = list_variants(command, option->flag);
    for (size_t i = 0; i < variants.count && variants.count < variants.supported_count; i++)
        printf("%s%s ", variants.names[i], i + 1 < variants.count ? "," : ":");
    printf("%s%s", !takes_value(option) && definition->default_value ? "do not " : "",
           definition->description);
    if (option->id >= FIELD_FIRST_PARAMETER && definition->type == INTEGER_FIELD)
        printf(", %" PRId64 " to %" PRId64, definition->minimum, definition->maximum);
    print_defaults(option, &variants);
    char variable[OPTION_NAME_SIZE];
    if (command_definitions[command].reads_environment)
        printf(" [%s]", format_variable_name(option, variable));
    putchar('\n');
}

static void print_command(command_id command)
{
    const command_definition *definition = &command_definitions[command];
    option_list list;
    list_options(command, nullptr, &list);
    printf("fewest %s", definition->name);
    char separator = ' ';
    const fewest_puzzle *puzzle = nullptr;
    for (size_t i = 0; (puzzle = fewest_puzzle_at(i)); i++) {
        if (supports_puzzle(command, puzzle)) {
            printf("%c%s", separator, fewest_puzzle_facts(puzzle)->name);
            separator = '|';
        }
    }
    printf("%s%s\n  %s\n", definition->takes_files ? " [FILE]..." : "",
           list.count > 0 ? " [OPTION]..." : "", definition->description);
    for (size_t i = 0; i < list.count; i++)
        print_option(command, &list.items[i]);
}

void print_help(command_id command)
{
    if (command != COMMAND_COUNT) {
        fputs("Usage: ", stdout);
        print_command(command);
        return;
    }
    puts("Usage: fewest COMMAND [OPTION]...\n"
         "       fewest [COMMAND] --help\n"
         "       fewest --version\n\n"
         "Finds the provably fewest moves for the ship triangle, Gap (cards) and Montana.");
    for (command = 0; command < COMMAND_COUNT; command++) {
        putchar('\n');
        print_command(command);
    }
}
