/* Requests that keep a worker busy. */
#include "tests/e2e/support/workloads.h"
#include "tests/e2e/support/arena.h"
#include "tests/e2e/support/assertions.h"
#include "tests/e2e/support/http.h"
#include "tests/e2e/support/raw_socket.h"
#include "tests/e2e/support/vectors.h"

const char *format_endless_request(int timeout_ms)
{
    return format_post_request(
        "/v1/cards/generate",
        format_string("{'ranks':13,'steps':125,'count':1000,'seed':1,'timeout_ms':%d}",
                      timeout_ms));
}

const char *format_long_search_request(void)
{
    return format_post_request(
        "/v1/triangle/hint",
        "{'board':'5/54/343/1245/13432/502455','max_steps':null,'timeout_ms':60000}");
}

const char *format_long_batch_request(int timeout_ms)
{
    const char *hundred = format_quoted_boards(load_line_vectors("cards", "cards-13.txt", 100));
    return format_post_request(
        "/v1/cards/batch",
        format_string("{'boards':[%s],'moves':false,'timeout_ms':%d}",
                      repeat_string(hundred, ",", LONG_BATCH_BOARD_COUNT / 100), timeout_ms));
}

const char *get_full_deck_deal(void)
{
    return load_line_vectors("cards", "cards-13.txt", 1).boards[0];
}

const char *format_full_deck_request(void)
{
    return format_post_request("/v1/cards/solve", format_string("{'board':'%s','timeout_ms':60000}",
                                                                get_full_deck_deal()));
}

int start_long_request(const char *request_text)
{
    const int socket = open_socket(request_text);
    wait_until(get_metric("busy_workers") > 0);
    return socket;
}
