#include "grade/timing.h"

#include "base/alloc.h"
#include "results/store.h"
#include "results/survey.h"
#include "statistics/compare.h"
#include <stdlib.h>
#include <unistd.h>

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
    options.lenient = g->waived;
    options.selection.cases = g->load.workload->cases[0];
    plan p = plan_make(&options, chosen);
    facts f = survey_run(&options, &p, g->command_line);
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

static timing_result result_at(const section *in, const series *line, size_t n) {
    const point *p = find_point(line, n), *base = steady_point(baseline_of(in, ROLE_C), n);
    if (!p || !p->time.count)
        return (timing_result){.note = text_of("%s", p ? p->note : "it was not measured")};
    if (p->time.disturbed)
        return (timing_result){.note = text_of("its runs were disturbed")};
    return (timing_result){p->time.mean, .speedup = base ? speedup_over(base, p).value : 0};
}

/* A workload may round a size, and two to the same one. */
static size_t size_as_measured(const grading *g, size_t index) {
    problem p = {g->load.workload, g->load.workload->cases[0], g->load.type, .n = g->run.sizes[index]};
    problem_choose(&p, NULL);
    return p.n;
}

static void take_times(grade *x, const grading *g, const section *in, const series *line) {
    const point *failure = first_failure(line);
    if (failure) {
        x->check.verdict = x->check.aspects[ANSWER] = FAIL;
        x->check.finding_count = 0;
        x->check.reason = text_of("at the size %s, %s", size_text(failure->n).s, failure->note);
        return;
    }
    x->times = allocate(g->run.size_count, sizeof *x->times);
    for (size_t i = 0; i < g->run.size_count; i++)
        x->times[i] = result_at(in, line, size_as_measured(g, i));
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
    enum { TRIES = 3 };
    for (int left = TRIES;; result_set_free(s)) {
        *s = (result_set){0};
        if (!measure(g, folder, chosen, checks, e) || !result_set_load(s, &folder, 1, e))
            return false;
        if (--left == 0 || !any_disturbed(s))
            return true;
    }
}

bool time_card(report_card *card, const grading *g, const bool chosen[], const check_result checks[],
               error *e) {
    char *own = folder_of_student(g, card->student), *folder = new_text("%s/results", own);
    result_set s = {0};
    bool ok = measure_calmly(&s, g, folder, chosen, checks, e);
    for (grade *x = card->grades; ok && x < card->grades + card->count; x++)
        EACH_SECTION (in, &s)
            EACH_SERIES (line, in)
                if (x->check.verdict == PASS && !x->times && same(line->kernel->name, x->variant->name))
                    take_times(x, g, in, line);
    result_set_free(&s);
    free(folder);
    free(own);
    return ok;
}
