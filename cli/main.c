/* The program's entry point. */
#include "cli/commands.h"
#include "cli/help.h"
#include "cli/option_parser.h"
#include "server/print_error.h"
#include "server/server.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static bool run_command(const options *arguments)
{
    if (arguments->requests_help) {
        print_help(arguments->command);
        return true;
    }
    if (arguments->requests_version) {
        printf("fewest %s\n", fewest_version());
        return true;
    }
    switch (arguments->command) {
    case COMMAND_SOLVE:
        return run_solve_command(arguments);
    case COMMAND_GENERATE:
        return run_generate_command(arguments);
    case COMMAND_SUMMARIZE:
        return run_summarize_command(arguments);
    case COMMAND_HEALTH:
        return run_health_command(arguments);
    case COMMAND_COMPLETION:
        return run_completion_command();
    default:
        return run_endpoint_command(arguments);
    }
}

static bool flush_output(void)
{
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           print_error("cannot write the output: %s", strerror(errno));
}

int main(int argc, char **argv)
{
    static options arguments;
    if (!parse_options(&arguments, argc, argv))
        return EXIT_USAGE;
    /* A server's standard output is only a greeting, so failing to write it is no error. */
    const bool is_success = arguments.command == COMMAND_SERVE && !arguments.requests_help
                                ? run_server(&arguments.config)
                                : run_command(&arguments) && flush_output();
    return is_success ? EXIT_SUCCESS : EXIT_FAILURE;
}
