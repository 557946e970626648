/* Checks on a request's line and headers. libmicrohttpd takes the first of two lengths, and waits
 * for ever on an unknown transfer coding; a proxy in front of it might read either differently. */
#include "server/http/request_head.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

constexpr size_t MAX_REQUEST_ID_LENGTH = 128;

typedef struct {
    const char *host, *content_length, *transfer_encoding, *origin, *request_id;
    const char *unsupported_encoding;
    int host_count, framing_count;
    bool has_space_in_name, has_folded_line;
} header_summary;

static bool is_header(const char *name, size_t name_length, const char *expected)
{
    return name_length == strlen(expected) && strcasecmp(name, expected) == 0;
}

static enum MHD_Result summarize_header(void *context, [[maybe_unused]] enum MHD_ValueKind kind,
                                        const char *name, size_t name_length, const char *value,
                                        [[maybe_unused]] size_t value_length)
{
    header_summary *headers = context;
    if (is_header(name, name_length, "Host")) {
        headers->host = value;
        headers->host_count++;
    } else if (is_header(name, name_length, "Content-Length")) {
        headers->content_length = value;
        headers->framing_count++;
    } else if (is_header(name, name_length, "Transfer-Encoding")) {
        headers->transfer_encoding = value;
        headers->framing_count++;
    } else if (is_header(name, name_length, "Content-Encoding")) {
        if (*value && strcasecmp(value, "identity") != 0)
            headers->unsupported_encoding = value;
    } else if (is_header(name, name_length, "Origin")) {
        headers->origin = value;
    } else if (is_header(name, name_length, "X-Request-Id")) {
        headers->request_id = value;
    }
    headers->has_space_in_name |= strpbrk(name, " \t") != nullptr;
    /* Version 0.9.75 appends a header's second line to its name, which can hide a length or forge
     * one. The only trace is that the name has been moved to lie after its value. */
    headers->has_folded_line |= (uintptr_t)name > (uintptr_t)value;
    return MHD_YES;
}

static bool is_valid_request_id(const char *id)
{
    size_t length = 0;
    while (id && isgraph((unsigned char)id[length]))
        length++;
    return length > 0 && length <= MAX_REQUEST_ID_LENGTH && id[length] == '\0';
}

static bool check_framing(const request_head *head, const header_summary *headers, problem *error)
{
    if (head->size > MAX_HEAD_SIZE)
        return set_problem(error, HTTP_HEADERS_TOO_LARGE,
                           "the request line and headers are larger than %zu bytes", MAX_HEAD_SIZE);
    if (headers->has_folded_line)
        return set_problem(error, HTTP_BAD_REQUEST, "a header is folded over two lines");
    if (headers->has_space_in_name)
        return set_problem(error, HTTP_BAD_REQUEST, "a header's name contains a space");
    if (headers->framing_count > 1)
        return set_problem(error, HTTP_BAD_REQUEST,
                           "more than one Content-Length or Transfer-Encoding header");
    if (headers->transfer_encoding && strcasecmp(headers->transfer_encoding, "chunked") != 0)
        return set_problem(error, HTTP_BAD_REQUEST,
                           "the only supported Transfer-Encoding is chunked");
    return true;
}

/* RFC 9112, section 3.2. */
static bool check_host(const header_summary *headers, const char *version, problem *error)
{
    if (headers->host_count > 1)
        return set_problem(error, HTTP_BAD_REQUEST, "more than one Host header");
    if (!headers->host)
        return strcmp(version, MHD_HTTP_VERSION_1_0) == 0 ||
               set_problem(error, HTTP_BAD_REQUEST, "the Host header is missing");
    /* Version 0.9.75 keeps the optional white space after a value. */
    const char *end = headers->host + strcspn(headers->host, " \t/\\?#@");
    return end[strspn(end, " \t")] == '\0' ||
           set_problem(error, HTTP_BAD_REQUEST, "the Host header is not host[:port]");
}

static bool check_resource(const request_head *head, const header_summary *headers,
                           request_line line, problem *error)
{
    char excerpt[EXCERPT_SIZE];
    if (head->route.kind == ROUTE_NONE)
        return set_problem(error, HTTP_NOT_FOUND, "there is nothing at %s%s; see /openapi.json",
                           format_excerpt(head->path, excerpt), line.has_nul_in_path ? "%00" : "");
    if (!is_method_allowed(head->route, head->method))
        return set_problem(error, HTTP_METHOD_NOT_ALLOWED, "this path takes %s, not %s",
                           get_allowed_methods(head->route), format_excerpt(head->method, excerpt));
    if (headers->unsupported_encoding)
        return set_problem(error, HTTP_UNSUPPORTED_MEDIA_TYPE,
                           "Content-Encoding '%s' is not supported; send the body uncompressed",
                           format_excerpt(headers->unsupported_encoding, excerpt));
    return true;
}

bool set_body_limit_problem(problem *error, http_route route)
{
    return set_problem(error, HTTP_CONTENT_TOO_LARGE,
                       "the body is larger than this path's limit of %zu bytes",
                       get_body_limit(route));
}

bool read_request_head(request_head *head, struct MHD_Connection *handle, request_line line,
                       problem *error)
{
    header_summary headers = {};
    MHD_get_connection_values_n(handle, MHD_HEADER_KIND, summarize_header, &headers);
    const char *path = get_target_path(line.target);
    const http_route route = line.has_nul_in_path ? (http_route){ROUTE_NONE} : find_route(path);
    *head = (request_head){
        .method = line.method,
        .path = path,
        .origin = headers.origin,
        .request_id = is_valid_request_id(headers.request_id) ? headers.request_id : nullptr,
        .route = route,
        .size =
            MHD_get_connection_info(handle, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size,
        .body_limit = headers.content_length ? strtoull(headers.content_length, nullptr, 10)
                                             : get_body_limit(route),
        .is_chunked = headers.transfer_encoding != nullptr,
    };
    if (!check_framing(head, &headers, error) || !check_host(&headers, line.version, error))
        return false;
    const bool is_acceptable = check_resource(head, &headers, line, error);
    return head->body_limit <= get_body_limit(route) ||
           (is_acceptable && set_body_limit_problem(error, route));
}
