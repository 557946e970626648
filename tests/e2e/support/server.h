/* The one server that a test has running, on a free port of the loopback address. */
#pragma once

#include "tests/e2e/support/json.h"
#include "tests/e2e/support/process.h"

/* Two threads, unless `options` says otherwise. */
void start_server(const char *options);

/* With too little memory for the large tables, so it spends no time on them. */
void start_small_server(const char *options);

/* From a whole command line, which must ask for port 0. */
void start_server_with_command(const char *command_line);

/* From a process that was just started with such a command line. */
void adopt_server(process started);

bool is_server_running(void);
int get_server_port(void);
const process *get_server_process(void);
void signal_server(int signal);
const char *read_server_log(void);

/* Requires exit status 0 and a log of JSON objects, and returns those as an array. A sanitizer's
 * report breaks both conditions. */
const cJSON *wait_for_server_exit(void);
