/* The 24 suit orders, and the number of swaps between them. */
#include "solver/puzzles/free_suit/suit_order.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "get_reachable_orders reads words");

/* Each digit of `order`, in a mixed radix, picks one of the remaining rows. */
void get_order_rows(int order, uint8_t rows[SUIT_COUNT])
{
    uint8_t remaining[SUIT_COUNT] = {0, 1, 2, 3};
    for (int count = SUIT_COUNT; count > 0; order /= count--) {
        rows[SUIT_COUNT - count] = remaining[order % count];
        remaining[order % count] = remaining[count - 1];
    }
}

static void list_orders(order_tables *tables)
{
    memset(tables->orders_with, 0, sizeof tables->orders_with);
    for (int order = 0; order < ORDER_COUNT; order++) {
        get_order_rows(order, tables->rows[order]);
        for (int suit = 0; suit < SUIT_COUNT; suit++)
            tables->orders_with[suit][tables->rows[order][suit]] |= 1U << order;
    }
}

static uint8_t exchange_suits(const order_tables *tables, int order, int first, int second)
{
    order_set result = ALL_ORDERS;
    for (int suit = 0; suit < SUIT_COUNT; suit++) {
        const int source = suit == first || suit == second ? first + second - suit : suit;
        result &= tables->orders_with[suit][tables->rows[order][source]];
    }
    return (uint8_t)__builtin_ctz(result);
}

void init_order_tables(order_tables *tables, swap_rule rule)
{
    tables->rule = rule;
    list_orders(tables);
    for (int order = 0; order < ORDER_COUNT; order++)
        for (int first = 0; first < SUIT_COUNT; first++)
            for (int second = first; second < SUIT_COUNT; second++)
                tables->exchanged[order][first][second] = tables->exchanged[order][second][first] =
                    exchange_suits(tables, order, first, second);
    memset(tables->has_distances, 0, sizeof tables->has_distances);
}

/* Returns the cost of giving `suit` the row that `order` assigns to `outside_suit`. */
static uint8_t get_exchange_cost(const order_tables *tables, column_state column, int order,
                                 int suit, int outside_suit)
{
    if (tables->rule == ORDER_FIXED)
        return UNREACHABLE;
    if (!(column.entered_suits >> suit & 1))
        return 0;
    const uint8_t *rows = tables->rows[order];
    if (tables->rule == SWAPS_FORBIDDEN ||
        column.blocked_rows & (1U << rows[suit] | 1U << rows[outside_suit]))
        return UNREACHABLE;
    return tables->rule == SWAPS_COUNTED;
}

typedef uint8_t cost_vector __attribute__((vector_size(32), aligned(1), may_alias));

/* Lowers each of `costs` to `offset` plus its distance. */
ALWAYS_INLINE void relax_costs(cost_vector *costs, const uint8_t *distances, uint8_t offset)
{
    cost_vector sums = *(const cost_vector *)distances + offset;
    sums |= (cost_vector)(sums < offset);
    const cost_vector is_lower = (cost_vector)(sums < *costs);
    *costs = (sums & is_lower) | (*costs & ~is_lower);
}

/* Floyd-Warshall. */
MULTIVERSIONED static void compute_distances(const order_tables *tables, column_state column,
                                             swap_distances *distances)
{
    memset(distances, UNREACHABLE, sizeof *distances);
    for (int order = 0; order < ORDER_COUNT; order++) {
        for (int outside = 0; outside < SUIT_COUNT; outside++)
            for (int suit = 0; suit < SUIT_COUNT && !(column.entered_suits >> outside & 1); suit++)
                distances->between[order][tables->exchanged[order][suit][outside]] =
                    get_exchange_cost(tables, column, order, suit, outside);
        distances->between[order][order] = 0;
    }
    for (int via = 0; via < ORDER_COUNT; via++)
        for (int from = 0; from < ORDER_COUNT; from++)
            if (from != via)
                relax_costs((cost_vector *)distances->between[from], distances->between[via],
                            distances->between[from][via]);
}

const swap_distances *get_swap_distances(order_tables *tables, column_state column)
{
    const unsigned index = column.entered_suits | column.blocked_rows << SUIT_COUNT;
    if (!tables->has_distances[index]) {
        compute_distances(tables, column, &tables->distances[index]);
        tables->has_distances[index] = true;
    }
    return &tables->distances[index];
}

order_set get_entry_orders(const order_tables *tables, column_state column, int suit)
{
    order_set orders = 0;
    for (int row = 0; row < SUIT_COUNT; row++)
        orders |= column.blocked_rows >> row & 1 ? 0 : tables->orders_with[suit][row];
    return orders;
}

MULTIVERSIONED void update_order_costs(order_tables *tables, column_state column, order_set allowed,
                                       order_costs *costs)
{
    const swap_distances *distances = get_swap_distances(tables, column);
    cost_vector updated = ~(cost_vector){};
    for (order_set orders = allowed & get_reachable_orders(costs); orders; orders &= orders - 1) {
        const int order = __builtin_ctz(orders);
        relax_costs(&updated, distances->between[order], costs->by_order[order]);
    }
    memcpy(costs->by_order, &updated, ORDER_COUNT);
}
