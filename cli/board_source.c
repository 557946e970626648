/* The boards that a command works on. */
#include "cli/board_source.h"
#include "cli/input_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static int64_t sum_input_sizes(const options *arguments)
{
    int64_t size = 0;
    for (int i = 0; i < count_inputs(arguments); i++) {
        const char *path = get_input_path(arguments, i);
        struct stat status;
        if ((path ? stat(path, &status) : fstat(STDIN_FILENO, &status)) != 0 ||
            !S_ISREG(status.st_mode))
            return 0;
        size += status.st_size;
    }
    return size;
}

void open_board_source(board_source *source, const options *arguments, bool is_series,
                       bool accepts_requests)
{
    /* Not a compound literal, which would touch every page of `buffer`. */
    source->arguments = arguments;
    source->is_series = is_series;
    source->accepts_requests = accepts_requests;
    source->next_index = is_series ? get_field_value(&arguments->fields, FIELD_START) : 0;
    source->end_index =
        is_series ? source->next_index + get_field_value(&arguments->fields, FIELD_COUNT) : 0;
    source->returned_count = source->read_size = 0;
    source->total_size = is_series ? 0 : sum_input_sizes(arguments);
    source->input_index = 0;
    source->descriptor = -1;
    source->unread = (fewest_text){};
    source->error[0] = '\0';
}

void close_board_source(board_source *source)
{
    if (source->descriptor >= 0)
        close(source->descriptor);
    source->descriptor = -1;
}

bool is_interactive_source(const board_source *source)
{
    return !source->is_series && !get_input_path(source->arguments, 0) && isatty(STDIN_FILENO);
}

/* Returns the first index of the shard that is not below `index`. */
static int64_t round_up_to_shard(shard selection, int64_t index)
{
    if (selection.count == 0)
        return index;
    return index +
           ((selection.index - (index % selection.count) + selection.count) % selection.count);
}

static size_t read_series_items(board_source *source, board_item *items, size_t capacity)
{
    size_t count = 0;
    for (; count < capacity; count++) {
        const int64_t index = round_up_to_shard(source->arguments->shard, source->next_index);
        if (index >= source->end_index)
            break;
        items[count].index = index;
        source->next_index = index + 1;
    }
    return count;
}

static bool set_source_error(board_source *source, const char *cause)
{
    snprintf(source->error, sizeof source->error, "%s: %s",
             get_input_name(source->arguments, source->input_index), cause);
    return false;
}

static bool begin_file(board_source *source)
{
    source->descriptor = open_input(source->arguments, source->input_index);
    if (source->descriptor < 0)
        return set_source_error(source, errno == ENOENT
                                            ? "No such file; boards are read from a file or "
                                              "standard input, not from the arguments"
                                            : strerror(errno));
    source->is_terminal = isatty(source->descriptor);
    source->is_at_file_start = true;
    source->unread = (fewest_text){source->buffer, source->buffer};
    fewest_reader_start(&source->reader, source->arguments->fields.puzzle, 0);
    fewest_reader_set_parameters(&source->reader, source->arguments->fields.parameters);
    return true;
}

static void end_file(board_source *source)
{
    close_board_source(source);
    source->input_index++;
}

/* Reads once, after the first `kept_size` bytes of the buffer. */
static bool fill_buffer(board_source *source, size_t kept_size)
{
    const ssize_t size = TEMP_FAILURE_RETRY(
        read(source->descriptor, source->buffer + kept_size, sizeof source->buffer - kept_size));
    if (size < 0)
        return set_source_error(source, strerror(errno));
    source->read_size += size;
    source->unread = (fewest_text){source->buffer, source->buffer + kept_size + size, size == 0};
    return true;
}

static size_t get_buffered_size(const board_source *source)
{
    return (size_t)(source->unread.end - source->buffer);
}

/* Reads up to the first byte that is neither white space nor part of a byte order mark. */
static bool starts_with_brace(board_source *source)
{
    for (size_t offset = 0; offset < SMALL_BODY_LIMIT; offset++) {
        if (offset == get_buffered_size(source) &&
            (!fill_buffer(source, offset) || source->unread.last))
            return false;
        if (!strchr(" \t\r\n\uFEFF", source->buffer[offset]))
            return source->buffer[offset] == '{';
    }
    return false;
}

static bool read_request(board_source *source, board_item *item)
{
    while (!source->unread.last) {
        if (get_buffered_size(source) > SMALL_BODY_LIMIT)
            return set_source_error(source, "a JSON request is limited to 64 KiB");
        if (!fill_buffer(source, get_buffered_size(source)))
            return false;
    }
    if (memchr(source->buffer, '\0', get_buffered_size(source)))
        return set_source_error(source, "invalid JSON: it holds a NUL");
    item->request = strndup(source->buffer, get_buffered_size(source));
    if (!item->request)
        return set_source_error(source, strerror(errno));
    end_file(source);
    return true;
}

/* Takes one step through the current file, and returns FEWEST_READ_BOARD if that gave an item. */
static fewest_read_status read_file_item(board_source *source, board_item *item, bool may_block)
{
    item->input_index = source->input_index;
    item->request = nullptr;
    if (source->is_at_file_start && source->accepts_requests) {
        source->is_at_file_start = false;
        if (starts_with_brace(source) && read_request(source, item))
            return FEWEST_READ_BOARD;
        if (source->error[0])
            return FEWEST_READ_ERROR;
    }
    fewest_error cause;
    const fewest_read_status status =
        fewest_read(&source->reader, &source->unread, &item->board, &cause);
    if (status == FEWEST_READ_ERROR) {
        set_source_error(source, cause.message);
    } else if (status == FEWEST_READ_END) {
        end_file(source);
    } else if (status == FEWEST_READ_MORE && may_block) {
        /* As with the contest programs, a user at a terminal need not type an end of file. */
        if (source->is_terminal && source->reader.boards == source->reader.expected)
            source->unread.last = true;
        else
            fill_buffer(source, 0);
    }
    return status;
}

static size_t read_file_items(board_source *source, board_item *items, size_t capacity)
{
    size_t count = 0;
    while (count < capacity && !source->error[0] &&
           source->input_index < count_inputs(source->arguments)) {
        const bool may_block = count == 0;
        if (source->descriptor < 0 && (!may_block || !begin_file(source)))
            break;
        const fewest_read_status status = read_file_item(source, &items[count], may_block);
        if (status == FEWEST_READ_MORE && !may_block)
            break;
        if (status == FEWEST_READ_BOARD) {
            const int64_t index = items[count].index = source->next_index++;
            count += round_up_to_shard(source->arguments->shard, index) == index;
        }
    }
    return count;
}

size_t read_board_items(board_source *source, board_item *items, size_t capacity)
{
    const size_t count = source->is_series ? read_series_items(source, items, capacity)
                                           : read_file_items(source, items, capacity);
    source->returned_count += (int64_t)count;
    return count;
}

board_total get_board_total(const board_source *source)
{
    int64_t end_index = source->end_index;
    bool is_estimate = false;
    if (!source->is_series) {
        const int64_t parsed_size = source->read_size - (source->unread.end - source->unread.next);
        if (count_inputs(source->arguments) == 1 && source->reader.expected >= 0) {
            end_index = source->reader.expected;
        } else if (source->total_size > 0 && parsed_size > 0) {
            is_estimate = true;
            end_index = (int64_t)((double)source->next_index * (double)source->total_size /
                                  (double)parsed_size);
        } else {
            return (board_total){};
        }
    }
    const shard selection = source->arguments->shard;
    const int64_t index = round_up_to_shard(selection, source->next_index);
    const int64_t stride = selection.count > 0 ? selection.count : 1;
    const int64_t remaining_count = index < end_index ? ((end_index - index - 1) / stride) + 1 : 0;
    return (board_total){source->returned_count + remaining_count, is_estimate};
}
