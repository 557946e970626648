/* Parsing the command line and the environment. */
#pragma once

#include "cli/options.h"

/* Fills in the zeroed `parsed`, which then refers to `argv`. Returns false after printing one line
 * on what is wrong. */
[[nodiscard]] bool parse_options(options *parsed, int argc, char **argv);
