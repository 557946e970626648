/* Packing a board into a position, and the moves that involve column 0. */
#include "solver/puzzles/free_suit/position.h"

column_state get_column_state(const game_tables *game, const position *state)
{
    const anchor_planes differences = state->anchors ^ game->start.anchors;
    const uint64_t unmoved = ~merge_planes(&differences);
    column_state column = {};
#pragma GCC unroll 4
    for (int i = 0; i < SUIT_COUNT; i++) {
        column.entered_suits |= (unsigned)(~state->anchors[2] >> (i * LANE_WIDTH) & 1) << i;
        column.blocked_rows |= (unsigned)((game->blockers[i] & unmoved) != 0) << i;
    }
    return column;
}

order_set get_move_orders(const game_tables *game, column_state column, int move)
{
    const int suit = move / LANE_WIDTH;
    const int code = move % LANE_WIDTH;
    if (code >= FIRST_ROW_START)
        return game->orders.orders_with[suit][code - FIRST_ROW_START];
    return code == 0 ? get_entry_orders(&game->orders, column, suit) : ALL_ORDERS;
}

void update_column(game_tables *game, const position *parent, int move, position *child)
{
    const column_state column = get_column_state(game, child);
    const column_state previous = move % LANE_WIDTH == 0 ? get_column_state(game, parent) : column;
    update_order_costs(&game->orders, column, get_move_orders(game, previous, move), &child->swaps);
}

/* Equal offsets get one anchor, so that equal boards have equal keys. */
static int intern_anchor(game_tables *game, int card, int cell)
{
    const int suit = card / LANE_WIDTH;
    const int column = card % LANE_WIDTH;
    for (unsigned anchors = game->used_anchors[suit]; anchors; anchors &= anchors - 1)
        if (game->offsets[suit][__builtin_ctz(anchors)] == cell - column)
            return __builtin_ctz(anchors);
    game->offsets[suit][FIRST_DEALT_ANCHOR + column] = cell - column;
    game->used_anchors[suit] |= (uint16_t)(1U << (FIRST_DEALT_ANCHOR + column));
    return FIRST_DEALT_ANCHOR + column;
}

static void record_left_card(game_tables *game, int card, int anchor)
{
    const int cell = game->offsets[card / LANE_WIDTH][anchor] + (card % LANE_WIDTH);
    if (cell < 0 || cell >= 63 || !(game->cells >> cell & 1) || !(game->cards >> (card + 1) & 1))
        return;
    game->left_cards[cell + 1] |= get_bit(card);
    set_anchor(&game->left_anchors[cell + 1], card, anchor);
}

static void pack_two(game_tables *game, int card, int cell)
{
    const int suit = card / LANE_WIDTH;
    const order_set orders = game->orders.orders_with[suit][cell / LANE_WIDTH];
    if (cell % LANE_WIDTH == 0 && game->start_orders & orders) {
        game->start_orders &= orders;
        return;
    }
    game->anchor_behind_two[suit] = (uint8_t)intern_anchor(game, card, cell);
    game->offsets[suit][FIRST_DEALT_ANCHOR] = cell;
    set_anchor(&game->start.anchors, card, FIRST_DEALT_ANCHOR);
    record_left_card(game, card, FIRST_DEALT_ANCHOR);
}

static void pack_suit(game_tables *game, int suit, const int cells[LANE_WIDTH])
{
    game->used_anchors[suit] = (1U << SUIT_COUNT) - 1;
    for (int row = 0; row < SUIT_COUNT; row++)
        game->offsets[suit][row] = row * LANE_WIDTH;
    for (int column = 0; column < game->suit_length; column++) {
        const int card = (suit * LANE_WIDTH) + column;
        if (column == 0) {
            pack_two(game, card, cells[0]);
        } else {
            set_anchor(&game->start.anchors, card, intern_anchor(game, card, cells[column]));
            for (unsigned anchors = game->used_anchors[suit]; anchors; anchors &= anchors - 1)
                record_left_card(game, card, __builtin_ctz(anchors));
        }
        if (cells[column] % LANE_WIDTH == 0 && get_anchor(&game->start, card) != 0)
            game->blockers[cells[column] / LANE_WIDTH] = get_bit(card);
    }
}

void pack_board(const fewest_board *board, swap_rule rule, game_tables *game)
{
    memset(game, 0, offsetof(game_tables, orders));
    init_order_tables(&game->orders, rule);
    const int width = get_column_count(board);
    const int first_column = rule == ORDER_FIXED;
    game->suit_length = width - first_column - 1;
    game->card_count = SUIT_COUNT * game->suit_length;
    game->cards = LANE_STARTS * (get_bit(game->suit_length) - 1);
    game->cells = game->cards << 1 | LANE_STARTS;
    game->start_orders = ALL_ORDERS;

    int cells[SUIT_COUNT][LANE_WIDTH] = {};
    for (int i = 0; i < board->cell_count; i++) {
        const uint8_t card = board->cells[i];
        const int cell = (i / width * LANE_WIDTH) + (i % width) - first_column;
        if (card == GAP)
            game->start.gaps |= get_bit(cell);
        else if (get_rank(card) == ACE)
            game->start_orders &= game->orders.orders_with[get_suit(card) - 1][i / width];
        else
            cells[get_suit(card) - 1][get_rank(card) - TWO] = cell;
    }
    for (int suit = 0; suit < SUIT_COUNT; suit++)
        pack_suit(game, suit, cells[suit]);
    update_order_costs(&game->orders, get_column_state(game, &game->start), game->start_orders,
                       &game->start.swaps);
    game->start.awake = list_legal_moves(game, &game->start);
}
