/* The tables that all of an engine's triangle searches share. A finished table never changes. */
#pragma once

#include "solver/puzzles/triangle/bidirectional_search.h"
#include "solver/puzzles/triangle/pattern_database.h"

constexpr int MAX_DATABASES = 8;

/* The pattern databases that are ready, in the order in which to consult them. */
typedef struct {
    int count;
    const pattern_database *databases[MAX_DATABASES];
} database_set;

/* The tables that every search needs. */
typedef struct {
    bidirectional_tables bidirectional;
    spanning_tree tree;
} base_tables;

/* The triangle's create_tables, prepare_tables and free_tables; see puzzle_searches. */
void *create_triangle_tables(fewest_engine *engine);
void prepare_triangle_tables(search_context *search);
void free_triangle_tables(fewest_engine *engine, void *shared);

/* Builds the tables on first use, in about a millisecond. Returns nullptr if `search` stopped. */
const base_tables *get_base_tables(search_context *search);

/* Adds `state_count` to the states that the engine's searches have spent without the next
 * database, and builds that once they have cost about as much as it does. So a few boards never
 * pay for databases that they do not need, and many boards pay at most about twice the optimal
 * offline cost. Requires the base tables. Returns the databases that are ready. */
database_set update_databases(search_context *search, uint64_t state_count);

/* As update_databases, but builds nothing. */
void record_searched_states(const search_context *search, uint64_t state_count);
