/* The command line that repeats one call of a kernel. */
#pragma once

#include "load/load.h"
#include "plan/group.h"
#include <stdio.h>

enum { DEFAULT_SEED = 1 };

typedef struct {
    const char *program;
    const load_options *load;
    const run_options *run;
    const variant *variant;
    const scenario *scenario;
    bool unconfined;
    text (*path_of)(const char *loaded); /* where the reader has a file, if that is elsewhere; or NULL */
} check_command;

/* It begins with a space, and ends the line. */
void write_check_command(FILE *out, const check_command *c);
