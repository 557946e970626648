/* An API call as a job of the scheduler. Its request owns it, from the end of the body to the end
 * of the response, and lends it to the scheduler in between. */
#pragma once

#include "server/http/request_body.h"
#include "server/http/route.h"
#include "server/http/service.h"

#include <microhttpd.h>

/* How a job that the scheduler has finished returns to its thread; see job_callbacks. */
typedef struct {
    void (*notify)(void *context);
    void *context;
} job_listener;

typedef struct {
    struct job job;
    api_call call;
    http_service *service;
    size_t puzzle_index;
    request_body *body; /* nullptr for a GET */
    job_listener listener;
    int64_t start_time;
    bool has_read_body; /* successfully or not */
    bool is_refused;    /* the queue was full */
} api_job;

/* Starts the call for `route`, with the query of `handle` and with `body`, which it clears once it
 * has parsed it. `timeout_ms` counts from now. */
void begin_api_job(api_job *job, http_service *service, http_route route,
                   struct MHD_Connection *handle, request_body *body);

/* Returns true if the job is complete: it was cheap enough to run here with `solver`, or was
 * refused. Otherwise the scheduler has it until it notifies `listener`. */
[[nodiscard]] bool run_api_job(api_job *job, fewest_solver *solver, job_listener listener);

/* Counts the results of a complete job. api_write_reply_chunk then gives the reply's body. */
api_reply finish_api_job(api_job *job);

/* Frees the results. */
void end_api_job(api_job *job);
