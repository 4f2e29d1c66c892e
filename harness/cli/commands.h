/* Each command returns false with the reason in e, whose status becomes the exit status. */
#pragma once

#include "cli/options.h"

bool command_list(const options *o, error *e);
bool command_check(const options *o, error *e);
bool command_run(const options *o, error *e);
bool command_report(const options *o, error *e);
bool command_bench(const options *o, error *e);

void print_help(void);
/* "PASS dot i32 avx2: reason" */
void print_check(const variant *v, const check_result *result);
