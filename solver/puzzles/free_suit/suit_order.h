/* Column 0 as a set of suit orders, instead of one arrangement of twos.
 *
 * While column 0 has a gap its twos can be permuted, which would multiply the positions by up to
 * 24. So the search never makes such a move, a "swap". A position instead has, for each of the 24
 * assignments of suits to rows, the fewest swaps with which its line reaches that order. A two that
 * is outside column 0 is assigned one of the rows without a two; which one is immaterial. */
#pragma once

#include "solver/core/cpu.h"
#include "solver/puzzles/deck/card.h"

#include <string.h>

constexpr int ORDER_COUNT = 24;
constexpr uint8_t UNREACHABLE = UINT8_MAX;

/* A bit for each order. */
typedef uint32_t order_set;
constexpr order_set ALL_ORDERS = (1U << ORDER_COUNT) - 1;

typedef struct {
    uint8_t by_order[ORDER_COUNT];
} order_costs;

typedef enum {
    SWAPS_COUNTED,   /* Montana, for the fewest moves */
    SWAPS_FREE,      /* Montana, when only reachability matters */
    SWAPS_FORBIDDEN, /* lock_twos */
    ORDER_FIXED      /* `cards`, where the aces decide the order */
} swap_rule;

/* Column 0 apart from its order. */
typedef struct {
    unsigned entered_suits; /* whose two is in column 0 */
    unsigned blocked_rows;  /* whose column 0 still has its dealt card, which must leave */
} column_state;

typedef struct {
    uint8_t between[ORDER_COUNT][32]; /* padded to a vector */
} swap_distances;

typedef struct {
    swap_rule rule;
    uint8_t rows[ORDER_COUNT][SUIT_COUNT];         /* by order and suit */
    order_set orders_with[SUIT_COUNT][SUIT_COUNT]; /* by suit and row */
    /* The order after two suits exchange rows. */
    uint8_t exchanged[ORDER_COUNT][SUIT_COUNT][SUIT_COUNT];
    bool has_distances[256]; /* by column_state; they are computed on first use */
    swap_distances distances[256];
} order_tables;

/* Writes the row of each suit, from 0, in `order`. */
void get_order_rows(int order, uint8_t rows[SUIT_COUNT]);

void init_order_tables(order_tables *tables, swap_rule rule);

const swap_distances *get_swap_distances(order_tables *tables, column_state column);

/* Returns the orders that give `suit` a row that is not blocked. */
order_set get_entry_orders(const order_tables *tables, column_state column, int suit);

/* Drops the orders of `costs` that are not in `allowed`, then adds all that swaps reach from the
 * rest in `column`. */
void update_order_costs(order_tables *tables, column_state column, order_set allowed,
                        order_costs *costs);

ALWAYS_INLINE uint8_t add_costs(uint8_t first, uint8_t second)
{
    const uint8_t headroom = (uint8_t)~first;
    return (uint8_t)(first + (second < headroom ? second : headroom));
}

ALWAYS_INLINE order_set get_reachable_orders(const order_costs *costs)
{
    constexpr uint64_t low_bits = 0x7f7f7f7f7f7f7f7f;
    order_set orders = 0;
#pragma GCC unroll 3
    for (int first = 0; first < ORDER_COUNT; first += 8) {
        uint64_t word;
        memcpy(&word, &costs->by_order[first], sizeof word);
        const uint64_t nonzero = (((~word & low_bits) + low_bits) | ~word) & ~low_bits;
        /* The product gathers the top bit of each little-endian byte. */
        orders |= (order_set)(nonzero * 0x0002040810204081 >> 56) << first;
    }
    return orders;
}

ALWAYS_INLINE int get_minimum_cost(const order_costs *costs)
{
    uint8_t minimum = UNREACHABLE;
    for (int order = 0; order < ORDER_COUNT; order++)
        minimum = costs->by_order[order] < minimum ? costs->by_order[order] : minimum;
    return minimum;
}
