/* Packing a board for the search. */
#include "solver/puzzles/fixed_suit/packed_layout.h"

static void locate_cards(packed_problem *problem, const fewest_board *layout)
{
    const int column_count = get_column_count(layout);
    /* A suit's home row is the row of its ace. */
    int aces[SUIT_COUNT + 1] = {};
    for (int row = 0; row < SUIT_COUNT; row++)
        aces[get_suit(layout->cells[(ptrdiff_t)row * column_count])] = row * problem->stride;

    const uint8_t *piece = layout->cells;
    for (int row = 0; row < SUIT_COUNT; row++) {
        for (int column = 0; column < column_count; column++, piece++) {
            if (*piece == GAP)
                continue;
            const int card = aces[get_suit(*piece)] + get_rank(*piece) - ACE;
            const int higher_cards = column_count - 1 - get_rank(*piece);
            const int later_cells = column_count - 1 - column;
            problem->cell_offsets[card] = (row * problem->stride) + column - card;
            problem->last_cards[card] =
                card + (higher_cards < later_cells ? higher_cards : later_cells);
        }
    }
}

/* `blocks_lower_card`: the position is on the home of a lower card of the suit, and only the ace's
 * anchor leads home. The card cannot have that anchor before the lower card has, so it moves at
 * least twice. Any other card that is not home moves at least once. */
static position_effect describe_position(const packed_problem *problem, int card, int anchor,
                                         bool blocks_lower_card)
{
    const int cell = card + problem->cell_offsets[anchor];
    const card_set bit = make_bit(card);
    const uint64_t if_followable = -(uint64_t)(card < problem->last_cards[anchor]);
    const uint64_t if_first_word = -(uint64_t)(card < CARDS_PER_KEY_WORD);
    const uint64_t key_bit = make_bit(card + anchor);
    const card_set predecessor = card > anchor ? bit >> 1 : 0;
    return (position_effect){.placement = {key_bit & if_first_word, key_bit & ~if_first_word,
                                           make_bit(cell), make_bit(cell + 1) & if_followable},
                             .status = {bit & make_bit(cell), predecessor | (bit & ~if_followable)},
                             .card = bit,
                             .heuristic =
                                 problem->heuristic_weight * ((cell != card) + blocks_lower_card)};
}

/* Describes the positions of `anchor`, from effects[position] on, and returns the next index. */
static int describe_anchor(packed_problem *problem, int anchor, int position)
{
    const int ace = anchor & -problem->stride;
    const int anchor_cell = anchor + problem->cell_offsets[anchor];
    const card_set home_anchors = problem->home_anchors >> ace & (make_bit(problem->stride) - 1);
    const bool blocks_lower_card = anchor_cell > ace && anchor_cell < anchor && !home_anchors;
    const card_set word_cards =
        anchor < CARDS_PER_KEY_WORD ? (uint32_t)problem->cards : problem->cards;
    int remaining_count = __builtin_popcountll(word_cards >> anchor);
    /* A move of a two looks up the key bit below the ace's. That is the previous suit's king's, or,
     * at the start of a key word, the ace's own. */
    if (anchor % CARDS_PER_KEY_WORD == 0)
        problem->effect_offsets[(ptrdiff_t)2 * anchor][remaining_count + 1] =
            (uint16_t)(position * sizeof(position_effect));
    for (int card = anchor; card <= problem->last_cards[anchor]; card++, position++) {
        problem->effects[position] = describe_position(problem, card, anchor, blocks_lower_card);
        problem->effect_offsets[card + anchor][remaining_count--] =
            (uint16_t)(position * sizeof(position_effect));
    }
    return position;
}

/* A card that starts behind its predecessor shares its anchor. */
static void find_anchors(packed_problem *problem)
{
    card_set anchors = problem->aces;
    card_set home_cards = 0;
    for (card_set cards = problem->cards & ~problem->aces; cards; cards &= cards - 1) {
        const int card = __builtin_ctzll(cards);
        const int offset = problem->cell_offsets[card];
        anchors |= (card_set)(offset != problem->cell_offsets[card - 1]) << card;
        home_cards |= (card_set)(offset == 0) << card;
    }
    problem->anchors = anchors;
    problem->home_anchors = anchors & home_cards;
}

void pack_problem(const fewest_board *layout, int heuristic_weight, packed_problem *problem)
{
    problem->heuristic_weight = heuristic_weight;
    const int ranks = get_column_count(layout) - 1;
    problem->stride = ranks < NARROW_STRIDE ? NARROW_STRIDE : WIDE_STRIDE;
    problem->aces = 0;
    for (int row = 0; row < SUIT_COUNT; row++)
        problem->aces |= make_bit((size_t)row * problem->stride);
    problem->cards = (problem->aces << ranks) - problem->aces;
    locate_cards(problem, layout);
    find_anchors(problem);

    packed_layout *initial = &problem->initial;
    *initial = (packed_layout){.awake_gaps = UINT64_MAX};
    int anchor = 0;
    int first_position = 0; /* of `anchor` */
    int position_count = 0;
    for (card_set cards = problem->cards; cards; cards &= cards - 1) {
        const int card = __builtin_ctzll(cards);
        if (problem->anchors & make_bit(card)) {
            anchor = card;
            first_position = position_count;
            position_count = describe_anchor(problem, anchor, first_position);
        }
        const position_effect *effect = &problem->effects[first_position + card - anchor];
        initial->placement ^= effect->placement;
        initial->status |= effect->status;
        initial->node.estimate += (uint16_t)effect->heuristic;
        initial->key_indices[card + problem->cell_offsets[card]] = (uint8_t)(card + anchor);
    }
}
