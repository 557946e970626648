/* Seeded random numbers that are the same on every machine. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} random_stream;

/* Each index of a seed gets a stream of its own. */
random_stream create_random_stream(uint64_t seed, uint64_t index);
int draw_random_index(random_stream *random, int bound);
void shuffle_bytes(random_stream *random, uint8_t *items, int count);
