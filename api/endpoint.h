/* What an endpoint provides. Each function that returns bool, except write_reply_part, returns
 * false with `request->error` set on failure. `budget` may be NULL. */
#pragma once

#include "api/request.h"

constexpr uint32_t SEARCH_FIELDS = BIT(FIELD_TIMEOUT_MS) | BIT(FIELD_STATS);
constexpr uint32_t SOLVE_FIELDS = SEARCH_FIELDS | BIT(FIELD_MAX_STEPS) | BIT(FIELD_INCLUDE_MOVES);
constexpr uint32_t SEARCH_SCOPES = BIT(FEWEST_RULES_SCOPE) | BIT(FEWEST_SEARCH_SCOPE);

typedef struct api_endpoint {
    api_route route;
    uint32_t fields, required_fields; /* masks of field_id */
    uint32_t scopes;                  /* the parameters accepted, a mask of their scopes */
    bool requires_redeal;             /* it exists only for a puzzle with `has_redeal` */
    bool returns_text;                /* instead of JSON */
    bool omits_outcomes;              /* its tasks give their board no status */

    /* If not NULL, a task without a result makes the reply a 503 that ends with this advice. */
    const char *(*get_timeout_advice)(const api_request *request);

    /* The size of its own task type, which starts with an api_task; 0 if it runs no search. */
    size_t task_size;

    /* NULL if the body is one JSON object of fields, for read_json_object. */
    bool (*read_body)(api_request *request, char *body, size_t length, const fewest_budget *budget);

    /* Runs when every field is known: checks how they combine, and completes the list of tasks. */
    bool (*prepare_request)(api_request *request, const fewest_budget *budget);

    /* Runs task `index`, and changes nothing else. Returns why it stopped early, if it did. */
    fewest_stop (*run_task)(api_request *request, size_t index, fewest_solver *solver,
                            const fewest_budget *budget);

    /* Appends part `index` of the reply, which is at most one solution long. Returns whether
     * another part follows. */
    bool (*write_reply_part)(const api_request *request, size_t index, string_buffer *out);
} api_endpoint;

extern const api_endpoint solve_endpoint, batch_endpoint, judge_endpoint, hint_endpoint,
    verify_endpoint, generate_endpoint, review_endpoint, plan_endpoint, redeal_endpoint;
