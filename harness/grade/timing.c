/* Makes a run of one student's kernels, and reads its times back. */
#include "grade/timing.h"

#include "base/alloc.h"
#include "check/declaration.h"
#include "registry/library.h"
#include "results/store.h"
#include "results/survey.h"
#include "statistics/compare.h"
#include <stdlib.h>
#include <unistd.h>

enum { TRIES = 3 };

/* What an interrupted or an earlier timing left. */
static void remove_run(const char *folder) {
    static const char *const names[] = {"machine.csv", "samples.csv"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *path = new_text("%s/%s", folder, names[i]);
        unlink(path);
        free(path);
    }
}

static bool measure(const grading *g, const char *folder, const bool chosen[], const check_result checks[],
                    error *e) {
    run_options options = g->run;
    store s;
    options.lenient = true;
    options.selection.cases = g->load.workload->cases[0];
    plan p = plan_make(&options, chosen);
    facts f = survey_run(&options, &p, "isalab grade");
    remove_run(folder);
    bool ok = store_open(&s, folder, false, e) && store_begin(&s, &f, checks, e);
    for (const group *next = p.groups; ok && next < p.groups + p.count; next++) {
        group_outcome measured = measure_group(next, &options, checks, NULL);
        ok = store_group(&s, next, measured.cells, options.runs, e);
        group_outcome_free(&measured);
    }
    facts_free(&f);
    plan_free(&p);
    return ok;
}

/* A workload may round a size, and two to the same one. */
static size_t size_as_measured(const grading *g, size_t index) {
    problem p = {g->load.workload, g->load.workload->cases[0], g->load.type, .n = g->run.sizes[index]};
    problem_choose(&p, NULL);
    return p.n;
}

/* A speedup of 0 says that the kernel itself is why there is none. */
static void take_time(stored_card *card, size_t row, size_t n, const point *p, const point *base,
                      bool has_failed) {
    const bool has_time = p && p->time.count && !p->time.disturbed;
    const double speedup = has_time && base ? speedup_over(base, p).value : 0;
    const bool is_its_own_fault = p && !p->time.count && (has_failed || strstr(p->note, "would take"));
    text said = text_of("At %s: ", size_text(n).s);
    if (has_time)
        text_append(&said, "%s, %s%s%s", seconds_text(p->time.mean).s, base ? "a speedup of " : "",
                    base ? number_text(speedup).s : "",
                    base ? " over optimised C" : "beside no steady time of optimised C");
    else
        text_append(&said, "no time, because %s",
                    !p              ? "it was not measured"
                    : p->time.count ? "its runs were disturbed"
                                    : p->note);
    card_set(card, row, size_column("time_s", n).s, has_time ? text_of("%.6e", p->time.mean).s : "");
    card_set(card, row, size_column("speedup", n).s,
             speedup > 0 || is_its_own_fault ? text_of("%.4g", speedup).s : "");
    card_add_time(card, row, said.s);
}

/* A kernel that is known to fail at some lengths or alignments has paid for that already. */
static void take_times(stored_card *card, size_t row, const grading *g, const section *in,
                       const series *line) {
    const point *failure = first_failure(line);
    const bool is_wrong =
        failure && !card_says(card, row, "tails", FAIL) && !card_says(card, row, "alignment", FAIL);
    card_drop_findings(card, row, is_wrong);
    card_set(card, row, "machine", g->machine.s);
    for (size_t i = 0; i < g->run.size_count && !is_wrong; i++) {
        const size_t n = size_as_measured(g, i);
        take_time(card, row, g->run.sizes[i], find_point(line, n), steady_point(baseline_of(in, ROLE_C), n),
                  failure);
    }
    if (is_wrong) {
        card_set(card, row, "verdict", verdict_names[FAIL]);
        card_set(card, row, "answer", verdict_names[FAIL]);
        card_set(card, row, "reason",
                 text_of("at the size %s, %s", size_text(failure->n).s, failure->note).s);
    }
}

static bool any_disturbed(const result_set *s) {
    bool any = false;
    EACH_SECTION (in, s)
        EACH_SERIES (line, in)
            EACH_POINT (p, line)
                any = any || p->time.disturbed;
    return any;
}

/* A disturbed cell has no rank, which a student should seldom lose to the grader's machine. */
static bool measure_calmly(result_set *s, const grading *g, const char *folder, const bool chosen[],
                           const check_result checks[], error *e) {
    for (int left = TRIES;; result_set_free(s)) {
        *s = (result_set){0};
        if (!measure(g, folder, chosen, checks, e) || !result_set_load(s, &folder, 1, e))
            return false;
        if (--left == 0 || !any_disturbed(s))
            return true;
    }
}

/* Any fault but a wrong answer may cost only a deduction, under these points or under later ones. */
bool has_use_for_a_time(const stored_card *card, size_t row, const grading *g) {
    return card_says(card, row, "verdict", PASS) || (g->assignment && card_says(card, row, "answer", PASS));
}

double seconds_to_time(const stored_card *card, const grading *g) {
    const double untimed_calls = 20, slowdown = 10, seconds_a_byte = 1e-9;
    double seconds = 0;
    for (size_t i = 0; i < g->run.size_count; i++) {
        problem p = {g->load.workload, g->load.workload->cases[0], g->load.type, .n = g->run.sizes[i]};
        problem_choose(&p, NULL);
        seconds += cost_of(&p).debug_seconds + (double)footprint(&p) * seconds_a_byte;
    }
    return seconds * slowdown * TRIES * ((double)g->run.runs + untimed_calls) * (double)(card->rows.rows + 1);
}

/* The row's kernel, to be called as the check called it; or NULL. */
static const variant *variant_of_row(const stored_card *card, size_t row, const grading *g) {
    for (size_t i = 0; i < variant_count() && has_use_for_a_time(card, row, g); i++) {
        variant v = *variant_at(i);
        if (!v.file || is_broken(v.file) || v.workload != g->load.workload || v.type != g->load.type ||
            !same(v.file->path, card_get(card, row, "path")) ||
            !same(kernel_name(v.file, &v).s, card_get(card, row, "variant")))
            continue;
        if (v.file->function) {
            v.abi = v.on_gpu ? v.abi : convention_named(v.isa, card_get(card, row, "abi"));
            order_parse(&v.order, v.workload, card_get(card, row, "args"), &(error){0});
            if (v.on_gpu)
                settle_declaration(&v, &g->run.calls, (declaration_search){.has_order = true});
            variant_replace(variant_at(i), v);
        }
        return variant_at(i);
    }
    return NULL;
}

/* A kernel with any fault, even one that is waived, is called through the shield. */
static check_result result_of_row(const stored_card *card, size_t row) {
    check_result r = {PASS, text_of("see grades.csv"), .may_be_timed_leniently = true};
    for (aspect a = ANSWER; a < ASPECT_COUNT; a++)
        r.verdict = card_says(card, row, aspect_names[a], FAIL) ? FAIL : r.verdict;
    return r;
}

bool time_card(stored_card *card, const grading *g, error *e) {
    const variant *baseline = variant_named(g->load.workload, g->load.type, "c");
    const variant **kernels = allocate(card->rows.rows, sizeof *kernels);
    char *own = folder_of_student(g, card->student), *folder = new_text("%s/results", own);
    bool *chosen = allocate(variant_count(), sizeof *chosen), any = false;
    check_result *checks = allocate(variant_count(), sizeof *checks);
    for (size_t row = 0; row < card->rows.rows; row++)
        if ((kernels[row] = variant_of_row(card, row, g))) {
            any = chosen[variant_index(kernels[row])] = true;
            checks[variant_index(kernels[row])] = result_of_row(card, row);
        }
    if (baseline) {
        chosen[variant_index(baseline)] = true;
        checks[variant_index(baseline)] =
            (check_result){PASS, .reason = text_of("it is checked at each timed size")};
    }
    result_set s = {0};
    const bool ok = !any || measure_calmly(&s, g, folder, chosen, checks, e);
    for (size_t row = 0; ok && row < card->rows.rows; row++)
        EACH_SECTION (in, &s)
            EACH_SERIES (line, in)
                if (kernels[row] && same(line->kernel->name, kernels[row]->name)) {
                    take_times(card, row, g, in, line);
                    kernels[row] = NULL;
                }
    result_set_free(&s);
    free(checks);
    free(chosen);
    free(folder);
    free(own);
    free(kernels);
    return ok;
}
