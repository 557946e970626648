/* Requests that keep a worker busy however fast the searches are. */
#pragma once

enum { MAX_TIMEOUT_MS = 60000 }; /* the longest timeout allowed */

/* Runs until its timeout: it generates 1,000 deals with a rare optimum. */
const char *format_endless_request(int timeout_ms);

/* One long search: a hint for a hardest triangle. It is slowest without the pattern databases. */
const char *format_long_search_request(void);

/* Many short tasks: the deals of cards-13.txt, repeated. */
enum { LONG_BATCH_BOARD_COUNT = 20000 };
const char *format_long_batch_request(int timeout_ms);

/* One 52-card deal, with an optimum of FULL_DECK_DEAL_STEPS: too slow for an I/O thread. */
enum { FULL_DECK_DEAL_STEPS = 109 };
const char *get_full_deck_deal(void);
const char *format_full_deck_request(void);

/* Sends the request to an idle server, and returns its socket once a worker runs it. */
int start_long_request(const char *request_text);
