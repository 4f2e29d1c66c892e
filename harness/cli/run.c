/* The command run: check, measure each group that is not yet stored, and show the tables. */
#include "cli/commands.h"

#include "base/alloc.h"
#include "base/files.h"
#include "cli/flags.h"
#include "cli/progress.h"
#include "cli/verdicts.h"
#include "measure/rehearsal.h"
#include "measure/stalls.h"
#include "platform/clock.h"
#include "report/report.h"
#include "results/code.h"
#include "results/store.h"
#include "results/survey.h"
#include "statistics/result_set.h"
#include <stdlib.h>
#include <time.h>

typedef struct {
    const options *options;
    const bool *chosen;
    plan plan;
    store store;
    facts facts;
    check_result *checks;
    bool *done; /* by group number */
    bool any_failed;
    text reference_fault; /* the first; or "" */
} run;

static text new_folder_name(void) {
    text stem, name;
    time_t now = time(NULL);
    strftime(stem.s, sizeof stem.s, "results/run-%Y%m%d-%H%M%S", localtime(&now));
    name = stem;
    for (int copy = 2; file_exists(".", name.s); copy++)
        name = text_of("%s-%d", stem.s, copy);
    return name;
}

/* Skips are told by reason, since one missing GPU or CPU flag skips many kernels. */
static void print_skips(const run *r, size_t first) {
    size_t count = 0;
    for (size_t i = 0; i < variant_count(); i++)
        if (r->checks[i].verdict == SKIP && same(r->checks[i].reason.s, r->checks[first].reason.s)) {
            if (i < first)
                return;
            count++;
        }
    printf("Skipping %zu %s: %s\n", count, count == 1 ? "kernel" : "kernels", r->checks[first].reason.s);
}

static void print_if_notable(const variant *v, const check_result *result, const void *o) {
    if (result->verdict == FAIL || result->warning.s[0])
        print_check(v, result, o);
}

static bool check_kernels(run *r, error *e) {
    size_t passed = 0, simulated = 0;
    bool has_gpu_kernels = false;
    puts("Checking the kernels");
    r->checks = check_variants(r->chosen, &r->options->run.calls, print_if_notable, r->options);
    const size_t rehearsed = rehearse_memory_modes(&r->plan, &r->options->run, r->checks);
    r->any_failed = print_unregistered_files() || r->any_failed;
    for (size_t i = 0; i < variant_count(); i++) {
        passed += r->checks[i].verdict == PASS;
        simulated += r->checks[i].verdict == PASS && r->checks[i].is_simulated;
        has_gpu_kernels = has_gpu_kernels || variant_at(i)->on_gpu;
        r->any_failed = r->any_failed || r->checks[i].verdict == FAIL;
        if (r->checks[i].verdict == SKIP)
            print_skips(r, i);
    }
    if (!has_gpu_kernels)
        printf("No GPU rows: %s\n", facts_get(&r->facts, "gpu_missing"));
    printf("%zu %s passed\n", passed, passed == 1 ? "kernel" : "kernels");
    if (simulated)
        printf("%zu of those passed on the simulator, and will get no time%s\n", simulated,
               rehearsed
                   ? text_of("; %zu passed there end to end too, on unified memory among others", rehearsed).s
                   : "");
    return reference_held(r->checks, e);
}

static bool store_code(const run *r, error *e) {
    const load_options *load = &r->options->load;
    word_list paths = {0};
    if (load->reference.given)
        add_word(&paths, load->reference.path.s);
    for (size_t i = 0; i < load->paths.count; i++)
        add_word(&paths, load->paths.items[i]);
    bool ok = !paths.count || code_store(r->store.folder, r->facts.machine, paths.items, paths.count, e);
    free(paths.items);
    return ok;
}

static bool begin(run *r, error *e) {
    if (!check_kernels(r, e))
        return false;
    if (!r->options->run.no_ceilings)
        survey_peaks(&r->facts, &r->plan);
    const preset *usual = r->options->run.selection.preset;
    if (usual->store && !usual->store(&r->plan, r->store.folder, r->facts.machine, e))
        return false;
    return store_code(r, e) && store_begin(&r->store, &r->facts, r->checks, e);
}

static bool resume(run *r, error *e) {
    facts stored;
    bool ok = facts_read(&stored, r->store.folder, e) &&
              survey_matches(&stored, &r->facts, r->store.folder, e) &&
              store_resume(&r->store, &r->facts, r->done, r->plan.count, &r->any_failed, e);
    facts_free(&stored);
    return ok && check_kernels(r, e);
}

/* For `make report` and RESUME=1, wherever the run goes. Benchmarks and case studies have other pages. */
static bool note_as_latest(const run *r, error *e) {
    draft d;
    if (!is_in_source_tree() || r->options->run.selection.preset->has_targets)
        return true;
    if (!make_folders("results", e) || !draft_open(&d, "results", "latest-run", e))
        return false;
    fprintf(d.stream, "%s\n", r->store.folder);
    return draft_commit(&d, e);
}

static bool measure_and_store(run *r, const group *g, error *e) {
    progress_begin_group(g);
    group_outcome measured = measure_group(g, &r->options->run, r->checks, progress_tick);
    for (const outcome *o = measured.cells; o < measured.cells + g->cell_count; o++) {
        r->any_failed = r->any_failed || o->verdict == FAIL;
        if (o->reference_failed && !r->reference_fault.s[0])
            r->reference_fault = text_of("%s: %s", group_text(g).s, o->note.s);
    }
    r->done[g->number] = store_group(&r->store, g, measured.cells, r->options->run.runs, e);
    progress_end_group(measured.cells); /* only now, so that what is shown as done survives Ctrl-C */
    group_outcome_free(&measured);
    return r->done[g->number];
}

/* Every part of a run measures at least one group, so that a short limit still gets there in the end. */
static bool measure_groups(run *r, error *e) {
    bool out_of_time = false;
    printf("Measuring into %s. If it is stopped, --resume (make: RESUME=1) goes on.\n", r->store.folder);
    progress_start(r->options, &r->plan, r->done, r->checks);
    for (const group *g = r->plan.groups; g < r->plan.groups + r->plan.count && !out_of_time; g++)
        if (!r->done[g->number]) {
            if (!measure_and_store(r, g, e))
                return false;
            out_of_time = r->options->time_limit > 0 && clock_now() >= r->options->time_limit;
        }
    return true;
}

static size_t groups_left(const run *r) {
    size_t left = 0;
    for (size_t number = 1; number <= r->plan.count; number++)
        left += !r->done[number];
    return left;
}

/* Benchmarks and case studies have pages of their own, with no such section. */
static bool store_profiles(const run *r, error *e) {
    if (r->options->no_explain || r->options->run.selection.preset->has_targets || groups_left(r) ||
        (r->store.has_begun && file_exists(r->store.folder, "profiles.csv")))
        return true;
    puts("Explaining the kernels");
    profile_list list = explain_plan(r->options, &r->plan, r->checks, &r->facts, false);
    bool ok = profiles_store(&list, r->store.folder, r->store.machine, e);
    profiles_free(&list);
    return ok;
}

static bool conclude(const run *r, error *e) {
    size_t left = groups_left(r);
    const preset *usual = r->options->run.selection.preset;
    if (!(usual->print ? usual->print : print_lab_tables)(r->store.folder, e) ||
        !write_summary_file(r->store.folder, e))
        return false;
    printf("Results are in %s\n", r->store.folder);
    if (r->reference_fault.s[0])
        return BAD_INPUT(e,
                         "%s; mend it, or give smaller --sizes. An array on the stack must fit in a few MiB",
                         r->reference_fault.s);
    if (left) {
        error_set(e, EXIT_TIME_LIMIT,
                  "stopped by the time limit with %zu of %zu groups left; to go on, run it again "
                  "with --resume (make: RESUME=1) on %s",
                  left, r->plan.count, r->store.folder);
        return false;
    }
    return !r->any_failed || FAILED(e, "a kernel failed; checks.csv says where and why");
}

static bool has_work(const plan *p, error *e) {
    if (!p->count)
        print_unregistered_files();
    return p->count || FAILED(e, "there is no kernel to measure");
}

/* Better now than after it has all been measured. */
static bool can_be_reported(const plan *p, const run_options *o, error *e) {
    size_t rows = 0, most_cells = 0;
    for (const group *g = p->groups; g < p->groups + p->count; g++) {
        most_cells = g->cell_count > most_cells ? g->cell_count : most_cells;
        for (const cell *c = g->cells; c < g->cells + g->cell_count; c++)
            rows += 1 + (most_rounds(o->runs) + 1) * (is_end_to_end(c->memory) ? 1 + PHASE_COUNT : 1);
    }
    return (rows < MOST_ROWS && most_cells <= MOST_SERIES && o->size_count <= MOST_SIZES) ||
           BAD_INPUT(e,
                     "this run would have %zu rows, %zu sizes and %zu cells a size, and a report takes "
                     "up to %d, %d and %d; split it into several",
                     rows, o->size_count, most_cells, MOST_ROWS, MOST_SIZES, MOST_SERIES);
}

bool command_run(const options *o, error *e) {
    bool *chosen = select_for_calls(o, e);
    text new_folder = new_folder_name();
    run r = {.options = o, .chosen = chosen};
    if (chosen)
        r.plan = plan_make(&o->run, chosen);
    bool ok = chosen && has_work(&r.plan, e) && plan_complete(&r.plan, &o->run, chosen, e) &&
              can_be_reported(&r.plan, &o->run, e) &&
              store_open(&r.store, o->out ? o->out : new_folder.s, o->resume, e);
    if (ok) {
        r.done = allocate(r.plan.count + 1, sizeof *r.done);
        r.facts = survey_run(&o->run, &r.plan, o->command_line);
        ok = (r.store.has_begun ? resume(&r, e) : begin(&r, e)) && note_as_latest(&r, e) &&
             measure_groups(&r, e) && store_profiles(&r, e) && conclude(&r, e);
    }
    plan_free(&r.plan);
    facts_free(&r.facts);
    free(r.checks);
    free(r.done);
    free(chosen);
    return ok;
}
