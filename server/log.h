/* The log: one JSON object a line, on standard error. A separate thread writes it, so a reader
 * that stalls cannot block the server; lines that do not fit the buffer are dropped and counted. */
#pragma once

#include "api/string_buffer.h"

constexpr size_t LOG_BUFFER_SIZE = 512 << 10;

typedef struct {
    string_buffer line;
    char storage[4096];
} log_entry;

/* Starts the writer thread, which lasts until the process exits. Returns false on failure. */
[[nodiscard]] bool start_log_writer(void);

/* Waits until the buffered lines are written, or until `deadline` by fewest_now. */
void flush_log(int64_t deadline);

uint64_t get_dropped_log_line_count(void);

void begin_log_entry(log_entry *entry, const char *level, const char *event);

/* Only the first 128 bytes of `value` are logged. */
void add_log_string(log_entry *entry, const char *name, const char *value);
void add_log_integer(log_entry *entry, const char *name, int64_t value);

void submit_log_entry(log_entry *entry);
