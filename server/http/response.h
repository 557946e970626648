/* Building the body and the headers of a response. */
#pragma once

#include "server/http/request_head.h"
#include "server/http/service.h"

/* A response's body. It must not be moved, and must last until its request is completed. */
typedef struct {
    string_buffer buffer; /* the whole body, or the current chunk of a streamed one */
    api_call *call;       /* writes the further chunks; nullptr when there are none */
    size_t buffer_offset, sent_size;
    char storage[MAX_PROBLEM_SIZE];
} response_body;

/* Empties `body`, which may then grow within the budget of `engine`. */
void initialize_response_body(response_body *body, fewest_engine *engine);

/* Writes the first chunk of the reply of `call` to `body`, and reserves the memory for the rest,
 * so that a response is never truncated. `body->buffer.has_failed` is set if memory is short. */
void begin_api_response_body(response_body *body, api_call *call);

/* Both return a response without headers, or nullptr if memory is short. */
[[nodiscard]] struct MHD_Response *create_response(response_body *body);
[[nodiscard]] struct MHD_Response *create_asset_response(const asset *file);

/* Adds the headers of the `reply` to the request `head`. Returns false if memory is short. */
[[nodiscard]] bool add_response_headers(struct MHD_Response *response, const request_head *head,
                                        api_reply reply, const server_config *config,
                                        bool should_close);
