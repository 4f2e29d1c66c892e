/* The command line. */
#pragma once

#include "measure/plan.h"

typedef enum { LIST = 1, CHECK = 2, RUN = 4, REPORT = 8, BENCH = 16 } command_id;

typedef struct {
    run_options run;
    const char *out;
    const char *folder; /* the operand of report and bench */
    bool resume, help;
    double time_limit; /* 0 for none */
    char *command_line;
} options;

/* argv[0] is the command's name. Call options_free either way. */
bool options_parse(options *o, command_id command, int argc, char *argv[], error *e);
void options_free(options *o);
