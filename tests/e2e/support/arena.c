/* An arena for memory and strings, freed by the test's teardown. */
#include "tests/e2e/support/arena.h"
#include "tests/e2e/support/assertions.h"

#include <cjson/cJSON.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct block {
    struct block *previous;
    max_align_t bytes[];
} block;

static block *last_block;

void *allocate_test_memory(size_t size)
{
    block *allocation = calloc(1, sizeof *allocation + size);
    require(allocation, "no memory for %zu bytes", size);
    allocation->previous = last_block;
    last_block = allocation;
    return allocation->bytes;
}

void free_test_memory(void)
{
    while (last_block) {
        block *previous = last_block->previous;
        free(last_block);
        last_block = previous;
    }
}

static void skip_free(void *bytes)
{
}

__attribute__((constructor)) static void install_cjson_hooks(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){allocate_test_memory, skip_free});
}

char *format_string_va(const char *pattern, va_list arguments)
{
    char *printed = nullptr;
    const int length = vasprintf(&printed, pattern, arguments);
    require(length >= 0, "cannot format %s", pattern);
    char *text = memcpy(allocate_test_memory((size_t)length + 1), printed, (size_t)length);
    free(printed);
    return text;
}

char *format_string(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    char *text = format_string_va(pattern, arguments);
    va_end(arguments);
    return text;
}

char *repeat_string(const char *item, const char *separator, size_t count)
{
    char *text = allocate_test_memory(count * (strlen(item) + strlen(separator)) + 1);
    char *end = text;
    for (size_t i = 0; i < count; i++)
        end = stpcpy(stpcpy(end, i > 0 ? separator : ""), item);
    return text;
}

char *replace_substring(const char *text, const char *old, const char *replacement)
{
    const size_t old_length = strlen(old);
    char *result = allocate_test_memory(strlen(text) * (strlen(replacement) + 1) + 1);
    for (char *end = result; *text;) {
        if (*text == *old && strncmp(text, old, old_length) == 0) {
            end = stpcpy(end, replacement);
            text += old_length;
        } else {
            *end++ = *text++;
        }
    }
    return result;
}

char **split_string(const char *text, const char *separators)
{
    char **substrings = allocate_test_memory((strlen(text) / 2 + 2) * sizeof *substrings);
    char *rest = format_string("%s", text);
    for (char **next = substrings, *substring; (substring = strsep(&rest, separators));)
        if (*substring)
            *next++ = substring;
    return substrings;
}

size_t count_strings(char *const *substrings)
{
    size_t count = 0;
    while (substrings[count])
        count++;
    return count;
}

char *read_descriptor(int descriptor)
{
    enum { PROC_FILE_SIZE = 16 << 10 }; /* files in /proc report a size of 0 */
    struct stat file_status;
    require(fstat(descriptor, &file_status) == 0, "cannot read a file's size");
    const size_t size = file_status.st_size > 0 ? (size_t)file_status.st_size : PROC_FILE_SIZE;
    char *text = allocate_test_memory(size + 1);
    require(S_ISFIFO(file_status.st_mode) || pread(descriptor, text, size, 0) >= 0,
            "cannot read a file");
    return text;
}

char *read_file(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    require(descriptor >= 0, "cannot open %s", path);
    char *text = read_descriptor(descriptor);
    close(descriptor);
    return text;
}
