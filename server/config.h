/* The server's configuration. The command line fills in every member, and checks the ranges. */
#pragma once

#include <stddef.h>
#include <stdint.h>

constexpr int MAX_CORS_ORIGINS = 32;
constexpr size_t CORS_ORIGIN_SIZE = 256;

typedef struct {
    int count;
    char origins[MAX_CORS_ORIGINS][CORS_ORIGIN_SIZE]; /* as browsers send them, or "*" */
} cors_origin_list;

typedef struct {
    const char *host;
    int64_t port; /* 0 picks a free one */
    int64_t thread_count, memory_mib;
    int64_t queue_size; /* requests admitted beyond `thread_count` */
    int64_t max_connections;
    int64_t request_timeout_ms, max_timeout_ms, grace_ms;
    cors_origin_list cors_origins;
    bool has_access_log;
} server_config;

/* Appends the `length` bytes of `origin` to `list`, in lower case and without a trailing slash or
 * default port. Returns false if `list` is full, or `origin` is not * or scheme://host[:port]. */
[[nodiscard]] bool add_cors_origin(cors_origin_list *list, const char *origin, size_t length);
