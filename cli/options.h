/* The values of the command line and the environment, after parsing and validation. */
#pragma once

#include "api/fields.h"
#include "server/config.h"

constexpr int EXIT_USAGE = 2;
constexpr int MAX_THREAD_COUNT = 1024;
constexpr int64_t NO_TIMEOUT = FEWEST_NO_LIMIT;

typedef enum {
    COMMAND_SERVE,
    COMMAND_SOLVE,
    COMMAND_GENERATE,
    COMMAND_HINT,
    COMMAND_VERIFY,
    COMMAND_REVIEW,
    COMMAND_PLAN,
    COMMAND_REDEAL,
    COMMAND_SUMMARIZE,
    COMMAND_HEALTH,
    COMMAND_COMPLETION,
    COMMAND_COUNT,
} command_id;

/* The boards whose index modulo `count` is `index`. A `count` of 0 means no --shard. */
typedef struct {
    int64_t index, count;
} shard;

typedef struct {
    command_id command; /* COMMAND_COUNT for a bare --help or --version */
    size_t endpoint_index;
    bool requests_help, requests_version;

    char *const *files;
    int file_count;

    server_config config; /* `thread_count` and `memory_mib` apply to every command */

    field_set fields;         /* of a command that takes a puzzle */
    int64_t timeout_ms;       /* for each board: given, or the default; or NO_TIMEOUT */
    const char *played_moves; /* JSON or @FILE, or NULL */
    shard shard;
    bool prints_json, prints_summary, allows_undecided, is_shuffled;

    int64_t first_index, expected_count; /* summarize; `expected_count` is 0 if unknown */
} options;
