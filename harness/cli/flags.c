/* The table of flags, and getopt. */
#include "cli/flags.h"

#include "base/alloc.h"
#include <getopt.h>

enum { SELECTING = LIST | CHECK | RUN | EXPLAIN };

static const struct {
    const char *name;
    int has_value;
    int commands;
} flags[FLAG_COUNT] = {
    [WORKLOAD] = {"workload", required_argument, SELECTING},
    [CASE] = {"case", required_argument, SELECTING},
    [TYPE] = {"type", required_argument, SELECTING | GRADE},
    [VARIANTS] = {"variant", required_argument, SELECTING},
    [LAB] = {"lab", no_argument, SELECTING},
    [BENCH_PLAN] = {"bench", no_argument, SELECTING},
    [STUDY_PLAN] = {"study", no_argument, SELECTING},
    [BASELINES] = {"baselines", no_argument, SELECTING},
    [LOAD] = {"load", required_argument, SELECTING},
    [REFERENCE] = {"reference", required_argument, SELECTING | NEW | GRADE},
    [INCLUDE] = {"include", required_argument, SELECTING | NEW | GRADE},
    [ISA_FLAG] = {"isa", required_argument, SELECTING | NEW | GRADE},
    [AS] = {"as", required_argument, SELECTING | GRADE},
    [ABI] = {"abi", required_argument, SELECTING | NEW | GRADE},
    [ARGS] = {"args", required_argument, SELECTING | GRADE},
    [FUNCTION] = {"function", required_argument, SELECTING | GRADE},
    [COMPILER] = {"cc", required_argument, SELECTING | GRADE},
    [CFLAGS] = {"cflags", required_argument, SELECTING | GRADE},
    [DEFINE] = {"define", required_argument, SELECTING},
    [UNCONFINED] = {"unconfined", no_argument, SELECTING | GRADE},
    [LAUNCH] = {"launch", required_argument, SELECTING | GRADE},
    [SIMULATE] = {"simulate", no_argument, CHECK | EXPLAIN | RUN | GRADE},
    [MIN_N] = {"min-n", required_argument, CHECK | EXPLAIN | RUN | GRADE},
    [SHAPE] = {"shape", required_argument, CHECK | RUN},
    [TASKS] = {"tasks", required_argument, CHECK | RUN},
    [CALL] = {"call", required_argument, CHECK},
    [CSV] = {"csv", no_argument, CHECK | EXPLAIN},
    [LENIENT] = {"lenient", no_argument, RUN},
    [NO_CEILINGS] = {"no-ceilings", no_argument, RUN},
    [NO_EXPLAIN] = {"no-explain", no_argument, RUN},
    [FORM] = {"form", required_argument, NEW},
    [LANG] = {"lang", required_argument, NEW},
    [SIZES] = {"sizes", required_argument, EXPLAIN | RUN | REPORT | GRADE},
    [RUNS] = {"runs", required_argument, RUN | GRADE},
    [THREADS] = {"threads", required_argument, RUN},
    [BLOCK] = {"block", required_argument, CHECK | RUN},
    [SIDE] = {"side", required_argument, CHECK | RUN},
    [MEMORY] = {"memory", required_argument, RUN},
    [IN_PLACE] = {"in-place", required_argument, RUN},
    [TRANSFERS] = {"transfers", no_argument, RUN},
    [UNIFIED] = {"unified", no_argument, RUN},
    [CACHE] = {"cache", required_argument, RUN},
    [GPU_CACHE] = {"gpu-cache", required_argument, RUN},
    [SEED] = {"seed", required_argument, CHECK | RUN | GRADE},
    [CALL_LIMIT] = {"call-limit", required_argument, CHECK | EXPLAIN | RUN | GRADE},
    [OUT] = {"out", required_argument, RUN | REPORT | STUDY | COMPARE | REPRODUCE | GRADE},
    [RESUME] = {"resume", no_argument, RUN | GRADE},
    [TIME_LIMIT] = {"time-limit", required_argument, RUN | GRADE},
    [FAIL_IF_SLOWER] = {"fail-if-slower", required_argument, COMPARE},
    [WAIVE] = {"waive", required_argument, GRADE},
    [GRADESCOPE] = {"gradescope", required_argument, GRADE},
    [ASSIGNMENT] = {"assignment", required_argument, GRADE},
    [LAYOUT] = {"layout", required_argument, GRADE},
    [SHARD] = {"shard", required_argument, GRADE},
    [HELP] = {"help", no_argument, ~0},
};

enum { FIRST_CODE = 256 }; /* getopt's code for flags[0], clear of the short options */

const char *flag_name(int flag) {
    return flags[flag].name;
}

static bool refuse_flag(int code, char *argv[], error *e) {
    if (code == ':')
        return BAD_INPUT(e, "%s needs a value", argv[optind - 1]);
    if (optopt >= FIRST_CODE)
        return BAD_INPUT(e, "--%s takes no value", flags[optopt - FIRST_CODE].name);
    text flag = optopt ? text_of("-%c", optopt) : text_of("%s", argv[optind - 1]);
    return BAD_INPUT(e, "'%s' is not a flag of 'isalab %s'; 'isalab --help' lists them", flag.s, argv[0]);
}

bool collect_flags(const char *given[], load_options *load, command_id command, int argc, char *argv[],
                   error *e) {
    struct option allowed[FLAG_COUNT + 1] = {{0}}, *next = allowed;
    for (int i = 0; i < FLAG_COUNT; i++)
        if (flags[i].commands & (int)command)
            *next++ = (struct option){flags[i].name, flags[i].has_value, NULL, FIRST_CODE + i};
    word_list *const lists[FLAG_COUNT] = {[LOAD] = &load->paths,
                                          [COMPILER] = &load->compilers,
                                          [CFLAGS] = &load->flag_sets,
                                          [DEFINE] = &load->defines};
    const char *letters = flags[DEFINE].commands & (int)command ? ":hD:" : ":h";
    for (int code; (code = getopt_long(argc, argv, letters, allowed, NULL)) != -1;) {
        int flag = code == 'h' ? HELP : code == 'D' ? DEFINE : code - FIRST_CODE;
        if (flag < 0)
            return refuse_flag(code, argv, e);
        if (given[flag] && flags[flag].has_value && !lists[flag])
            return BAD_INPUT(e, "--%s is given twice%s", flags[flag].name,
                             flag < REFERENCE || (flag > LANG && flag <= WAIVE)
                                 ? "; several values go in one comma list"
                                 : "");
        given[flag] = flags[flag].has_value ? optarg : flags[flag].name;
        if (!given[flag][0])
            return BAD_INPUT(e, "--%s needs a value", flags[flag].name);
        if (lists[flag])
            add_word(lists[flag], optarg);
    }
    return true;
}
