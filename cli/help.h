/* The text of --help, from which the manual page is also generated. */
#pragma once

#include "cli/options.h"

/* Prints the help of `command`, or of every command for COMMAND_COUNT, on standard output. */
void print_help(command_id command);
