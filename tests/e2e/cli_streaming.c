/* The command line's pipeline: order on many threads, and answers as the input arrives. */
#include "tests/e2e/support/e2e.h"

#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static void keeps_the_order_on_any_number_of_threads(void **state)
{
    const judge_file *file = &judge_files[TRIANGLES];
    for (int threads = 1; threads <= 9; threads *= 3)
        assert_same_text(get_program_output(format_string("solve triangle --threads %d", threads),
                                            read_judge_input(file)),
                         read_judge_output(file));
    file = &judge_files[DEALS];
    assert_same_text(get_program_output("solve cards --threads 8", read_judge_input(file)),
                     read_judge_output(file));
}

static void answers_each_board_before_the_next_is_sent(void **state)
{
    const test_vectors sets[] = {load_judge_vectors(&judge_files[TRIANGLES]),
                                 load_judge_vectors(&judge_files[CARDS_TRAPS])};
    for (const test_vectors *vectors = sets; vectors < sets + ARRAY_LENGTH(sets); vectors++) {
        process child = start_process(format_string("solve %s --threads 4", vectors->puzzle));
        write_process_input(&child, "20\n");
        for (size_t i = 0; i < 20; i++) {
            write_process_input(&child, format_string("%s\n", vectors->boards[i]));
            assert_string_equal(read_process_line(&child),
                                format_string("%s\n", vectors->answers[i]));
        }
        const process_result result = finish_process(&child);
        assert_string_equal(result.errors, "");
        assert_string_equal(result.output, "");
        assert_int_equal(result.status, 0);
    }
}

static void streams_more_than_its_memory_could_hold(void **state)
{
    enum { ROUND_COUNT = 40, BOARD_COUNT = 1000, MAX_PEAK_KIB = 32 << 10 };
    if (SANITIZED)
        skip();
    const char *input = repeat_string(format_string("%s%1000s\n", TRIANGLE_3, ""), "", BOARD_COUNT);
    process child = start_process("solve triangle --threads 2");
    write_process_input(&child, format_string("%d\n", ROUND_COUNT * BOARD_COUNT));
    for (int i = 0; i < ROUND_COUNT; i++) {
        write_process_input(&child, input);
        for (int board = 0; board < BOARD_COUNT; board++)
            assert_string_equal(read_process_line(&child), "3\n");
    }
    assert_in_range(get_peak_memory_kib(&child), 1, MAX_PEAK_KIB);
    assert_int_equal(finish_process(&child).status, 0);
}

static void generates_the_same_file_on_any_number_of_threads(void **state)
{
    const char *expected = get_program_output("generate cards --count 40 --seed 5 --threads 1", "");
    assert_same_text(get_program_output("generate cards --count 40 --seed 5 --threads 6", ""),
                     expected);
    assert_string_not_equal(get_program_output("generate cards --count 40 --seed 6", ""), expected);
}

static void decides_the_same_when_threads_compete_for_memory(void **state)
{
    const char *deals =
        get_program_output("generate cards --ranks 13 --shuffled --count 32 --seed 5", "");
    assert_same_text(
        get_program_output("solve cards --ranks 13 --memory-mib 256 --threads 16", deals),
        get_program_output("solve cards --ranks 13 --threads 1", deals));
    assert_failed(run_program("solve cards --ranks 13 --memory-mib 16 --json", deals), 1,
                  "increase --memory-mib");
}

static void prints_the_same_json_with_the_minimum_memory(void **state)
{
    const char *deals =
        get_program_output("generate cards --ranks 9 --shuffled --count 200 --seed 5", "");
    assert_same_text(get_program_output("solve cards --json --memory-mib 16 --threads 4", deals),
                     get_program_output("solve cards --json --threads 1", deals));
}

/* The run is far longer than the test, which stops it. */
static void shows_progress_on_a_terminal(void **state)
{
    process child =
        start_process_on_terminal("solve cards --seed 1 --count 1000000000 --threads 1");
    char line[4096] = "";
    for (size_t length = 0; !strstr(line, " left") && length < sizeof line - 1; length++) {
        assert_int_equal(
            poll(&(struct pollfd){child.errors, POLLIN}, 1, WAIT_TIMEOUT_SECONDS * 1000), 1);
        assert_int_equal(read(child.errors, line + length, 1), 1);
    }
    kill(child.id, SIGKILL);
    waitpid(child.id, nullptr, 0);
    assert_contains(line, "\r\033[K");
    assert_contains(line, " of 1000000000 boards, ");
    assert_contains(line, "/s, ");
    assert_contains(line, " left");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(keeps_the_order_on_any_number_of_threads),
        TEST(answers_each_board_before_the_next_is_sent),
        TEST(streams_more_than_its_memory_could_hold),
        TEST(generates_the_same_file_on_any_number_of_threads),
        TEST(decides_the_same_when_threads_compete_for_memory),
        TEST(prints_the_same_json_with_the_minimum_memory),
        TEST(shows_progress_on_a_terminal),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
