/* A second implementation of the rules, and an unpruned BFS. It shares no code with the solver. */
#pragma once

#include "solver/fewest.h"

enum { NO_SOLUTION = -1 };

/* These take a laid-out board of any puzzle, and honour Montana's lock_twos. */
int list_reference_moves(const fewest_board *board, fewest_move moves[FEWEST_MAX_OPTIONS]);
bool is_reference_goal(const fewest_board *board);
void apply_reference_move(fewest_board *board, fewest_move move);

/* Every board that a breadth-first search has reached, in order. */
typedef struct {
    fewest_board start;
    size_t count, capacity;
    uint8_t *cells; /* start.cell_count for each board */
    uint16_t *depths;
    uint32_t *slots; /* twice `capacity`: an index + 1, or 0 */
} reference_search;

reference_search run_reference_bfs(const fewest_board *start, int max_depth);
fewest_board get_reached_board(const reference_search *search, size_t index);
int get_reference_depth(const reference_search *search, const fewest_board *board);
void free_reference_search(reference_search *search);

/* Returns the fewest moves, or NO_SOLUTION, by visiting every reachable board. */
int find_reference_optimum(const fewest_board *board);
