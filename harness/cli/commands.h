/* Each command returns false with the reason in e, whose status becomes the exit status. */
#pragma once

#include "cli/options.h"
#include "report/report.h"
#include "results/facts.h"
#include "results/profile.h"

bool command_list(const options *o, error *e);
bool command_check(const options *o, error *e);
bool command_explain(const options *o, error *e);
bool command_run(const options *o, error *e);
bool command_simulate(const options *o, error *e);
bool command_grade(const options *o, error *e);
bool command_report(const options *o, targets_writer *write_targets, error *e);
bool command_compare(const options *o, error *e);
bool command_new(const options *o, error *e);
bool command_doctor(const options *o, error *e);

/* report.c: refuses a command that lacks --out. `what` names what it would write. */
bool needs_out(const options *o, const char *what, error *e);

/* inspect.c: as select_variants, and then readies their workloads to be called. */
bool *select_for_calls(const options *o, error *e);

/* explain.c: the profiles of the plan's kernels. With `aloud`, each is printed as it becomes known. */
profile_list explain_plan(const options *o, const plan *p, const check_result checks[], const facts *machine,
                          bool aloud);

void print_help(void);
void print_version(void);
/* With --gradescope, writes the error as its result. */
void leave_word_for_gradescope(const options *o, const error *e);
