/* Runs the experiments in a worker, and brings their findings back to the parent. */
#include "reference/probe/probe.h"

#include "platform/worker.h"
#include "reference/probe/experiments.h"

typedef struct {
    trial trial;
    bool ok;
    traits found;
    error error; /* its words follow the name of the function */
} probe;

static void adopt_traits(reference *r) {
    r->is_probed = true;
    reference_apply_traits(r);
    r->workload.plain = plain_dimensions(r);
}

static void run_probe(void *argument) {
    probe *out = argument;
    trial *t = &out->trial;
    reference *r = t->reference;
    error *e = &out->error;
    worker_silence();
    if (!find_fixed_lengths(t, e) || !find_domain(t, e) || !find_scales(t, e))
        return;
    find_constants(t);
    if (!find_lengths(t, e) || !find_outputs(t, e) || (r->described->is_product && !confirm_product(t, e)))
        return;
    find_split(t);
    adopt_traits(r);
    if (!find_growth(t, e))
        return;
    find_plants(t);
    find_weak_size(t);
    out->found = r->traits;
    out->ok = true;
}

bool reference_probe(const workload *w, error *e) {
    reference *r = w->own;
    if (r->is_probed)
        return true;
    probe *p = shared_allocate(sizeof *p);
    p->trial = (trial){r, .problem.workload = w};
    worker_end end = worker_run(run_probe, p, NULL);
    if (!end.finished)
        error_set(&p->error, EXIT_USAGE, "%s at %s%s", end.why.s, problem_size_text(&p->trial.problem).s,
                  end.timed_out ? ". Look for a loop that does not end; an integer that is no size needs "
                                  "'#pragma isalab values(NAME, LOW..HIGH)'"
                                : "");
    bool ok = (end.finished && p->ok) ||
              BAD_INPUT(e, "%s: the reference %s %s", r->described->source, w->name, p->error.text);
    if (ok) {
        r->traits = p->found;
        adopt_traits(r);
    }
    shared_free(p, sizeof *p);
    return ok;
}
