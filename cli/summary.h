/* Counts of outcomes, and their report for --summary and fewest summarize. */
#pragma once

#include "solver/fewest.h"

#include <stdio.h>

typedef struct {
    int64_t status_counts[FEWEST_STATUS_COUNT];
    int64_t memory_stop_count;                    /* of the undecided boards */
    int64_t optimum_counts[FEWEST_MAX_MOVES + 1]; /* of the solved boards, by steps */
    int64_t length_counts[FEWEST_MAX_MOVES + 1];  /* of the solvable boards, by steps */
} outcome_summary;

void count_outcome(outcome_summary *summary, fewest_outcome outcome);

/* Adds the counts of `part` to `total`. */
void merge_summary(outcome_summary *total, const outcome_summary *part);

int64_t count_boards(const outcome_summary *summary);

void print_summary(const outcome_summary *summary, FILE *stream);

/* Returns whether no board is undecided; otherwise prints an error that says how many are. */
bool check_all_decided(const outcome_summary *summary);
