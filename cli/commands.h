/* The program's commands. Each returns false after printing an error. */
#pragma once

#include "cli/options.h"

bool run_solve_command(const options *arguments);
bool run_generate_command(const options *arguments);
bool run_summarize_command(const options *arguments);
bool run_health_command(const options *arguments);
bool run_completion_command(void);

/* hint, verify, review, plan and redeal. */
bool run_endpoint_command(const options *arguments);
