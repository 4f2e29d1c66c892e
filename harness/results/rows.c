#include "results/rows.h"

#include "base/table.h"
#include "registry/library.h"
#include "workload/shape.h"
#include <math.h>

void write_variant_row(FILE *out, const char *machine, const variant *v, const check_result *check) {
    const isalab_variant *d = v->declared;
    fprintf(out, "%s,%s,%s,", machine, d->workload, d->type);
    csv_field(out, v->name);
    fprintf(out, "%s,%s,", d->language, role_names[v->role]);
    csv_field(out, d->cpu_flags);
    csv_field(out, check->library.s);
    csv_field(out, d->about ? d->about : "");
    csv_last_field(out, v->file ? v->file->path : "");
}

void write_sweep_row(FILE *out, const char *machine, const variant *v, const check_result *check) {
    fprintf(out, "%s,%s,,%s,", machine, v->workload->name, type_names[v->type]);
    csv_field(out, v->name);
    fprintf(out, ",,,,,,,%s,,,,", verdict_names[check->verdict]);
    csv_field(out, check->reason.s);
    fputs(",,,,,,,,\n", out);
}

static text or_empty(int number) {
    return number ? text_of("%d", number) : (text){""};
}

static text params_text(const problem *p, const cell *c) {
    text params = text_of("%s", c->in_place ? IN_PLACE_PARAMS : "");
    if (p->shape_is_given)
        text_join(&params, " ", text_of(SHAPE_PARAM "%s", shape_text(&p->shape).s).s);
    if (c->side)
        text_join(&params, " ", text_of(SIDE_PARAM "%zu", c->side).s);
    if (p->digest)
        text_join(&params, " ", text_of(FILE_PARAM "%08x", p->digest).s);
    return params;
}

static void write_keys(FILE *out, const char *machine, const group *g, const cell *c) {
    const problem *p = &g->problem;
    fprintf(out, "%s,%s,%s,%s,", machine, p->workload->name, p->case_name, type_names[p->type]);
    csv_field(out, c->variant->name);
    fprintf(out, "%zu,%s,%s,%s,%s,%s,", p->n, params_text(p, c).s, or_empty(c->threads).s,
            or_empty(c->block).s, memory_names[c->memory], c->cold ? "cold" : "warm");
}

/* An index array that is not in use still has one element. */
static size_t index_bytes(const problem *p) {
    size_t bytes = 0;
    for (size_t i = 0; i < array_count(p->workload); i++)
        bytes += p->workload->arrays[i].is_index && length_of(p, i) > 1 ? bytes_of(p, i) : 0;
    return bytes;
}

void write_check_row(FILE *out, const char *machine, const group *g, const cell *c, const outcome *o) {
    write_keys(out, machine, g, c);
    fprintf(out, "%zu,%s,", g->number, verdict_names[o->verdict]);
    if (o->verdict == PASS)
        fprintf(out, "%s,%s,", o->result.s, o->expected.s);
    else
        fputs(",,", out);
    if (o->verdict == PASS && isfinite(o->rounding_error))
        fprintf(out, "%.3e", o->rounding_error);
    fputc(',', out);
    csv_field(out, o->note.s);
    csv_field(out, o->verdict == PASS ? o->output.s : "");
    fprintf(out, o->verdict == PASS && c->variant->on_gpu ? "%zu," : ",", o->scratch_bytes);
    fprintf(out, "%.0zu,%.0zu,%s,%s", index_bytes(&g->problem), o->side, shape_text(&g->problem.shape).s,
            cost_of(&g->problem).flops > 0 ? type_names[flop_type(&g->problem)] : "");
    for (error_kind kind = 0; kind < ERROR_KINDS; kind++)
        fprintf(out, o->verdict == PASS && o->has_error[kind] ? ",%.3e" : ",", o->errors[kind]);
    fputc('\n', out);
}

static text seconds_or_empty(double seconds) {
    return seconds > 0 ? text_of("%.6e", seconds) : (text){""};
}

/* The total, and then each of its phases and steps. */
static void write_run(FILE *out, const char *machine, const group *g, const cell *c, const outcome *o,
                      size_t run, bool counts) {
    const sample *x = &o->samples[run];
    const char *status = counts ? "ok" : SET_ASIDE;
    row_flags flags = {o->in_cache,         x->throttled, o->lenient,
                       o->periodic,         x->preempted, .stalled = x->stall > 0,
                       .retry = x->is_retry};
    write_keys(out, machine, g, c);
    fprintf(out, "total,%zu,%zu,%zu,%zu,%.6e,%s,%s,", g->number, run, x->calls, useful_bytes(&g->problem),
            x->seconds, flags_text(flags).s, status);
    csv_field(out, counts ? o->note.s : text_of("of round %zu", x->round).s);
    fprintf(out, "%s,%s,%.0zu,%s\n", seconds_or_empty(x->ceiling_seconds).s,
            seconds_or_empty(x->rate_baseline_seconds).s, (size_t)fmax(0, cost_of(&g->problem).flops),
            seconds_or_empty(x->bare_seconds).s);
    for (size_t i = 0; i < PHASE_COUNT + MOST_STEPS; i++) {
        double seconds = i < PHASE_COUNT ? x->phases[i] : x->steps[i - PHASE_COUNT];
        if (seconds <= 0)
            continue;
        write_keys(out, machine, g, c);
        csv_field(out, i < PHASE_COUNT ? phase_names[i] : o->step_names[i - PHASE_COUNT]);
        fprintf(out, "%zu,%zu,1,0,%.6e,,%s,,,,,\n", g->number, run, seconds, status);
    }
}

void write_sample_rows(FILE *out, const char *machine, const group *g, const cell *c, const outcome *o,
                       size_t runs) {
    if (o->verdict != PASS) {
        write_keys(out, machine, g, c);
        fprintf(out, "total,%zu,,,%zu,,,%s,", g->number, useful_bytes(&g->problem),
                o->verdict == SKIP ? "skip" : "fail");
        csv_field(out, o->note.s);
        fputs(",,,\n", out);
        return;
    }
    if (!isnan(o->prepare_seconds)) {
        write_keys(out, machine, g, c);
        fprintf(out, "prepare,%zu,0,1,0,%.6e,,ok,,,,,\n", g->number, o->prepare_seconds);
    }
    for (size_t run = 0; run <= runs + o->set_aside; run++)
        write_run(out, machine, g, c, o, run, run <= runs);
}
