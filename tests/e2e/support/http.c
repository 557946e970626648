/* Calling the server with libcurl. */
#include "tests/e2e/support/http.h"
#include "tests/e2e/support/arena.h"
#include "tests/e2e/support/assertions.h"
#include "tests/e2e/support/server.h"

#include <curl/curl.h>

static CURL *client;
static long connection_count;

typedef struct {
    FILE *stream;
    char *bytes;
    size_t length;
} capture_buffer;

static void begin_capture(capture_buffer *received, CURLoption target)
{
    received->stream = open_memstream(&received->bytes, &received->length);
    require(received->stream, "no memory for a reply");
    curl_easy_setopt(client, target, received->stream);
}

static const char *end_capture(capture_buffer *received)
{
    fclose(received->stream);
    const char *text = format_string("%s", received->bytes);
    free(received->bytes);
    return text;
}

static void configure_request(const char *method, const char *path, const char *body)
{
    client = client ? client : curl_easy_init();
    require(client, "cannot start libcurl");
    curl_easy_reset(client);
    curl_easy_setopt(client, CURLOPT_URL,
                     format_string("http://127.0.0.1:%d%s", get_server_port(), path));
    curl_easy_setopt(client, CURLOPT_PATH_AS_IS, 1L);
    curl_easy_setopt(client, CURLOPT_PROXY, "");
    curl_easy_setopt(client, CURLOPT_TIMEOUT, (long)WAIT_TIMEOUT_SECONDS);
    curl_easy_setopt(client, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(client, CURLOPT_NOBODY, (long)(strcmp(method, "HEAD") == 0));
    if (body)
        curl_easy_setopt(client, CURLOPT_POSTFIELDS, body);
}

http_response send_request(const char *method, const char *path, const char *headers,
                           const char *body)
{
    configure_request(method, path, body);
    struct curl_slist *list = nullptr;
    for (char **line = split_string(headers, "\n"); *line; line++)
        list = curl_slist_append(list, *line);
    curl_easy_setopt(client, CURLOPT_HTTPHEADER, list);
    capture_buffer head;
    capture_buffer content;
    begin_capture(&head, CURLOPT_HEADERDATA);
    begin_capture(&content, CURLOPT_WRITEDATA);

    const CURLcode outcome = curl_easy_perform(client);
    curl_slist_free_all(list);
    long status = 0;
    long opened = 0;
    curl_easy_getinfo(client, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(client, CURLINFO_NUM_CONNECTS, &opened);
    connection_count += opened;
    const http_response response = {(int)status, end_capture(&head), end_capture(&content)};
    require(outcome == CURLE_OK, "%s %.200s: %s", method, path, curl_easy_strerror(outcome));
    return response;
}

http_response send_get(const char *path)
{
    return send_request("GET", path, "", nullptr);
}

http_response send_post(const char *path, const char *body)
{
    return send_request("POST", path, "", body);
}

http_response call_endpoint(const char *puzzle, const char *endpoint, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    const char *body = format_string_va(pattern, arguments);
    va_end(arguments);
    return send_post(format_string("/v1/%s/%s", puzzle, endpoint),
                     replace_substring(body, "'", "\""));
}

long get_http_connection_count(void)
{
    return connection_count;
}

void close_http_connection(void)
{
    curl_easy_cleanup(client);
    client = nullptr;
    connection_count = 0;
}

int64_t get_metric(const char *sample)
{
    const char *start = format_string("\nfewest_%s ", replace_substring(sample, "'", "\""));
    const char *line = strstr(send_get("/metrics").body, start);
    require(line, "/metrics has no %s", sample);
    return strtoll(line + strlen(start), nullptr, 10);
}
