/* The generate endpoint. */
#include "tests/e2e/support/e2e.h"

static const cJSON *generate_boards(const char *puzzle, const char *fields)
{
    return get_member(get_ok_json(call_endpoint(puzzle, "generate", "{%s}", fields)), "boards");
}

static const cJSON *solve_generated_board(const char *puzzle, const cJSON *entry)
{
    return get_ok_json(call_endpoint(puzzle, "solve", "{'board':%s,'max_steps':null}",
                                     print_json(get_member(entry, "board"))));
}

static void generates_the_exact_optimum(void **state)
{
    start_small_server("");
    for (int steps = 0; steps <= 20; steps += 5)
        assert_generates("triangle", steps, "'seed':1");
    for (int steps = 0; steps <= 48; steps += 12)
        assert_generates("cards", steps, "'seed':1");
    assert_generates("cards", 4, "'seed':1,'ranks':2");
    assert_generates("cards", 10, "'seed':1,'ranks':9");
}

static void repeats_the_boards_of_a_seed(void **state)
{
    start_small_server("");
    const http_response original = call_endpoint("cards", "generate", "{'count':20}");
    const long long seed = get_integer(get_ok_json(original), "seed");
    assert_same_text(
        get_ok_body(call_endpoint("cards", "generate", "{'count':20,'seed':%lld}", seed)),
        original.body);
    const http_response other =
        call_endpoint("cards", "generate", "{'count':20,'seed':9007199254740991}");
    assert_contains(other.body, "\"seed\":9007199254740991,");
    assert_string_not_equal(print_json(get_member(get_ok_json(other), "boards")),
                            print_json(get_member(get_ok_json(original), "boards")));
    assert_int_equal(
        cJSON_GetArraySize(get_member(get_ok_json(send_post("/v1/cards/generate", "")), "boards")),
        1);
}

static void reports_a_timeout(void **state)
{
    start_server("");
    const cJSON *problem = assert_problem(read_response(open_socket(format_endless_request(50))),
                                          503, "timeout_ms=50 expired");
    assert_string_equal(get_string(problem, "reason"), "timeout");
    assert_problem(call_endpoint("cards", "generate",
                                 "{'ranks':13,'status':'unsolvable','count':10000,'timeout_ms':1}"),
                   503, "increase timeout_ms or reduce count");
}

static void keeps_the_optimum_within_a_range(void **state)
{
    start_small_server("");
    const char *const puzzles[] = {"triangle", "cards"};
    for (size_t i = 0; i < ARRAY_LENGTH(puzzles); i++) {
        const cJSON *boards =
            generate_boards(puzzles[i], "'seed':1,'count':10,'min_steps':14,'max_steps':19");
        assert_int_equal(cJSON_GetArraySize(boards), 10);
        for (const cJSON *entry = boards->child; entry; entry = entry->next) {
            assert_in_range(get_integer(entry, "steps"), 14, 19);
            assert_int_equal(get_integer(solve_generated_board(puzzles[i], entry), "steps"),
                             get_integer(entry, "steps"));
        }
    }
}

static void filters_by_status(void **state)
{
    start_small_server("");
    const cJSON *unsolvable = generate_boards("cards", "'seed':1,'count':5,'status':'unsolvable'");
    for (const cJSON *entry = unsolvable->child; entry; entry = entry->next) {
        assert_json(get_member(entry, "steps"), "null");
        assert_string_equal(get_string(solve_generated_board("cards", entry), "status"),
                            "unsolvable");
    }
    const cJSON *any = generate_boards("cards", "'seed':1,'count':30,'status':'any'");
    assert_contains(print_json(any), "\"solved\"");
    assert_contains(print_json(any), "\"unsolvable\"");
    for (const cJSON *entry = any->child; entry; entry = entry->next)
        assert_string_equal(get_string(solve_generated_board("cards", entry), "status"),
                            get_string(entry, "status"));
}

static void continues_a_series_from_start(void **state)
{
    start_small_server("");
    assert_same_text(
        print_json(generate_boards("cards", "'seed':3,'start':4")->child),
        print_json(cJSON_GetArrayItem(generate_boards("cards", "'seed':3,'count':5"), 4)));
}

static void derives_a_number_from_a_string_seed(void **state)
{
    start_small_server("");
    const http_response dated = call_endpoint("cards", "generate", "{'seed':'2027-01-06'}");
    const long long seed = get_integer(get_ok_json(dated), "seed");
    assert_same_text(get_ok_body(call_endpoint("cards", "generate", "{'seed':%lld}", seed)),
                     dated.body);
    assert_same_text(get_ok_body(send_get("/v1/cards/generate?seed=2027-01-06")), dated.body);
    assert_same_text(get_ok_body(send_get(format_string("/v1/cards/generate?seed=%lld", seed))),
                     dated.body);
    assert_string_not_equal(get_ok_body(send_get("/v1/cards/generate?seed=2027-01-07")),
                            dated.body);
}

static void marks_a_get_cacheable_only_with_a_seed(void **state)
{
    start_small_server("");
    assert_contains(get_header(send_get("/v1/cards/generate?seed=1"), "Cache-Control"), "public");
    assert_string_equal(get_header(send_get("/v1/cards/generate"), "Cache-Control"), "no-store");
}

static void rejects_contradictory_fields(void **state)
{
    static const char *const cases[][2] = {
        {"'steps':20,'min_steps':10", "/steps"},
        {"'steps':20,'max_steps':30", "/steps"},
        {"'min_steps':30,'max_steps':20", "/max_steps"},
        {"'steps':20,'status':'unsolvable'", "/status"},
        {"'status':'solved'", "/status"},
    };
    start_small_server("");
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        const cJSON *problem =
            assert_problem(call_endpoint("cards", "generate", "{%s}", cases[i][0]), 422, "");
        assert_string_equal(get_string(problem, "pointer"), cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(generates_the_exact_optimum),
        TEST(repeats_the_boards_of_a_seed),
        TEST(reports_a_timeout),
        TEST(keeps_the_optimum_within_a_range),
        TEST(filters_by_status),
        TEST(continues_a_series_from_start),
        TEST(derives_a_number_from_a_string_seed),
        TEST(marks_a_get_cacheable_only_with_a_seed),
        TEST(rejects_contradictory_fields),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
