/* One HTTP request, from its first byte to the end of its response. */
#include "server/http/request.h"
#include "api/request_limits.h"
#include "api/version.h"
#include "server/http/access_log.h"
#include "server/http/raw_response.h"

#include <inttypes.h>

/* A refusal can be queued only after the body, so that is discarded, up to this size. */
constexpr size_t MAX_DISCARDED_SIZE = 2 * LARGE_BODY_LIMIT;

static const api_reply json_reply = {HTTP_OK, "application/json"};

void begin_request(struct request *request, const request_channel *channel, int64_t start_time)
{
    /* Member by member, because clearing the buffers would cost a cheap request several percent. */
    request->channel = channel;
    request->head = (request_head){};
    request->has_nul_in_path = request->is_body_unread = false;
    request->has_job = request->is_streamed = false;
    request->start_time = start_time;
    request->received_size = 0;
    request->error.status = HTTP_NO_STATUS;
    initialize_body(&request->body);
    initialize_response_body(&request->response, channel->service->engine);
}

/* A streamed response is logged when it ends, since only then is its size known. */
static void record_response(struct request *request, http_status status, size_t body_size)
{
    http_service *service = request->channel->service;
    request->latency = fewest_now() - request->start_time;
    count_response(&service->metrics, get_route_index(request->head.route), status,
                   request->latency);
    if (service->config->has_access_log && !request->is_streamed)
        log_request(request->channel->socket, &request->head, status, body_size, request->latency);
}

static request_action queue_response(struct request *request, api_reply reply,
                                     struct MHD_Response *response, size_t body_size)
{
    if (!response)
        return REQUEST_ABORT;
    const request_channel *channel = request->channel;
    record_response(request, reply.status, body_size);
    const bool is_queued =
        add_response_headers(response, &request->head, reply, channel->service->config,
                             channel->is_probe || channel->service->is_draining) &&
        MHD_queue_response(channel->handle, reply.status, response);
    MHD_destroy_response(response);
    return is_queued ? REQUEST_RESPONDED : REQUEST_ABORT;
}

static void reset_response_body(struct request *request, fewest_engine *engine)
{
    free_string_buffer(&request->response.buffer);
    initialize_response_body(&request->response, engine);
}

/* Sends `request->error` if it is set or if `request->response` lacked memory. */
static request_action send_response(struct request *request, api_reply reply)
{
    response_body *body = &request->response;
    const problem *error = &request->error;
    if (body->buffer.has_failed)
        set_memory_problem(&request->error);
    if (error->status) {
        reset_response_body(request, nullptr);
        write_problem(error, &body->buffer);
        reply =
            (api_reply){error->status, PROBLEM_CONTENT_TYPE, .is_retryable = error->is_retryable};
    }
    request->is_streamed = body->call != nullptr;
    return queue_response(request, reply, create_response(body), body->buffer.length);
}

static request_action send_error(struct request *request)
{
    return send_response(request, (api_reply){});
}

static void send_raw_error(struct request *request)
{
    record_response(request, request->error.status, 0);
    send_raw_problem(request->channel->service, request->channel->socket, &request->error,
                     &request->head);
}

void handle_request_target(struct request *request, const char *target)
{
    const char *nul = target ? strstr(target, "%00") : nullptr;
    request->has_nul_in_path = nul && !memchr(target, '?', (size_t)(nul - target));
}

/* A response queued here makes libmicrohttpd close the connection, so only a request whose body
 * must not be read gets one. */
request_action handle_request_head(struct request *request, const char *method, const char *target,
                                   const char *version)
{
    request->start_time = fewest_now();
    request->is_body_unread = !read_request_head(
        &request->head, request->channel->handle,
        (request_line){method, target, version, request->has_nul_in_path}, &request->error);
    return request->is_body_unread ? send_error(request) : REQUEST_CONTINUE;
}

request_action handle_request_data(struct request *request, const char *bytes, size_t length)
{
    heap_account *heap = &request->channel->service->heap;
    problem *error = &request->error;
    request->received_size += length;
    if (!error->status && request->received_size > request->head.body_limit)
        set_body_limit_problem(error, request->head.route);
    if (!error->status && request->head.route.kind == ROUTE_API &&
        !append_to_body(&request->body, heap, bytes, length, request->head.body_limit))
        set_memory_problem(error);
    if (error->status)
        clear_body(&request->body, heap);
    if (request->received_size <= MAX_DISCARDED_SIZE)
        return REQUEST_CONTINUE;
    send_raw_error(request);
    return REQUEST_ABORT;
}

static request_action send_metrics(struct request *request)
{
    http_service *service = request->channel->service;
    const metrics_sources sources = {
        write_route_label, get_scheduler_statistics(service->scheduler),
        fewest_memory_limit(service->engine), service->has_tables && !service->is_draining};
    write_metrics(&service->metrics, &sources, &request->response.buffer);
    if (request->response.buffer.has_failed) {
        reset_response_body(request, service->probe_engine);
        write_metrics(&service->metrics, &sources, &request->response.buffer);
    }
    return send_response(request, (api_reply){HTTP_OK, METRICS_CONTENT_TYPE});
}

static request_action send_readiness(struct request *request)
{
    const http_service *service = request->channel->service;
    if (service->is_draining)
        set_shutdown_problem(&request->error);
    else if (!service->has_tables)
        set_problem(&request->error, HTTP_UNAVAILABLE, "the distance tables are still being built");
    else
        append_string(&request->response.buffer, "{\"status\":\"ready\"}\n");
    return send_response(request, json_reply);
}

static request_action call_api(struct request *request, fewest_solver *solver,
                               job_listener listener)
{
    const bool is_post = strcmp(request->head.method, "POST") == 0;
    request->has_job = true;
    begin_api_job(&request->job, request->channel->service, request->head.route,
                  request->channel->handle, is_post ? &request->body : nullptr);
    return run_api_job(&request->job, solver, listener) ? send_job_response(request)
                                                        : REQUEST_SUSPEND;
}

request_action handle_complete_request(struct request *request, fewest_solver *solver,
                                       job_listener listener)
{
    const asset *file = request->head.route.file;
    if (request->error.status)
        return send_error(request);
    if (strcmp(request->head.method, "OPTIONS") == 0)
        return send_response(request, (api_reply){HTTP_NO_CONTENT});
    switch (request->head.route.kind) {
    case ROUTE_API:
        return call_api(request, solver, listener);
    case ROUTE_ASSET:
        return queue_response(request, (api_reply){HTTP_OK, file->content_type},
                              create_asset_response(file), file->length);
    case ROUTE_METRICS:
        return send_metrics(request);
    case ROUTE_READY:
        return send_readiness(request);
    case ROUTE_VERSION:
        api_write_version(&request->response.buffer);
        return send_response(request, json_reply);
    default:
        append_string(&request->response.buffer, "{\"status\":\"ok\"}\n");
        return send_response(request, json_reply);
    }
}

request_action send_job_response(struct request *request)
{
    const api_reply reply = finish_api_job(&request->job);
    begin_api_response_body(&request->response, &request->job.call);
    return send_response(request, reply);
}

void send_timeout_response(struct request *request)
{
    set_problem(&request->error, HTTP_REQUEST_TIMEOUT,
                "the request did not arrive within %" PRId64 " ms",
                request->channel->service->config->request_timeout_ms);
    send_raw_error(request);
}

void end_request(struct request *request)
{
    http_service *service = request->channel->service;
    if (request->is_streamed && service->config->has_access_log)
        log_request(request->channel->socket, &request->head, HTTP_OK, request->response.sent_size,
                    request->latency);
    if (request->has_job)
        end_api_job(&request->job);
    clear_body(&request->body, &service->heap);
    free_string_buffer(&request->response.buffer);
}
