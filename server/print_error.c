/* One-line error messages on standard error. */
#include "server/print_error.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

bool print_error(const char *format, ...)
{
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *character = line; *character; character++)
        if (iscntrl((unsigned char)*character))
            *character = '?';
    fprintf(stderr, "fewest: %s\n", line);
    return false;
}
