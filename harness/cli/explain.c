/* The command explain. */
#include "cli/commands.h"

#include "base/alloc.h"
#include "cli/verdicts.h"
#include "explain/explain.h"
#include "report/prose/profile.h"
#include "results/survey.h"
#include <math.h>
#include <stdlib.h>

/* Each CPU kernel is set against the one before it, and a user's against optimised C. */
static const profile *counterpart(const profile_list *list, const profile *p, const variant *v) {
    const profile *found = NULL;
    for (const profile *other = list->items; other < p; other++) {
        if (!is_of_cpu(other) || other->case_name != p->case_name || other->workload != p->workload ||
            other->type != p->type)
            continue;
        found = other;
        if (v->role == ROLE_USER && variant_named(v->workload, v->type, other->variant)->role == ROLE_C)
            break;
    }
    return found;
}

static void print_profile(const profile_list *list, const profile *p, const group *g, const variant *v) {
    const page out = {.out = stdout};
    const profile *other = is_of_cpu(p) ? counterpart(list, p, v) : NULL;
    write_profile(&out, p, text_of("== %s %s %s", case_text(&g->problem).s, p->type, p->variant).s);
    if (!other)
        return;
    char *difference = difference_between(p, other, (double)NAN);
    page_paragraph(&out, "%s against %s. %s", p->variant, other->variant, difference);
    free(difference);
}

static void explain_group(profile_list *list, const group *g, const check_result checks[],
                          const explain_setting *setting, bool aloud) {
    for (const cell *c = g->cells; c < g->cells + g->cell_count; c++) {
        size_t first = list->count;
        if (can_be_explained(g, c, checks))
            explain_kernel(list, g, c->variant, setting);
        for (size_t i = first; i < list->count && aloud; i++)
            print_profile(list, &list->items[i], g, c->variant);
    }
}

profile_list explain_plan(const options *o, const plan *p, const check_result checks[], const facts *machine,
                          bool aloud) {
    const explain_setting setting = {&o->run.calls, o->load.reference.given ? o->load.reference.path.s : NULL,
                                     facts_get(machine, "gpu_architecture"),
                                     aloud && o->run.selection.variants};
    profile_list list = {0};
    for (const group *g = p->groups; g < p->groups + p->count; g++)
        if (is_explained(p, g))
            explain_group(&list, g, checks, &setting, aloud);
    return list;
}

/* With --csv, a verdict goes to stderr, where it spoils nothing. */
static void print_if_left_out(const variant *v, const check_result *result, const void *context) {
    const options *o = context;
    if (result->verdict == PASS || (result->verdict == SKIP && v->on_gpu))
        return;
    if (o->csv)
        fprintf(stderr, "%s %s %s %s: %s\n", verdict_names[result->verdict], v->workload->name,
                type_names[v->type], v->name, result->reason.s);
    else
        print_check(v, result, o);
}

static void explain_checked(const options *o, const bool chosen[], const check_result checks[]) {
    facts machine = {0};
    for (size_t i = 0; i < variant_count() && !machine.count; i++)
        if (chosen[i] && variant_at(i)->on_gpu)
            survey_machine(&machine);
    plan p = plan_make(&o->run, chosen);
    profile_list list = explain_plan(o, &p, checks, &machine, !o->csv);
    if (o->csv)
        write_profiles(stdout, &list, NULL);
    profiles_free(&list);
    plan_free(&p);
    facts_free(&machine);
}

bool command_explain(const options *o, error *e) {
    bool *chosen = select_for_calls(o, e);
    if (!chosen)
        return false;
    check_result *checks = check_variants(chosen, &o->run.calls, print_if_left_out, o);
    size_t failed = 0;
    for (size_t i = 0; i < variant_count(); i++)
        failed += checks[i].verdict == FAIL;
    for (size_t i = 0; loaded_file_at(i); i++)
        if (is_unregistered(loaded_file_at(i))) {
            fprintf(o->csv ? stderr : stdout, "FAIL %s\n", problem_text(loaded_file_at(i)).s);
            failed++;
        }
    bool ok = reference_held(checks, e);
    if (ok)
        explain_checked(o, chosen, checks);
    free(checks);
    free(chosen);
    return ok && (!failed || FAILED(e, "%zu %s failed the check, and a wrong kernel is not explained", failed,
                                    failed == 1 ? "kernel" : "kernels"));
}
