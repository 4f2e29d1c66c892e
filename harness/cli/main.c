/* Finds the command, runs it, and prints its error if it has one. No other part of the harness knows
 * studies/, so this file also joins that to the course tool. */
#include "base/alloc.h"
#include "base/program.h"
#include "check/declaration.h"
#include "cli/commands.h"
#include "cli/verdicts.h"
#include "platform/cpu.h"
#include "studies/studies.h"
#include <errno.h>
#include <stdio.h>

static bool report_with_targets(const options *o, error *e) {
    return command_report(o, write_scoreboard, e);
}

static bool command_study(const options *o, error *e) {
    return write_case_studies(o->folders[0], o->out ? o->out : o->folders[0], e);
}

static bool command_bench(const options *o, error *e) {
    return print_scoreboard(o->folders[0], e);
}

static bool command_targets(const options *o, error *e) {
    return print_target_summary(o->folders[0], e);
}

static bool command_reproduce(const options *o, error *e) {
    return needs_out(o, "the reproduction", e) && write_reproduction(o->folders[0], o->out, e);
}

static const struct {
    const char *name;
    command_id id;
    bool (*run)(const options *, error *);
} commands[] = {
    {"list", LIST, command_list},          {"check", CHECK, command_check},
    {"explain", EXPLAIN, command_explain}, {"run", RUN, command_run},
    {"grade", GRADE, command_grade},       {"report", REPORT, report_with_targets},
    {"bench", BENCH, command_bench},       {"targets", BENCH, command_targets},
    {"study", STUDY, command_study},       {"new", NEW, command_new},
    {"compare", COMPARE, command_compare}, {"reproduce", REPRODUCE, command_reproduce},
    {"doctor", DOCTOR, command_doctor},    {"simulate", SIMULATE_PROGRAM, command_simulate},
};

/* Where there is no prototype, a kernel is called as the flags say, and a failure says what would be right.
 */
static void settle(variant *v, void *context) {
    const options *o = context;
    settle_declaration(v, &o->run.calls, (declaration_search){.has_order = o->load.order.count});
}

/* A file that cannot be used is one failed row among the others. Alone, it is the command's error. */
static bool load(options *o, command_id command, error *e) {
    if (o->load.workload && !workload_open(o->load.workload, e))
        return false;
    load_files(&o->load, (settler){settle, o});
    if (!loaded_as_asked(e))
        return false;
    o->run.selection.loaded = o->load_summary = load_summary(&o->load);
    const kernel_file *file = loaded_file_at(0);
    if (loaded_file_at(1) || !is_broken(file) || (o->csv && command == CHECK) ||
        (command == CHECK && file->problem.status == EXIT_FAILED))
        return true;
    error_set(e, file->problem.status, "%s", problem_text(file).s);
    return false;
}

static text command_names(void) {
    text names = {""};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        text_join(&names, ", ", commands[i].name);
    return names;
}

static bool dispatch(int argc, char *argv[], error *e) {
    if (argc < 1)
        return BAD_INPUT(e, "name a command: %s; 'isalab --help' has examples", command_names().s);
    if (same(argv[0], "--help") || same(argv[0], "-h") || same(argv[0], "help")) {
        print_help();
        return true;
    }
    if (same(argv[0], "--version")) {
        print_version();
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (same(argv[0], commands[i].name)) {
            options o = {.bench = &bench_preset, .study = &study_preset};
            bool ok = cpu_open(e) && options_parse(&o, commands[i].id, argc, argv, e) &&
                      (o.help || registry_open(e));
            if (!ok)
                leave_word_for_gradescope(&o, e);
            else if (o.help)
                print_help();
            else
                ok = (!o.load.paths.count || load(&o, commands[i].id, e)) && commands[i].run(&o, e);
            options_free(&o);
            return ok;
        }
    return BAD_INPUT(e, "'%s' is not a command; choose from %s, or see --help", argv[0], command_names().s);
}

int main(int argc, char *argv[]) {
    error e = {0};
    setvbuf(stdout, NULL, _IOLBF, 0); /* a log shows each line as it happens */
    program_path(); /* found now, since make may replace the file while workers still start */
    if (dispatch(argc - 1, argv + 1, &e) && ((fflush(stdout) == 0 && !ferror(stdout)) ||
                                             FAILED(&e, "cannot write the output: %s", strerror(errno))))
        return EXIT_DONE;
    fprintf(stderr, "isalab: %s\n", e.text);
    return (int)e.status;
}
