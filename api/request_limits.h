/* The limits of a request. docs/api.md and api/openapi.json state the same numbers. */
#pragma once

#include <stddef.h>
#include <stdint.h>

constexpr size_t SMALL_BODY_LIMIT = 64 << 10;
constexpr size_t LARGE_BODY_LIMIT = 8 << 20;  /* batch, judge */
constexpr size_t BOARD_COUNT_LIMIT = 100'000; /* batch, judge */
constexpr int64_t GENERATE_COUNT_LIMIT = 10'000;
constexpr int64_t DEFAULT_TIMEOUT_MS = 10'000;
constexpr int64_t DEFAULT_MAX_TIMEOUT_MS = 60'000;

/* The largest integer that every JSON parser represents exactly. */
constexpr int64_t MAX_SAFE_INTEGER = (INT64_C(1) << 53) - 1;
