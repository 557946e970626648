/* Commands, options and their environment variables. */
#include "tests/e2e/support/e2e.h"

#include <netinet/in.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int EXIT_USAGE = 2;

static void prints_help_and_version(void **state)
{
    const char *help = get_program_output("--help", "");
    const char *const parts[] = {"fewest serve",           "fewest solve", "fewest generate",
                                 "triangle|cards|montana", "--max-steps",  "FEWEST_PORT",
                                 "FEWEST_CORS_ORIGIN"};
    for (size_t i = 0; i < ARRAY_LENGTH(parts); i++)
        assert_contains(help, parts[i]);
    const char *solve_help = get_program_output("solve --help", "");
    assert_contains(help, solve_help + strlen("Usage: "));
    assert_contains(solve_help, "(default: triangle 20, cards none, montana none)");
    assert_contains(solve_help, "(default: triangle none, cards none, montana 10000)");
    assert_null(strstr(solve_help, "--port"));
    assert_int_equal(count_strings(split_string(get_program_output("--version", ""), " .")), 4);
}

static void rejects_bad_options_in_one_line(void **state)
{
    static const struct {
        const char *command_line, *cause;
    } cases[] = {
        {"", "a command is needed"},
        {"slove", "no command 'slove'"},
        {"solve", "solve needs a puzzle"},
        {"solve chess", "no puzzle 'chess'"},
        {"solve two\nlines", "no puzzle 'two?lines'"},
        {"generate cards a", "unexpected argument 'a'"},
        {"plan triangle", "the triangle puzzle has no plan"},
        {"solve cards --json=1", "--json takes no value"},
        {"solve cards --m 1", "'--m' is ambiguous: it could be --max-steps, --memory-mib"},
        {"solve cards --lock-twos", "the cards puzzle has no --lock-twos"},
        {"solve cards --ace-order first", "takes suit or dealt, not 'first'"},
        {"solve cards --timeout-ms 0", "--timeout-ms takes an integer from 1"},
        {"solve cards --shard 2/2", "0 <= I < N"},
        {"solve cards --shard 2", "JOB_COMPLETION_INDEX"},
        {"solve cards --count 2", "need --seed"},
        {"solve cards --seed 2 file", "cannot be combined with a FILE"},
        {"generate cards --stats", "--stats needs --json"},
        {"generate cards --min-steps 9 --max-steps 8", "--max-steps: "},
        {"PORT=http serve", "PORT takes an integer"},
        {"solve cards --fast", "no option '--fast'"},
        {"solve cards -x", "no option '-x'"},
        {"solve cards --port 0", "no option '--port'"},
        {"solve cards --max-steps", "--max-steps needs a value"},
        {"solve cards --max-steps -1", "or none, not '-1'"},
        {"solve cards --max-steps 4294967297", "not '4294967297'"},
        {"solve cards --threads 0", "--threads takes an integer from 1"},
        {"solve cards --threads 2x", "not '2x'"},
        {"solve cards --ranks 1", "from 2 to 13"},
        {"solve cards --ranks 14", "from 2 to 13"},
        {"solve triangle --ranks 7", "has no --ranks"},
        {"generate cards --steps 999", "--steps: steps must be from 0 to"},
        {"generate cards --steps 5 --shuffled", "cannot be combined"},
        {"serve --port 65536", "--port takes an integer from 0 to 65535"},
        {"serve --port 0 --memory-mib 1", "--memory-mib takes"},
        {"serve --port 0 --cors-origin example.org", "not 'example.org'"},
        {"serve --port 0 --cors-origin https://example.org/app", "--cors-origin takes"},
        {"FEWEST_PORT=http serve", "FEWEST_PORT takes an integer"},
        {"FEWEST_ACCESS_LOG=perhaps serve --port 0", "FEWEST_ACCESS_LOG takes true, false"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        const process_result result = run_program(cases[i].command_line, "");
        assert_failed(result, EXIT_USAGE, cases[i].cause);
        assert_string_equal(result.output, "");
    }
}

static void takes_settings_from_the_environment_unless_a_flag_is_given(void **state)
{
    start_server_with_command(
        "FEWEST_PORT=0 FEWEST_THREADS=3 FEWEST_MEMORY_MIB=48 FEWEST_ACCESS_LOG=true "
        "FEWEST_MAX_CONNECTIONS=nonsense FEWEST_CORS_ORIGIN=* FEWEST_QUEUE= "
        "serve --max-connections 77");
    assert_string_equal(get_header(send_get("/healthz"), "Access-Control-Allow-Origin"), "*");
    assert_int_equal(get_metric("memory_limit_bytes"), 48 << 20);
    const char *log = print_json(stop_server());
    assert_contains(log, "\"threads\":3,");
    assert_contains(log, "\"max_connections\":77");
    assert_contains(log, "\"path\":\"/healthz\"");
}

static void suggests_a_request_that_works(void **state)
{
    start_small_server("");
    read_process_line(get_server_process());
    char **parts = split_string(read_process_line(get_server_process()), "'\n");
    require(count_strings(parts) == 2, "expected a command and a quoted body");
    assert_string_equal(parts[0], format_string("  curl http://127.0.0.1:%d/v1/triangle/solve -d ",
                                                get_server_port()));
    assert_string_equal(
        get_string(get_ok_json(send_post("/v1/triangle/solve", parts[1])), "status"), "solved");
}

static void reports_why_it_cannot_start(void **state)
{
    start_small_server("");
    assert_failed(run_program(format_string("serve --port %d", get_server_port()), ""), 1,
                  format_string("port %d: Address already in use", get_server_port()));
    assert_failed(run_program("serve --port 0 --memory-mib 16 --threads 100", ""), 1, "too little");
}

static void health_succeeds_on_a_server_that_answers(void **state)
{
    start_small_server("");
    get_program_output(format_string("health --port %d", get_server_port()), "");
    get_program_output(format_string("FEWEST_PORT=%d health", get_server_port()), "");
    get_program_output(format_string("PORT=%d health", get_server_port()), "");
    get_program_output(format_string("PORT=http FEWEST_PORT=%d health", get_server_port()), "");
    assert_int_equal(get_metric("http_requests_total{route='/healthz',status='200'}"), 4);
}

/* Returns a socket that is bound to a free loopback port but does not listen. */
static int reserve_port(int *port)
{
    const int reserved = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    require(reserved >= 0 && bind(reserved, (struct sockaddr *)&address, sizeof address) == 0 &&
                getsockname(reserved, (struct sockaddr *)&address, &(socklen_t){sizeof address}) ==
                    0,
            "cannot reserve a port");
    *port = ntohs(address.sin_port);
    return reserved;
}

static void health_fails_where_nothing_listens(void **state)
{
    int port = 0;
    const int reserved = reserve_port(&port);
    assert_failed(run_program(format_string("health --port %d", port), ""), 1, "cannot reach");
    close(reserved);
}

static void health_fails_on_another_status(void **state)
{
    int port = 0;
    const int listener = reserve_port(&port);
    require(listen(listener, 1) == 0, "cannot listen");
    process child = start_process(format_string("health --port %d", port));
    const int connection = accept(listener, nullptr, nullptr);
    const char reply[] = "HTTP/1.1 503 Service Unavailable\r\n\r\n";
    require(connection >= 0 && write(connection, reply, strlen(reply)) > 0, "cannot reply");
    assert_failed(finish_process(&child), 1, "did not answer");
    close(connection);
    close(listener);
}

/* Returns what the bash `script` prints, with the program's path in $0. */
static const char *run_bash(const char *script)
{
    const int output = memfd_create("output", 0);
    const pid_t child = fork();
    if (child == 0) {
        dup2(output, STDOUT_FILENO);
        execlp("bash", "bash", "-c", script, PROGRAM, (char *)nullptr);
        _exit(127);
    }
    require(child > 0 && waitpid(child, nullptr, 0) == child, "cannot run bash");
    const char *text = read_descriptor(output);
    close(output);
    return text;
}

static void fails_if_the_output_cannot_be_written(void **state)
{
    static const char *const commands[] = {"--help",
                                           "--version",
                                           "solve --help",
                                           "completion",
                                           "generate cards --seed 1 --count 0",
                                           "generate cards --seed 1",
                                           "summarize /dev/null"};
    for (size_t i = 0; i < ARRAY_LENGTH(commands); i++)
        assert_string_equal(
            run_bash(format_string("\"$0\" %s 2>&1 >/dev/full; echo $?", commands[i])),
            "fewest: cannot write the output: No space left on device\n1\n");
}

static void completes_commands_puzzles_flags_and_values(void **state)
{
    static const char *const cases[][2] = {
        {"re", "review redeal"},
        {"plan ''", "cards montana"},
        {"solve montana --lo", "--lock-twos"},
        {"solve cards --lo", ""},
        {"solve cards --ace-order ''", "suit dealt"},
        {"generate cards --status = un", "unsolvable"},
        {"serve --max-", "--max-connections --max-timeout-ms"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_string_equal(
            run_bash(format_string("eval \"$(\"$0\" completion)\"; COMP_WORDS=(fewest %s);"
                                   "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _fewest;"
                                   "printf %%s \"${COMPREPLY[*]}\"",
                                   cases[i][0])),
            cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(prints_help_and_version),
        TEST(rejects_bad_options_in_one_line),
        TEST(takes_settings_from_the_environment_unless_a_flag_is_given),
        TEST(suggests_a_request_that_works),
        TEST(reports_why_it_cannot_start),
        TEST(health_succeeds_on_a_server_that_answers),
        TEST(health_fails_on_another_status),
        TEST(health_fails_where_nothing_listens),
        TEST(fails_if_the_output_cannot_be_written),
        TEST(completes_commands_puzzles_flags_and_values),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
