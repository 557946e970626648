/* Beam selection by score and by novelty.
 *
 * The best-scoring positions tend to be variations of one line, and so to lose together. So
 * a position is penalized, for each suit, by the logarithm of how many in its layer have that suit
 * in the same cells. */
#include "solver/puzzles/free_suit/beam.h"
#include "solver/puzzles/free_suit/evaluation.h"

constexpr int PENALTY_PER_DOUBLING = 60; /* tuned together with evaluation.h */
constexpr int MAX_BUCKET_BITS = 18;
constexpr int SCORE_RANGE = 1 << 11; /* below the best; lower scores count as equal */
constexpr size_t POSITIONS_PER_POLL = 1024;

typedef struct {
    int score;
    uint32_t buckets[SUIT_COUNT]; /* hashes of each suit's anchors */
} beam_entry;

/* Interpolates linearly between powers of two, in integers, to be the same on every machine. */
ALWAYS_INLINE int get_penalty(uint32_t count)
{
    const int exponent = 31 - __builtin_clz(count);
    return PENALTY_PER_DOUBLING * ((exponent * 16) + (int)((uint64_t)count << 4 >> exponent)) / 16;
}

ALWAYS_INLINE uint32_t hash_suit(const position *state, int suit, int bits)
{
    const anchor_planes parts = (state->anchors >> (suit * LANE_WIDTH) & UINT16_MAX)
                                << (anchor_planes){0, 12, 24, 36};
    const uint64_t key = merge_planes(&parts) << 2 | (uint64_t)suit;
    return (uint32_t)((key ^ key >> 23) * 0x9e3779b97f4a7c15 >> (64 - bits));
}

/* Returns the best score. `counts` has 1 << `bits` zeros. */
MULTIVERSIONED static int score_positions(search_context *search, const game_tables *game,
                                          const position_layer *layer, beam_entry *entries,
                                          uint32_t *counts, int bits)
{
    for (size_t i = 0; i < layer->count; i++) {
        if (i % POSITIONS_PER_POLL == POSITIONS_PER_POLL - 1 && !poll_budget(search))
            return 0;
        entries[i].score = evaluate_position(game, &layer->positions[i]);
#pragma GCC unroll 4
        for (int suit = 0; suit < SUIT_COUNT; suit++)
            counts[entries[i].buckets[suit] = hash_suit(&layer->positions[i], suit, bits)]++;
    }
    int best_score = INT32_MIN;
    for (beam_entry *entry = entries; entry < entries + layer->count; entry++) {
#pragma GCC unroll 4
        for (int suit = 0; suit < SUIT_COUNT; suit++)
            entry->score -= get_penalty(counts[entry->buckets[suit]]);
        best_score = entry->score > best_score ? entry->score : best_score;
    }
    return best_score;
}

static int get_deficit(int best_score, const beam_entry *entry)
{
    return best_score - entry->score < SCORE_RANGE ? best_score - entry->score : SCORE_RANGE - 1;
}

bool select_beam(search_context *search, const game_tables *game, size_t width,
                 scratch_block *block, position_layer *layer)
{
    int bits = 1;
    while (bits < MAX_BUCKET_BITS && (size_t)1 << bits < 4 * layer->count)
        bits++;
    const size_t counts_size = sizeof(uint32_t) << bits;
    if (!reserve_scratch(search, block, counts_size + (layer->count * sizeof(beam_entry))))
        return false;
    uint32_t *counts = memset(block->memory, 0, counts_size);
    beam_entry *entries = (beam_entry *)(counts + ((size_t)1 << bits));
    const int best_score = score_positions(search, game, layer, entries, counts, bits);
    if (search->stop_reason)
        return false;

    uint32_t histogram[SCORE_RANGE] = {};
    for (size_t i = 0; i < layer->count; i++)
        histogram[get_deficit(best_score, &entries[i])]++;
    int threshold = 0;
    size_t tie_count = width; /* of the positions at the threshold, to keep */
    while (histogram[threshold] < tie_count)
        tie_count -= histogram[threshold++];

    size_t kept_count = 0;
    for (size_t i = 0; i < layer->count; i++) {
        const int deficit = get_deficit(best_score, &entries[i]);
        const bool is_kept_tie = (deficit == threshold) & (tie_count > 0);
        tie_count -= is_kept_tie;
        layer->positions[kept_count] = layer->positions[i];
        layer->steps[kept_count] = layer->steps[i];
        kept_count += (deficit < threshold) | is_kept_tie;
    }
    layer->count = kept_count;
    return true;
}
