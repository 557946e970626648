/* The log's entries, and its double-buffered writer thread. */
#include "server/log.h"
#include "server/clock.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

/* Even with every byte escaped, four values of this size fit an entry. */
constexpr size_t MAX_VALUE_SIZE = 128 + 1;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t lines_added = PTHREAD_COND_INITIALIZER;
static pthread_cond_t lines_written = PTHREAD_COND_INITIALIZER;
static char buffers[2][LOG_BUFFER_SIZE / 2];
static int filling_index; /* the writer has the other buffer */
static size_t filling_length;
static bool is_writing;
static _Atomic uint64_t dropped_line_count;

static void write_lines(const char *lines, size_t length)
{
    while (length > 0) {
        const ssize_t written = write(STDERR_FILENO, lines, length);
        if (written >= 0) {
            lines += written;
            length -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){STDERR_FILENO, POLLOUT}, 1, -1);
        } else {
            break;
        }
    }
    for (size_t i = 0; i < length; i++)
        dropped_line_count += lines[i] == '\n';
}

static void *run_log_writer([[maybe_unused]] void *argument)
{
    pthread_mutex_lock(&mutex);
    for (;;) {
        while (filling_length == 0)
            pthread_cond_wait(&lines_added, &mutex);
        const char *lines = buffers[filling_index];
        const size_t length = filling_length;
        filling_index = !filling_index;
        filling_length = 0;
        is_writing = true;
        pthread_mutex_unlock(&mutex);
        write_lines(lines, length);
        pthread_mutex_lock(&mutex);
        is_writing = false;
        pthread_cond_signal(&lines_written);
    }
    return nullptr;
}

bool start_log_writer(void)
{
    pthread_t thread;
    return pthread_create(&thread, nullptr, run_log_writer, nullptr) == 0 &&
           pthread_detach(thread) == 0;
}

void flush_log(int64_t deadline)
{
    pthread_mutex_lock(&mutex);
    while ((filling_length > 0 || is_writing) &&
           wait_for_condition(&lines_written, &mutex, deadline))
        continue;
    pthread_mutex_unlock(&mutex);
}

uint64_t get_dropped_log_line_count(void)
{
    return dropped_line_count;
}

void begin_log_entry(log_entry *entry, const char *level, const char *event)
{
    struct timespec now;
    struct tm utc;
    char time[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(time, sizeof time, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &utc));
    entry->line = make_string_buffer(nullptr, entry->storage, sizeof entry->storage);
    append_format(&entry->line, "{\"time\":\"%s.%03dZ\",\"level\":\"%s\",\"event\":\"%s\"", time,
                  (int)(now.tv_nsec / MILLISECOND), level, event);
}

void add_log_string(log_entry *entry, const char *name, const char *value)
{
    char prefix[MAX_VALUE_SIZE];
    snprintf(prefix, sizeof prefix, "%s", value);
    append_format(&entry->line, ",\"%s\":", name);
    append_json_string(&entry->line, prefix);
}

void add_log_integer(log_entry *entry, const char *name, int64_t value)
{
    append_format(&entry->line, ",\"%s\":%" PRId64, name, value);
}

void submit_log_entry(log_entry *entry)
{
    append_string(&entry->line, "}\n");
    pthread_mutex_lock(&mutex);
    if (entry->line.length <= sizeof buffers[0] - filling_length) {
        memcpy(buffers[filling_index] + filling_length, entry->line.bytes, entry->line.length);
        filling_length += entry->line.length;
        pthread_cond_signal(&lines_added);
    } else {
        dropped_line_count++;
    }
    pthread_mutex_unlock(&mutex);
}
