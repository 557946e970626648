/* Building the body and the headers of a response. */
#include "server/http/response.h"
#include "server/http/cors.h"

#include <sys/param.h>

/* libmicrohttpd allocates a buffer of this size, and uses it only for HTTP/1.0. */
constexpr size_t STREAM_BLOCK_SIZE = 8 << 10;

static const char content_security_policy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

void initialize_response_body(response_body *body, fewest_engine *engine)
{
    body->buffer = make_string_buffer(engine, body->storage, sizeof body->storage);
    body->call = nullptr;
    body->buffer_offset = body->sent_size = 0;
}

void begin_api_response_body(response_body *body, api_call *call)
{
    string_buffer *buffer = &body->buffer;
    if (api_write_reply_chunk(call, buffer) &&
        reserve_bytes(buffer, API_MAX_CHUNK_SIZE - buffer->length))
        body->call = call;
}

/* libmicrohttpd calls this whenever the socket has room, so a reply is formatted as it is sent. */
static ssize_t read_stream(void *context, [[maybe_unused]] uint64_t position, char *destination,
                           size_t capacity)
{
    response_body *body = context;
    string_buffer *buffer = &body->buffer;
    if (body->buffer_offset == buffer->length && body->call) {
        body->buffer_offset = buffer->length = 0;
        if (!api_write_reply_chunk(body->call, buffer))
            body->call = nullptr;
    }
    const size_t length = MIN(capacity, buffer->length - body->buffer_offset);
    if (buffer->has_failed)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    if (length == 0)
        return MHD_CONTENT_READER_END_OF_STREAM;
    memcpy(destination, buffer->bytes + body->buffer_offset, length);
    body->buffer_offset += length;
    body->sent_size += length;
    return (ssize_t)length;
}

struct MHD_Response *create_response(response_body *body)
{
    if (body->call)
        return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK_SIZE, read_stream,
                                                 body, nullptr);
    return MHD_create_response_from_buffer(body->buffer.length, body->buffer.bytes,
                                           MHD_RESPMEM_PERSISTENT);
}

struct MHD_Response *create_asset_response(const asset *file)
{
    return MHD_create_response_from_buffer(file->length, (void *)file->bytes,
                                           MHD_RESPMEM_PERSISTENT);
}

static bool add_header_if(struct MHD_Response *response, bool condition, const char *name,
                          const char *value)
{
    return !condition || MHD_add_response_header(response, name, value);
}

bool add_response_headers(struct MHD_Response *response, const request_head *head, api_reply reply,
                          const server_config *config, bool should_close)
{
    /* No cache stores a POST, and no browser renders one as a page unless it is text. */
    const bool is_post_result = strcmp(head->method, "POST") == 0 && reply.status == HTTP_OK;
    const bool is_options = reply.status == HTTP_NO_CONTENT;
    const bool is_asset = head->route.kind == ROUTE_ASSET && reply.status == HTTP_OK;
    const char *caching = reply.is_cacheable ? "public, max-age=86400" : "no-store";
    return add_header_if(response, reply.content_type, "Content-Type", reply.content_type) &&
           add_header_if(response, !is_post_result, "Cache-Control",
                         is_asset ? "no-cache" : caching) &&
           add_header_if(response, !is_post_result, "X-Content-Type-Options", "nosniff") &&
           add_header_if(response, is_asset, "Content-Security-Policy", content_security_policy) &&
           add_header_if(response, is_options || reply.status == HTTP_METHOD_NOT_ALLOWED, "Allow",
                         get_allowed_methods(head->route)) &&
           add_header_if(response, reply.status == HTTP_UNSUPPORTED_MEDIA_TYPE, "Accept-Encoding",
                         "identity") &&
           add_header_if(response, reply.is_retryable, "Retry-After", "1") &&
           add_header_if(response, head->request_id, "X-Request-Id", head->request_id) &&
           add_header_if(response, should_close, "Connection", "close") &&
           add_cors_headers(response, &config->cors_origins, head->origin, is_options);
}
