/* Running the program. A command line is words split by spaces; as in a shell, those of the form
 * NAME=value at its start go into the environment. */
#pragma once

#include <sys/types.h>

typedef struct {
    int status; /* or 128 plus the signal that ended it */
    const char *output, *errors;
} process_result;

process_result run_program(const char *command_line, const char *input);

/* The output of a run that must exit with 0 and write no error. */
const char *get_program_output(const char *command_line, const char *input);

/* The run must have failed with one line that contains `cause`. */
void assert_failed(process_result result, int status, const char *cause);

/* A running program, with pipes to its input and from its output. */
typedef struct {
    pid_t id;
    int input, output, errors;
} process;

process start_process(const char *command_line);
/* `errors` is a pipe, which blocks the program's writes when it is full. */
process start_process_with_error_pipe(const char *command_line);
/* `errors` is the master side of a pseudoterminal, and the output is discarded. */
process start_process_on_terminal(const char *command_line);
void write_process_input(const process *child, const char *text);
const char *read_process_line(const process *child);
long get_peak_memory_kib(const process *child);
long get_resident_memory_kib(const process *child);

/* Closes its input and waits. The result has only the unread output. */
process_result finish_process(process *child);
