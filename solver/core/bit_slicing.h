/* Bit slicing: one Boolean for each of 256 states in a vector, so that logic runs on all at once.
 */
#pragma once

#include "solver/core/cpu.h"

#include <stddef.h>
#include <stdint.h>

constexpr size_t LANE_COUNT = 256;
constexpr size_t LANE_WORD_COUNT = LANE_COUNT / 64;

/* Bit b of word w belongs to lane LANE_WORD_COUNT * b + w. */
typedef uint64_t lane_mask __attribute__((vector_size(LANE_COUNT / 8)));

/* A 64-bit word for each lane or, after transpose_bits, a lane_mask for each of the 64 bits. */
typedef union {
    uint64_t words[LANE_COUNT];
    lane_mask bits[64];
} bit_matrix;

ALWAYS_INLINE bool has_any_lane(const lane_mask *mask)
{
    return ((*mask)[0] | (*mask)[1] | (*mask)[2] | (*mask)[3]) != 0;
}

ALWAYS_INLINE bool has_lane(const lane_mask *mask, size_t lane)
{
    return (*mask)[lane % LANE_WORD_COUNT] >> lane / LANE_WORD_COUNT & 1;
}

/* Three rounds of a transpose by recursive block swaps, on eight rows `stride` apart. */
ALWAYS_INLINE void swap_bit_blocks(lane_mask *rows, size_t stride, uint64_t mask)
{
    lane_mask group[8];
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++)
        group[i] = rows[i * stride];
#pragma GCC unroll 3
    for (size_t distance = 4; distance > 0; distance /= 2) {
        const size_t shift = distance * stride;
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++) {
            if (i & distance)
                continue;
            const lane_mask difference = (group[i] >> shift ^ group[i + distance]) & mask;
            group[i] ^= difference << shift;
            group[i + distance] ^= difference;
        }
        mask ^= mask << shift / 2;
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++)
        rows[i * stride] = group[i];
}

/* Converts `matrix` from either of its forms to the other. */
ALWAYS_INLINE void transpose_bits(bit_matrix *matrix)
{
    for (size_t i = 0; i < 8; i++)
        swap_bit_blocks(&matrix->bits[i], 8, 0x00000000ffffffff);
    for (size_t i = 0; i < 64; i += 8)
        swap_bit_blocks(&matrix->bits[i], 1, 0x0f0f0f0f0f0f0f0f);
}
