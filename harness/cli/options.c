/* Gives the flags their meaning, and refuses those that do not go together. */
#include "cli/options.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/program.h"
#include "cli/assignment_file.h"
#include "cli/isa_option.h"
#include "cli/values.h"
#include "load/defines.h"
#include "platform/cpu.h"
#include "reference/register.h"
#include "workload/shape.h"
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_RUNS = 30, MOST_RUNS = 10000 };

static const char *or_else(const char *value, const char *otherwise) {
    return value ? value : otherwise;
}

static const preset *read_preset(const options *o, const char *given[], command_id command) {
    if (given[BENCH_PLAN] || given[STUDY_PLAN])
        return given[BENCH_PLAN] ? o->bench : o->study;
    bool may_be_the_lab = command == RUN || (command == EXPLAIN && !given[LOAD] && !given[ISA_FLAG]);
    return given[LAB] || (may_be_the_lab && !given[TYPE] && !given[VARIANTS]) ? &lab_preset : &no_preset;
}

static selection read_selection(const options *o, const char *given[], command_id command) {
    const preset *chosen = read_preset(o, given, command);
    bool is_plain_run = command & (RUN | EXPLAIN) && !chosen->has_targets;
    return (selection){
        given[WORKLOAD],
        given[CASE],
        given[TYPE],
        given[VARIANTS],
        .preset = chosen,
        .lab_workloads = (given[LAB] || is_plain_run) && !given[WORKLOAD] && !given[CASE] && !given[SHAPE] &&
                         !given[TASKS],
        .baselines = given[BASELINES] || (command == RUN && given[LOAD] && !chosen->adds_peers),
    };
}

static bool read_call_options(call_options *o, const char *given[], error *e) {
    size_t seed = DEFAULT_SEED;
    bool ok = (!given[SEED] || parse_whole("--seed", given[SEED], 0, UINT32_MAX, &seed, e)) &&
              (!given[BLOCK] || parse_blocks(given[BLOCK], &o->blocks, &o->block_count, e)) &&
              (!given[SIDE] || parse_sides(given[SIDE], &o->sides, &o->side_count, e)) &&
              (!given[MIN_N] || parse_whole("--min-n", given[MIN_N], 0, WHOLE, &o->least, e)) &&
              (!given[CALL_LIMIT] || parse_seconds("--call-limit", given[CALL_LIMIT], &o->call_limit, e));
    o->seed = (uint32_t)seed;
    o->cases = given[CASE];
    o->only_call = given[CALL];
    o->simulates = given[SIMULATE];
    o->is_aloud = given[CALL] && !given[CSV];
    return ok;
}

/* check tries that shape instead of its own. run checks as usual, and verifies the shape when it times it. */
static bool read_shape(run_options *o, const char *given[], command_id command, error *e) {
    if (!given[SHAPE])
        return true;
    if (given[SIZES])
        return BAD_INPUT(e,
                         "--shape gives the size, and --sizes scales a case's own shape; give one of them");
    if (!shape_parse(&o->selection.shape, given[SHAPE], e))
        return false;
    if (command == CHECK)
        o->calls.shape = o->selection.shape;
    return command == CHECK || isalab_elements(&o->selection.shape) ||
           BAD_INPUT(e, "--shape '%s': an extent of 0 leaves nothing to time", given[SHAPE]);
}

/* As with a shape. Workloads that read a file all read the same kind. */
static bool read_problem_file(run_options *o, const char *given[], command_id command, error *e) {
    problem_file *file = &o->selection.file;
    size_t reader = 0;
    if (!(file->path = given[TASKS]))
        return true;
    if (given[SIZES] || given[SHAPE])
        return BAD_INPUT(e, "--tasks and --%s each give the size; give one of them",
                         given[SIZES] ? "sizes" : "shape");
    while (workload_at(reader) && !workload_at(reader)->problems->read_file)
        reader++;
    if (!workload_at(reader))
        return BAD_INPUT(e, "--tasks is for a workload that has tasks, and a reference has none");
    if (!workload_at(reader)->problems->read_file(file, e))
        return false;
    if (command == CHECK)
        o->calls.file = *file;
    return command == CHECK || file->n ||
           BAD_INPUT(e, "%s has no elements, and so nothing to time", file->path);
}

static bool read_run_options(run_options *o, const char *given[], error *e) {
    const preset *usual = o->selection.preset;
    const char *sizes = or_else(given[SIZES], given[SHAPE] || given[TASKS] ? NULL : usual->sizes);
    const char *threads = or_else(given[THREADS], usual->threads);
    const char *gpu_cache = or_else(given[GPU_CACHE], or_else(given[CACHE], usual->gpu_cache));
    o->runs = DEFAULT_RUNS;
    o->lenient = given[LENIENT];
    o->no_ceilings = given[NO_CEILINGS];
    o->transfers = given[TRANSFERS];
    o->unified = given[UNIFIED];
    if (given[MEMORY] && given[UNIFIED])
        return BAD_INPUT(e,
                         "--memory names every mode to measure; add the managed ones to it, or leave it out");
    return (!sizes || parse_sizes(sizes, &o->sizes, &o->size_count, e)) &&
           (!threads || parse_threads(threads, cpu_cores(), &o->threads, &o->thread_count, e)) &&
           (!given[MEMORY] || parse_memories(given[MEMORY], &o->memories, e)) &&
           (!given[IN_PLACE] || parse_placements(given[IN_PLACE], &o->placements, e)) &&
           (!given[RUNS] || parse_whole("--runs", given[RUNS], 1, MOST_RUNS, &o->runs, e)) &&
           parse_cache("--cache", or_else(given[CACHE], "warm"), &o->cpu_cold, e) &&
           parse_cache("--gpu-cache", gpu_cache, &o->gpu_cold, e) && read_call_options(&o->calls, given, e);
}

/* A reference says what loaded files are, as --as would: in the type that --type names, or else its first. */
static bool open_workloads(options *o, const char *given[], error *e) {
    load_options *load = &o->load;
    if (given[INCLUDE] && !read_course_folder(load, given[INCLUDE], e))
        return false;
    if (!(load->reference.given = given[REFERENCE]))
        return references_open(false, e);
    if (!reference_file_load(&load->reference, load->include, e))
        return false;
    element_type named = type_named(or_else(given[TYPE], ""));
    load->workload = load->reference.workload;
    load->type = takes_type(load->workload, named) ? named : first_type(load->workload);
    o->run.selection.reference = load->reference.summary.s;
    return true;
}

static bool compiler_runs(const char *name, error *e) {
    bool runs;
    free(program_output((const char *[]){name, "--version", NULL}, &runs));
    return runs || BAD_INPUT(e, "--cc '%s': there is no such compiler; its flags go in --cflags", name);
}

static bool read_build_options(load_options *o, const char *given[], bool loads, error *e) {
    if ((given[COMPILER] || given[CFLAGS]) && !loads)
        return BAD_INPUT(e, "--%s says how loaded C is built, and so needs --load FILE",
                         given[COMPILER] ? "cc" : "cflags");
    if (given[DEFINE] && !loads)
        return BAD_INPUT(e, "-D sets a macro of a loaded file, and so needs --load FILE");
    if (given[FUNCTION] && !(loads && o->workload))
        return BAD_INPUT(e, "--function goes with --load FILE, and --as or --reference");
    if (given[FUNCTION] && o->function)
        return BAD_INPUT(e, "--as and --function both name functions; give one of them");
    o->function = given[FUNCTION] ? given[FUNCTION] : o->function;
    o->unconfined = given[UNCONFINED];
    for (size_t i = 0; i < o->compilers.count; i++)
        if (!compiler_runs(o->compilers.items[i], e))
            return false;
    return true;
}

/* nvcc will say if a part is no C. */
static bool read_launch(load_options *o, const char *given[], bool loads, error *e) {
    const char *block = (o->launch = given[LAUNCH]) ? strchr(o->launch, ';') : NULL;
    const char *shared = block ? strchr(block + 1, ';') : NULL;
    if (!o->launch)
        return true;
    if (!loads || !o->workload)
        return BAD_INPUT(e, "--launch goes with --load FILE.cu, and --as or --reference");
    if (given[BLOCK])
        return BAD_INPUT(e, "--launch and --block each give the block; give one of them");
    if (!block || o->launch + strspn(o->launch, " ") == block ||
        !strcspn(block + 1 + strspn(block + 1, " "), ";") || (shared && strchr(shared + 1, ';')) ||
        strpbrk(o->launch, "\r\n"))
        return BAD_INPUT(e,
                         "--launch '%s': expected 'GRID; BLOCK' or 'GRID; BLOCK; SHARED BYTES', such as "
                         "'(n+15)/16, (n+15)/16; 16, 16'",
                         excerpt(o->launch).s);
    return true;
}

static bool read_load_options(load_options *o, const char *given[], command_id command, error *e) {
    bool loads = given[LOAD] || command == GRADE;
    if (given[AS] && !loads)
        return BAD_INPUT(e, "--as says what a loaded file is, and so needs --load FILE");
    if ((given[ABI] || given[ARGS]) && !(loads && (given[AS] || given[REFERENCE])) && command != NEW)
        return BAD_INPUT(e, "--%s goes with --load FILE%s%s", given[ABI] ? "abi" : "args",
                         given[REFERENCE] ? "" : " --as WORKLOAD:TYPE",
                         given[ABI] ? "; on a VARIANT line, write abi=win64" : "");
    if (!(o->abi = given[ABI] ? convention_named(o->isa, given[ABI]) : o->isa->conventions))
        return BAD_INPUT(e, "--abi '%s': expected %s", given[ABI], convention_names(o->isa).s);
    return (!given[AS] || parse_as(given[AS], o, e)) && read_build_options(o, given, loads, e) &&
           read_launch(o, given, loads, e) &&
           (!given[ARGS] || order_parse(&o->order, o->workload, given[ARGS], e));
}

/* A shell turns one --load with a pattern into many words. */
static bool read_operands(options *o, command_id command, int argc, char *argv[], error *e) {
    size_t given = (size_t)(argc - optind);
    if (command == COMPARE && given < 2)
        return BAD_INPUT(e, "name two results folders or more, as in 'isalab compare before after'");
    if (command == GRADE && (!given || !argv[optind][0]))
        return BAD_INPUT(
            e,
            "name the class's folder or archive, as in 'isalab grade class --reference ref.c --out marks'");
    if (command & (REPORT | STUDY | BENCH | COMPARE | REPRODUCE | GRADE)) {
        if (!given || !argv[optind][0])
            return BAD_INPUT(e, "name a results folder, as in 'isalab %s results/%s'", argv[0],
                             command == STUDY ? "studies-DATE-TIME" : "h100");
        o->folders = (const char *const *)argv + optind;
        o->folder_count = command & (REPORT | COMPARE) ? given : 1;
        optind += (int)o->folder_count;
    }
    if (command == NEW && o->load.workload && given < 1)
        return BAD_INPUT(e, "name the variant, as in 'isalab new --reference %s mine'",
                         o->load.reference.given);
    if (command == NEW && !o->load.workload && given < 2)
        return BAD_INPUT(e, "name a workload and a variant, as in 'isalab new %s mine'",
                         workload_at(0)->name);
    if (command == NEW) {
        o->workload = o->load.workload ? o->load.workload->name : argv[optind++];
        o->name = argv[optind++];
    }
    while (o->load.paths.count && optind < argc)
        add_word(&o->load.paths, argv[optind++]);
    return optind == argc || BAD_INPUT(e, "'isalab %s' does not expect '%s'", argv[0], argv[optind]);
}

/* As a shell would need it typed. */
static char *quote_command(int argc, char *argv[]) {
    char *line = NULL;
    size_t length;
    FILE *out = open_memstream(&line, &length);
    fputs("isalab", out);
    for (int i = 0; i < argc; i++)
        write_shell_word(out, argv[i]);
    fclose(out);
    return line;
}

static bool read_grade_options(options *o, const char *given[], error *e) {
    const char *layout_name = or_else(given[LAYOUT], "");
    o->layout = same(layout_name, "class") ? AN_ENTRY_EACH
                : same(layout_name, "one") ? ONE_STUDENT
                                           : ANY_LAYOUT;
    return (!given[LAYOUT] || o->layout ||
            BAD_INPUT(e, "--layout '%s': expected class or one", layout_name)) &&
           (!given[SHARD] || parse_shard(given[SHARD], &o->shard, &o->shards, e)) &&
           (!given[WAIVE] || parse_aspects(given[WAIVE], &o->waived, e));
}

/* --workload and --type may still ask for others. */
static void narrow_selection(options *o, const char *given[]) {
    o->run.selection.as = given[AS] && !given[WORKLOAD] && !given[TYPE] ? o->load.workload : NULL;
    o->run.selection.as_type = o->load.type;
}

static bool read_flags(options *o, const char *given[], command_id command, int argc, char *argv[],
                       error *e) {
    o->help = given[HELP];
    o->resume = given[RESUME];
    o->csv = given[CSV];
    o->no_explain = given[NO_EXPLAIN];
    o->has_sizes = given[SIZES];
    o->language = given[LANG];
    o->form = given[FORM];
    o->out = given[OUT];
    o->has_abi = given[ABI];
    if (o->help)
        return true;
    if (!!given[LAB] + !!given[BENCH_PLAN] + !!given[STUDY_PLAN] > 1)
        return BAD_INPUT(e, "--%s and --%s are different plans; give one of them",
                         or_else(given[LAB], "bench"), or_else(given[STUDY_PLAN], "bench"));
    if (o->resume && !o->out)
        return BAD_INPUT(e, "--resume needs --out, naming the folder to continue");
    o->run.selection = read_selection(o, given, command);
    if (!read_isa(&o->load, given, command, e) || !open_workloads(o, given, e) ||
        !read_operands(o, command, argc, argv, e) || !read_load_options(&o->load, given, command, e))
        return false;
    narrow_selection(o, given);
    return (command == GRADE || build_flags_apply(&o->load, e)) &&
           read_problem_file(&o->run, given, command, e) && read_shape(&o->run, given, command, e) &&
           read_run_options(&o->run, given, e) &&
           (!given[FAIL_IF_SLOWER] ||
            parse_percent("--fail-if-slower", given[FAIL_IF_SLOWER], &o->tolerance, e)) &&
           read_grade_options(o, given, e) && prepare_emulation(&o->load, command, e) &&
           (!given[TIME_LIMIT] || parse_seconds("--time-limit", given[TIME_LIMIT], &o->time_limit, e));
}

bool options_parse(options *o, command_id command, int argc, char *argv[], error *e) {
    const char *given[FLAG_COUNT] = {0};
    *o = (options){o->bench, o->study, .tolerance = (double)NAN, .command_line = quote_command(argc, argv)};
    if (command == SIMULATE_PROGRAM) { /* any flags are the simulated program's own */
        o->folders = (const char *const *)argv + 1;
        o->folder_count = (size_t)argc - 1;
        o->help = argc > 1 && same(argv[1], "--help");
        return references_open(false, e);
    }
    if (!collect_flags(given, &o->load, command, argc, argv, e))
        return false;
    o->gradescope = given[GRADESCOPE];
    if (!given[ASSIGNMENT] || given[HELP])
        return read_flags(o, given, command, argc, argv, e);
    o->assignment = allocate(1, sizeof *o->assignment);
    if (!assignment_read(o->assignment, given[ASSIGNMENT], given, e))
        return false;
    if (read_flags(o, given, command, argc, argv, e))
        return true;
    name_line_in(e, o->assignment, given);
    return false;
}

void options_free(options *o) {
    if (o->assignment)
        assignment_free(o->assignment);
    free(o->assignment);
    free(o->load.include);
    free(o->load.reference.definition);
    word_list_free(&o->load.course);
    free(o->run.sizes);
    free(o->run.threads);
    free(o->run.calls.blocks);
    free(o->run.calls.sides);
    free(o->load.paths.items);
    free(o->load.compilers.items);
    free(o->load.flag_sets.items);
    free(o->load.defines.items);
    free(o->load_summary);
    free(o->command_line);
}
