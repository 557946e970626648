/* The FILE operands, where "-" or none at all means standard input. */
#pragma once

#include "cli/options.h"

#include <fcntl.h>
#include <unistd.h>

static inline int count_inputs(const options *arguments)
{
    return arguments->file_count > 0 ? arguments->file_count : 1;
}

/* Returns the path of input `index`, or NULL for standard input. */
static inline const char *get_input_path(const options *arguments, int index)
{
    return arguments->file_count > 0 && strcmp(arguments->files[index], "-") != 0
               ? arguments->files[index]
               : nullptr;
}

/* Returns what error messages call input `index`. */
static inline const char *get_input_name(const options *arguments, int index)
{
    const char *path = get_input_path(arguments, index);
    return path ? path : "standard input";
}

/* Returns a new descriptor of input `index` for the caller to close, or -1 with errno set. */
static inline int open_input(const options *arguments, int index)
{
    const char *path = get_input_path(arguments, index);
    return path ? open(path, O_RDONLY | O_CLOEXEC) : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3);
}
