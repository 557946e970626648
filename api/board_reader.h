/* Boards and moves from JSON. The library decides what is a valid piece or board. */
#pragma once

#include "api/json_parser.h"

/* Both return false on failure, with a 422 in `error` whose pointer is relative to `value`. */
bool read_json_board(const fewest_puzzle *puzzle, const cJSON *value, fewest_board *board,
                     problem *error);
bool read_json_move(const fewest_puzzle *puzzle, const cJSON *value, fewest_move *move,
                    problem *error);
