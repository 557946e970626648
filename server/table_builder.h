/* Building the solver's shared tables in the background, at start-up. */
#pragma once

/* A thread's start routine; `argument` is the http_service. Sets its `has_tables` when it is done,
 * and returns early once its `is_draining` is set. */
void *run_table_builder(void *argument);
