/* The command line. */
#pragma once

#include "grade/download.h"
#include "load/command.h"
#include "plan/plan.h"

typedef enum {
    LIST = 1,
    CHECK = 2,
    RUN = 4,
    REPORT = 8,
    BENCH = 16,
    NEW = 32,
    COMPARE = 64,
    REPRODUCE = 128,
    STUDY = 256,
    DOCTOR = 512,
    GRADE = 1024,
    EXPLAIN = 2048,
    SIMULATE_PROGRAM = 4096
} command_id;

typedef struct {
    const preset *bench, *study; /* what --bench and --study stand for; set these before options_parse */
    run_options run;
    load_options load;
    const char *out;
    const char *const
        *folders; /* the operands of report, study, bench, compare, reproduce, grade and simulate */
    size_t folder_count;
    bool has_sizes;                                /* --sizes was given */
    double tolerance;                              /* --fail-if-slower, as a fraction; NaN without it */
    const char *workload, *name, *language, *form; /* of new */
    const char *gradescope;                        /* of grade, as are those down to has_abi */
    unsigned waived;                               /* a bit for each aspect */
    struct assignment_file *assignment;            /* or NULL */
    layout layout;
    size_t shard, shards; /* the first counts from 0; the second is 0 without --shard */
    bool has_abi;
    bool resume, csv, help, no_explain;
    double time_limit; /* 0 for none */
    char *command_line, *load_summary;
} options;

/* argv[0] is the command's name. Call options_free either way. */
bool options_parse(options *o, command_id command, int argc, char *argv[], error *e);
void options_free(options *o);
