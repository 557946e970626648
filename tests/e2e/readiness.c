/* Deep triangles, before and after the server has built its tables. It is all one test, so that
 * they are built once. */
#include "tests/e2e/support/e2e.h"

static void answers_the_same_before_and_after_it_is_ready(void **state)
{
    start_server("");
    assert_problem(send_get("/readyz"), 503, "still being built");
    assert_int_equal(get_metric("ready"), 0);
    assert_json(get_ok_json(send_get("/healthz")), "{'status':'ok'}");

    test_vectors shallow = load_judge_vectors(&judge_files[TRIANGLES]);
    shallow.count = 3000;
    const test_vectors deep = load_line_vectors("triangle", "triangle-any.txt", 2);
    const cJSON *shallow_early = solve_batch(shallow, "'max_steps':20");
    const cJSON *deep_early = solve_batch(deep, "'max_steps':null");
    assert_answers(deep_early, deep);

    wait_until(send_get("/readyz").status == 200);
    assert_int_equal(get_metric("ready"), 1);
    assert_json(solve_batch(shallow, "'max_steps':20"), print_json(shallow_early));
    assert_json(solve_batch(deep, "'max_steps':null"), print_json(deep_early));
    assert_replays("triangle", format_string("'%s'", deep.boards[0]), deep_early->child);

    const test_vectors more = load_line_vectors("triangle", "triangle-any.txt", 60);
    assert_answers(solve_batch(more, "'max_steps':null"), more);
    assert_generates("triangle", 21, "'seed':1");
    assert_generates("triangle", 45, "'seed':1");
    wait_until(strstr(read_server_log(), "\"event\":\"ready\""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(answers_the_same_before_and_after_it_is_ready),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
