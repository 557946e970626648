/* Board constructors and assertions for the tests of Montana's searches. */
#pragma once

#include "tests/unit/support/unit_test.h"

/* The ways to put up to four different twos in the four rows of column 0. */
constexpr int COLUMN_ARRANGEMENT_COUNT = 209;

/* Returns shuffle `index`, with twos moved into column 0 by arrangement `index` modulo the count.
 * Every other board also has gaps in the rest of that column. */
fewest_board make_column_board(int ranks, int index);

/* Returns `large` for one `index` in eight, and otherwise up to `small`, as the unpruned search is
 * slow. */
int choose_rank_count(int index, int small, int large);

/* Returns `board` with the boolean parameter `name` set. */
fewest_board set_board_parameter(fewest_board board, const char *name);

/* Returns the board after `moves`, each of which must be legal by the reference rules. */
fewest_board replay_moves(const fewest_board *board, const fewest_move *moves, int count);

/* Whatever `outcome` claims agrees with `optimum`, which may be NO_SOLUTION. */
void assert_outcome_is_true(fewest_outcome outcome, int optimum);
