/* The commands list and check. */
#include "cli/commands.h"

#include "base/alloc.h"
#include "cli/verdicts.h"
#include "plan/selection_errors.h"
#include <stdio.h>
#include <stdlib.h>

static bool all_passed(size_t failed, error *e) {
    return !failed || FAILED(e, "%zu %s failed", failed, failed == 1 ? "kernel" : "kernels");
}

static bool *select_or_refuse(const options *o, error *e) {
    return selection_is_sound(&o->run.selection, e) ? select_variants(&o->run.selection, e) : NULL;
}

bool command_list(const options *o, error *e) {
    bool *chosen = select_or_refuse(o, e);
    if (!chosen)
        return false;
    const char *const columns = "%-8s %-4s %-14s %-8s %-6s %-12s %s\n";
    size_t failed = 0;
    printf(columns, "workload", "type", "variant", "language", "role", "needs", "description");
    for (size_t i = 0; i < variant_count(); i++) {
        const variant *v = variant_at(i);
        const isalab_variant *d = v->declared;
        const char *needs = v->on_gpu ? "a GPU" : d->cpu_flags[0] ? d->cpu_flags : "-";
        text about = is_broken(v->file) ? problem_text(v->file) : text_of("%s", d->about ? d->about : "");
        if (chosen[i])
            printf(columns, d->workload, d->type, v->name, d->language, role_names[v->role], needs, about.s);
        failed += chosen[i] && is_broken(v->file);
    }
    free(chosen);
    return all_passed(failed + print_unregistered_files(), e);
}

/* `check --reference` with no kernel of the user's is the instructor's question: how good is this check? */
static void review(const variant *v, const options *o, bool at_length) {
    size_t count = 0;
    scenario *all = at_length ? scenarios_for(v, &o->run.calls, &count) : NULL;
    problem *problems = allocate(count, sizeof *problems);
    for (size_t i = 0; i < count; i++)
        problems[i] = problem_of(v, &all[i], &o->run.calls);
    v->workload->problems->review(v->workload, problems, count);
    free(problems);
    free(all);
}

/* The notes go to stderr, where they spoil no CSV. */
static bool *select_and_review(const options *o, bool at_length, error *e) {
    bool *chosen = select_or_refuse(o, e);
    const workload *last = NULL;
    for (size_t i = 0; chosen && i < variant_count(); i++) {
        if (!chosen[i] || variant_at(i)->workload == last)
            continue;
        if (!workload_open(last = variant_at(i)->workload, e)) {
            free(chosen);
            return NULL;
        }
        if (last->problems->review)
            review(variant_at(i), o, at_length);
    }
    return chosen;
}

bool *select_for_calls(const options *o, error *e) {
    return select_and_review(o, false, e);
}

static bool call_suits(const bool chosen[], const call_options *o, error *e) {
    scenario s;
    for (size_t i = 0; i < variant_count() && o->only_call; i++) {
        if (!chosen[i])
            continue;
        if (!scenario_parse(&s, variant_at(i), o->only_call, e))
            return false;
        if (o->shape.rank && s.n != isalab_elements(&o->shape))
            return BAD_INPUT(e, "--call '%s' does not match --shape, which has %zu elements", o->only_call,
                             isalab_elements(&o->shape));
        s.case_name = o->file.digest ? FILE_CASE : NULL;
        size_t n =
            (s.draw && s.data != DATA_DRAWN) || o->file.digest ? problem_of(variant_at(i), &s, o).n : s.n;
        if (n != s.n)
            return BAD_INPUT(e, "--call '%s' does not match its tasks, which have %zu elements", o->only_call,
                             n);
    }
    return true;
}

bool command_check(const options *o, error *e) {
    bool *chosen =
        select_and_review(o, o->load.reference.given && !o->load.paths.count && !o->run.calls.only_call, e);
    if (!chosen || !call_suits(chosen, &o->run.calls, e)) {
        free(chosen);
        return false;
    }
    if (o->csv)
        print_grade_header();
    check_result *results = check_variants(chosen, &o->run.calls, o->csv ? print_grade : print_check, o);
    size_t failed = o->csv ? print_unregistered_grades() : print_unregistered_files();
    for (size_t i = 0; i < variant_count(); i++)
        failed += results[i].verdict == FAIL;
    bool ok = reference_held(results, e) && all_passed(failed, e);
    free(results);
    free(chosen);
    return ok;
}
