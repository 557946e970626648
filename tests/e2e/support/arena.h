/* An arena for memory and strings, freed by the test's teardown. */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

/* Zeroed. cJSON allocates from the arena too. */
__attribute__((returns_nonnull)) void *allocate_test_memory(size_t size);
void free_test_memory(void);

__attribute__((format(printf, 1, 2))) char *format_string(const char *pattern, ...);
__attribute__((format(printf, 1, 0))) char *format_string_va(const char *pattern,
                                                             va_list arguments);
char *repeat_string(const char *item, const char *separator, size_t count);
char *replace_substring(const char *text, const char *old, const char *replacement);

/* The substrings between separators, without empty ones, and then NULL. */
char **split_string(const char *text, const char *separators);
size_t count_strings(char *const *substrings);

/* Everything in a file, from its start. A pipe gives "". */
char *read_descriptor(int descriptor);
char *read_file(const char *path);
