/* Choosing the suit order for each move of a line, and playing the line on the board. */
#include "solver/puzzles/free_suit/line.h"
#include "solver/core/board.h"

typedef struct {
    game_tables *game;
    fewest_board board;
    int order;
    fewest_move *moves;
    int move_count;
} line_writer;

placement find_best_placement(const game_tables *game, const position *state)
{
    const uint64_t sequences = get_sequence_cards(game, state);
    placement best = {.placed = -1};
    for (order_set orders = get_reachable_orders(&state->swaps); orders; orders &= orders - 1) {
        const int order = __builtin_ctz(orders);
        uint64_t placed = sequences & LANE_STARTS;
        for (int suit = 0; suit < SUIT_COUNT; suit++)
            if (get_anchor(state, (suit * LANE_WIDTH) + 1) == game->orders.rows[order][suit])
                placed |= sequences & (uint64_t)UINT16_MAX << (suit * LANE_WIDTH);
        const placement candidate = {__builtin_popcountll(placed), order,
                                     state->swaps.by_order[order]};
        if (candidate.placed > best.placed ||
            (candidate.placed == best.placed && candidate.swap_count < best.swap_count))
            best = candidate;
    }
    return best;
}

/* Returns the order of `allowed` from which `target` costs least in `column`. Among equals it is
 * the cheapest to reach, so that swaps come just before the move that needs them. */
static int find_source_order(game_tables *game, const order_costs *costs, order_set allowed,
                             column_state column, int target)
{
    const swap_distances *distances = get_swap_distances(&game->orders, column);
    int best_order = 0;
    int best_key = INT32_MAX;
    for (; allowed; allowed &= allowed - 1) {
        const int order = __builtin_ctz(allowed);
        const int cost = costs->by_order[order];
        const int key = ((cost + distances->between[order][target]) * 256) + cost;
        if (key < best_key) {
            best_key = key;
            best_order = order;
        }
    }
    return best_order;
}

static void write_move(line_writer *writer, int card, int cell)
{
    const int width = get_column_count(&writer->board);
    const uint8_t piece = make_card((card / LANE_WIDTH) + 1, (card % LANE_WIDTH) + TWO);
    const uint8_t *cells = writer->board.cells;
    const int from = (int)((const uint8_t *)memchr(cells, piece, writer->board.cell_count) - cells);
    const int column = (cell % LANE_WIDTH) + (writer->game->orders.rule == ORDER_FIXED);
    const fewest_move move = {piece,
                              {(uint8_t)(from / width), (uint8_t)(from % width)},
                              {(uint8_t)(cell / LANE_WIDTH), (uint8_t)column}};
    apply_move(&writer->board, move);
    writer->moves[writer->move_count++] = move;
}

/* Follows a shortest path of swaps to `target`. */
static void write_swaps(line_writer *writer, column_state column, int target)
{
    order_tables *tables = &writer->game->orders;
    const swap_distances *distances = get_swap_distances(tables, column);
    for (int pair = 0; distances->between[writer->order][target] > 0; pair++) {
        const int suit = pair / SUIT_COUNT % SUIT_COUNT;
        const int outside = pair % SUIT_COUNT;
        const int next = tables->exchanged[writer->order][suit][outside];
        if (column.entered_suits >> suit & ~column.entered_suits >> outside & 1 &&
            distances->between[next][target] < distances->between[writer->order][target]) {
            write_move(writer, suit * LANE_WIDTH, tables->rows[next][suit] * LANE_WIDTH);
            writer->order = next;
        }
    }
    writer->order = target;
}

int expand_line(search_context *search, game_tables *game, const fewest_board *board,
                const move_line *line, scratch_block *block, fewest_move *moves)
{
    assert(game->orders.rule != SWAPS_FREE);
    if (!reserve_scratch(search, block, (size_t)(line->length + 1) * sizeof(position)))
        return -1;
    position *states = block->memory;
    states[0] = game->start;
    for (int i = 0; i < line->length; i++)
        play_move(game, &states[i], line->moves[i], &states[i + 1]);
    const placement end = find_best_placement(game, &states[line->length]);
    if (end.placed < 0 || line->length + end.swap_count > FEWEST_MAX_MOVES) {
        stop_search(search, FEWEST_MEMORY);
        return -1;
    }

    /* Move i is played in orders[i]. */
    uint8_t orders[MAX_DEPTH + 2];
    orders[line->length] = (uint8_t)end.order;
    for (int i = line->length - 1; i >= 0; i--) {
        const order_set allowed =
            get_move_orders(game, get_column_state(game, &states[i]), line->moves[i]);
        orders[i] = (uint8_t)find_source_order(
            game, &states[i].swaps, allowed, get_column_state(game, &states[i + 1]), orders[i + 1]);
    }

    line_writer writer = {game, *board, __builtin_ctz(game->start_orders), moves};
    for (int i = 0; i <= line->length; i++) {
        write_swaps(&writer, get_column_state(game, &states[i]), orders[i]);
        if (i == line->length)
            break;
        const int card = get_moved_card(line->moves[i]);
        const int suit = card / LANE_WIDTH;
        const int anchor = card % LANE_WIDTH == 0 ? game->orders.rows[orders[i]][suit]
                                                  : get_anchor(&states[i + 1], card);
        write_move(&writer, card, game->offsets[suit][anchor] + (card % LANE_WIDTH));
    }
    assert(writer.move_count == line->length + end.swap_count);
    return writer.move_count;
}
