/* One HTTP request, from its first byte to the end of its response. Its connection owns it, and
 * calls these functions in the order of their declarations. */
#pragma once

#include "server/http/api_job.h"
#include "server/http/response.h"

/* What the connection must do next. */
typedef enum {
    REQUEST_CONTINUE,  /* read more of the request */
    REQUEST_SUSPEND,   /* wait for the job's listener, then call send_job_response */
    REQUEST_RESPONDED, /* send the queued response */
    REQUEST_ABORT      /* close */
} request_action;

/* What a request uses of its connection. */
typedef struct {
    http_service *service;
    struct MHD_Connection *handle;
    int socket;
    bool is_probe; /* admitted past the limits, for one request only */
} request_channel;

struct request {
    const request_channel *channel;
    request_head head; /* its `method` is nullptr until the head has arrived */
    bool has_nul_in_path;
    bool is_body_unread; /* it was refused before its body */
    bool has_job, is_streamed;
    int64_t start_time, latency;
    size_t received_size; /* of the body, including discarded bytes */
    problem error;
    request_body body;
    api_job job;
    response_body response;
};

/* `start_time` is when its first byte was noticed. */
void begin_request(struct request *request, const request_channel *channel, int64_t start_time);

/* `target` is the undecoded request target. */
void handle_request_target(struct request *request, const char *target);

request_action handle_request_head(struct request *request, const char *method, const char *target,
                                   const char *version);

request_action handle_request_data(struct request *request, const char *bytes, size_t length);

/* Responds, after any cheap search with `solver`, or else submits a job that notifies `listener`.
 */
request_action handle_complete_request(struct request *request, fewest_solver *solver,
                                       job_listener listener);

request_action send_job_response(struct request *request);

/* Instead of the remaining steps: sends a 408 past libmicrohttpd. The connection must close. */
void send_timeout_response(struct request *request);

/* Frees what `request` holds. The scheduler must not have its job. */
void end_request(struct request *request);
