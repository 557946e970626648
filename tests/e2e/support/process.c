/* Running the program. */
#include "tests/e2e/support/process.h"
#include "tests/e2e/support/arena.h"
#include "tests/e2e/support/assertions.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LINE_SIZE = 16 << 10 };

static void write_all(int descriptor, const char *text)
{
    const size_t length = strlen(text);
    require(write(descriptor, text, length) == (ssize_t)length, "cannot write the input");
}

static int create_memory_file(const char *text)
{
    const int descriptor = memfd_create("e2e", MFD_CLOEXEC);
    require(descriptor >= 0, "cannot create a file");
    write_all(descriptor, text);
    lseek(descriptor, 0, SEEK_SET);
    return descriptor;
}

/* Inherited FEWEST_ variables are removed. */
static char **build_environment(char **assignments, size_t count)
{
    char **variables =
        allocate_test_memory((count + count_strings(environ) + 1) * sizeof *variables);
    memcpy(variables, assignments, count * sizeof *variables);
    for (char **inherited = environ; *inherited; inherited++)
        if (strncmp(*inherited, "FEWEST_", strlen("FEWEST_")) != 0)
            variables[count++] = *inherited;
    return variables;
}

static pid_t spawn_program(const char *command_line, int input, int output, int errors)
{
    char **words = split_string(format_string("fewest %s", command_line), " ");
    size_t assignments = 0;
    while (words[1 + assignments] && strchr(words[1 + assignments], '='))
        assignments++;
    char **variables = build_environment(words + 1, assignments);
    words[assignments] = words[0];

    const pid_t id = fork();
    require(id >= 0, "cannot fork");
    if (id > 0)
        return id;
    /* A test that crashes leaves no server behind. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    execve(PROGRAM, words + assignments, variables);
    _exit(127);
}

static const char *read_and_close(int descriptor)
{
    const char *text = read_descriptor(descriptor);
    close(descriptor);
    return text;
}

static int wait_for_exit(pid_t id)
{
    int status = 0;
    wait_until(waitpid(id, &status, WNOHANG) == id);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

process_result run_program(const char *command_line, const char *input)
{
    const int source = create_memory_file(input);
    const int output = create_memory_file("");
    const int errors = create_memory_file("");
    const int status = wait_for_exit(spawn_program(command_line, source, output, errors));
    close(source);
    return (process_result){status, read_and_close(output), read_and_close(errors)};
}

const char *get_program_output(const char *command_line, const char *input)
{
    const process_result result = run_program(command_line, input);
    require(result.status == 0 && !*result.errors, "<%s> ended with %d: %s", command_line,
            result.status, result.errors);
    return result.output;
}

void assert_failed(process_result result, int status, const char *cause)
{
    assert_contains(result.errors, cause);
    require(result.status == status, "exit status %d after: %s", result.status, result.errors);
    require(count_strings(split_string(result.errors, "\n")) == 1, "not one line: %s",
            result.errors);
}

static process start_piped_process(const char *command_line, int error_reader, int error_writer)
{
    int input[2];
    int output[2];
    require(pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0, "cannot create pipes");
    const pid_t id = spawn_program(command_line, input[0], output[1], error_writer);
    close(input[0]);
    close(output[1]);
    return (process){id, input[1], output[0], error_reader};
}

process start_process(const char *command_line)
{
    /* Threads that share a memory file's offset would overwrite each other's lines. */
    const int errors = create_memory_file("");
    fcntl(errors, F_SETFL, O_APPEND);
    return start_piped_process(command_line, errors, errors);
}

process start_process_with_error_pipe(const char *command_line)
{
    int errors[2];
    require(pipe2(errors, O_CLOEXEC) == 0, "cannot create a pipe");
    const process child = start_piped_process(command_line, errors[0], errors[1]);
    close(errors[1]);
    return child;
}

process start_process_on_terminal(const char *command_line)
{
    int terminal_master = -1;
    int terminal = -1;
    require(openpty(&terminal_master, &terminal, nullptr, nullptr, nullptr) == 0,
            "cannot create a terminal");
    const int null_file = create_memory_file("");
    const pid_t id = spawn_program(command_line, null_file, null_file, terminal);
    close(null_file);
    close(terminal);
    return (process){id, -1, -1, terminal_master};
}

void write_process_input(const process *child, const char *text)
{
    write_all(child->input, text);
}

/* Reads up to and including the byte `last`, or to the end of the output. */
static const char *read_output_until(const process *child, char last)
{
    char text[LINE_SIZE] = "";
    for (char *end = text; end < text + LINE_SIZE - 1; end++) {
        require(poll(&(struct pollfd){child->output, POLLIN}, 1, WAIT_TIMEOUT_SECONDS * 1000) == 1,
                "the program wrote no more than <%s>", text);
        if (read(child->output, end, 1) != 1 || *end == last)
            break;
    }
    return format_string("%s", text);
}

const char *read_process_line(const process *child)
{
    return read_output_until(child, '\n');
}

static long read_status_field(const process *child, const char *name)
{
    const char *field = strstr(read_file(format_string("/proc/%d/status", child->id)), name);
    require(field, "the kernel reports no %s", name);
    return strtol(field + strlen(name), nullptr, 10);
}

long get_peak_memory_kib(const process *child)
{
    return read_status_field(child, "VmHWM:");
}

long get_resident_memory_kib(const process *child)
{
    return read_status_field(child, "VmRSS:");
}

process_result finish_process(process *child)
{
    const process exiting_process = *child;
    child->id = 0;
    close(exiting_process.input);
    const char *output = read_output_until(&exiting_process, '\0');
    close(exiting_process.output);
    const int status = wait_for_exit(exiting_process.id);
    return (process_result){status, output, read_and_close(exiting_process.errors)};
}
