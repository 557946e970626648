/* The body of GET /version. */
#pragma once

#include "api/string_buffer.h"

/* Appends a JSON object of the version and the puzzles with their parameters, and a newline. */
void api_write_version(string_buffer *out);
