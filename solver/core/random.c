/* The SplitMix64 generator, and the Fisher-Yates shuffle. */
#include "solver/core/random.h"

static uint64_t draw_random_bits(random_stream *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

random_stream create_random_stream(uint64_t seed, uint64_t index)
{
    random_stream seed_stream = {seed};
    random_stream index_stream = {draw_random_bits(&seed_stream) + index};
    return (random_stream){draw_random_bits(&index_stream)};
}

int draw_random_index(random_stream *random, int bound)
{
    return (int)((draw_random_bits(random) >> 32) * (uint64_t)bound >> 32);
}

void shuffle_bytes(random_stream *random, uint8_t *items, int count)
{
    for (int last = count - 1; last > 0; last--) {
        int chosen = draw_random_index(random, last + 1);
        uint8_t item = items[chosen];
        items[chosen] = items[last];
        items[last] = item;
    }
}
