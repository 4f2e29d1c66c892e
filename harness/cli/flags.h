/* The flags as they were typed: which exist, and which commands take them. options.c gives them meaning. */
#pragma once

#include "cli/options.h"

enum {
    WORKLOAD,
    CASE,
    TYPE,
    VARIANTS,
    LAB,
    BENCH_PLAN,
    STUDY_PLAN,
    BASELINES,
    LOAD,
    REFERENCE,
    INCLUDE,
    ISA_FLAG,
    AS,
    ABI,
    ARGS,
    FUNCTION,
    COMPILER,
    CFLAGS,
    UNCONFINED,
    MIN_N,
    SHAPE,
    TASKS,
    CALL,
    CSV,
    LENIENT,
    NO_CEILINGS,
    NO_EXPLAIN,
    LANG,
    SIZES,
    RUNS,
    THREADS,
    BLOCK,
    SIDE,
    MEMORY,
    IN_PLACE,
    TRANSFERS,
    UNIFIED,
    CACHE,
    GPU_CACHE,
    SEED,
    CALL_LIMIT,
    OUT,
    RESUME,
    TIME_LIMIT,
    FAIL_IF_SLOWER,
    WAIVE,
    GRADESCOPE,
    ASSIGNMENT,
    LAYOUT,
    SHARD,
    HELP,
    FLAG_COUNT
};

/* Sets given[flag] to each flag's value, or to its name if it takes none. Operands begin at optind. */
bool collect_flags(const char *given[], load_options *load, command_id command, int argc, char *argv[],
                   error *e);
const char *flag_name(int flag);
