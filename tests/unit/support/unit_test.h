/* The fixture, board constructors and solver assertions that the unit tests share. */
#pragma once

#include "tests/unit/support/reference_bfs.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define RUN_TESTS(tests) cmocka_run_group_tests(tests, set_up_solver, tear_down_solver)

/* A sanitized build is several times slower, so its longest loops take only a sample. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr int SAMPLE_STRIDE = 5;
#else
constexpr int SAMPLE_STRIDE = 1;
#endif

/* Set for the length of RUN_TESTS. */
extern const fewest_puzzle *triangle, *cards, *montana;
extern fewest_engine *engine;
extern fewest_solver *solver;
int set_up_solver(void **state);
int tear_down_solver(void **state);

/* Boards that take a search many milliseconds. */
extern const char hard_triangle[], hard_deal[];
enum { HARD_TRIANGLE_STEPS = 62, HARD_DEAL_STEPS = 101 };

fewest_board parse_test_board(const fewest_puzzle *puzzle, const char *text);
fewest_board shuffle_test_board(const fewest_puzzle *puzzle, int ranks, uint64_t index);
fewest_board generate_test_board(const fewest_puzzle *puzzle, int ranks, int steps, uint64_t index);

/* Solves with no limit, replays the moves by the reference rules, and returns their number or
 * NO_SOLUTION. */
int find_verified_optimum(const fewest_board *board);

/* The optimum gives `solved`, and one less `too_difficult`. */
void assert_step_limit_boundary(const fewest_board *board, int optimum);

/* The hint lists every legal move, best first, with the outcome of fewest_solve after it. */
void assert_hint_agrees_with_solve(const fewest_board *board, int max_steps);

/* Opens the file `name` + `extension` of tests/vectors, or fails the test. */
FILE *open_vector(const char *name, const char *extension);

/* Checks a file of lines "optimum board", and returns how many there were. */
int check_listed_optima(const fewest_puzzle *puzzle, const char *path);

/* Checks a judge's file against its answers, with the moves replayed, and returns how many. */
int check_judge_file(const fewest_puzzle *puzzle, const char *name);
