/* Turns each kernel's sweep into its verdict. */
#include "check/check.h"

#include "base/alloc.h"
#include "calling/listing.h"
#include "check/causes.h"
#include "check/diagnose.h"
#include "check/upper_bits.h"
#include "registry/library.h"
#include "workload/shape.h"

const char *const verdict_names[] = {"PENDING", "PASS", "FAIL", "SKIP"};

/* A kernel that is wrong at every length has one mistake, not one for each aspect that it fails. */
static bool repeats_another(const check_result *r, const sweep *s, aspect a) {
    const finding *f = &s->aspects[a].first;
    if (is_longer_repeat(s, a) && !f->fault.cause.s[0])
        return true;
    for (const finding *earlier = r->findings; earlier < r->findings + r->finding_count; earlier++) {
        bool has_cause = f->fault.cause.s[0], same_symptom = same(earlier->fault.what.s, f->fault.what.s);
        if ((has_cause && same(earlier->fault.cause.s, f->fault.cause.s)) ||
            (same_symptom && (!has_cause || earlier->where.n == f->where.n)))
            return true;
    }
    return false;
}

static void gather_findings(check_result *r, const sweep *s) {
    static const aspect order[ASPECT_COUNT] = {RACES, EMPTY, TAILS, BOUNDS, ANSWER, ALIGNMENT, CONVENTION};
    for (const aspect *a = order; a < order + ASPECT_COUNT; a++) {
        if (!s->aspects[*a].failed || repeats_another(r, s, *a))
            continue;
        finding *slot = &r->findings[r->finding_count++];
        for (; slot > r->findings && slot[-1].where.n > s->aspects[*a].first.where.n; slot--)
            slot[0] = slot[-1];
        *slot = s->aspects[*a].first;
    }
}

/* ", with a 4 bytes past a cache line and b 16 bytes" */
static text misalignments(const scenario *at, const variant *v) {
    text t = {""};
    for (size_t i = 0; i < MAX_ARRAYS; i++)
        if (at->place[i] > 0)
            text_append(&t, t.s[0] ? " and %s %zu bytes" : ", with %s %zu bytes past a cache line",
                        v->workload->arrays[i].name,
                        (size_t)at->place[i] * element_bytes(&(problem){v->workload, .type = v->type}, i));
    return t;
}

static void say_where(finding *f, const variant *v) {
    const scenario *at = &f->where;
    f->fault.what = text_of("at %s, %s%s%s", scenario_size_text(at, v).s, f->fault.what.s,
                            crash_site(v->isa, &f->crash).s, misalignments(at, v).s);
    text form = text_of("%s", v->workload->cases[1] && at->case_name ? at->case_name : "");
    if (at->shape.rank && has_shaped_cases(v->workload))
        text_join(&form, ", ", text_of("shape %s", shape_text(&at->shape).s).s);
    if (at->side)
        text_join(&form, ", ", text_of("blocks of side %zu", at->side).s);
    if (at->in_place)
        text_join(&form, ", ", "in place");
    if (at->hinted)
        text_join(&form, ", ", text_of("with the hint '%s'", v->workload->hint).s);
    if (v->launch.form != A_LAUNCHER)
        text_join(&form, ", ", launch_text(&v->launch, at->block, v->workload).s);
    else if (at->block)
        text_join(&form, ", ", text_of("%d threads a block", at->block).s);
    if (at->vector_bits && at->vector_bits != v->isa->vector_lengths[0])
        text_join(&form, ", ", text_of("with vectors of %d bits", at->vector_bits).s);
    if (form.s[0])
        text_append(&f->fault.what, " (%s)", form.s);
}

static void judge_aspects(check_result *r, const sweep *s) {
    for (aspect a = 0; a < ASPECT_COUNT; a++)
        r->aspects[a] = s->aspects[a].failed                                            ? FAIL
                        : s->aspects[a].tried && !s->skipped.s[0] && !s->cut_short.s[0] ? PASS
                                                                                        : SKIP;
}

/* Experiments that ran out of time show nothing, so the sweep's own findings then stand alone. */
static fault find_causes(sweep *s, call_options options) {
    if (s->cut_short.s[0])
        return (fault){0};
    const sweep as_swept = *s;
    separate_upper_bits(s, &options);
    const fault misdeclared = diagnose(s, &options);
    if (!workers_are_overdue())
        return misdeclared;
    *s = as_swept;
    return (fault){0};
}

static void explain_failure(check_result *r, sweep *s, const call_options *options) {
    fault misdeclared = find_causes(s, *options);
    judge_aspects(r, s);
    gather_findings(r, s);
    if (misdeclared.what.s[0])
        r->finding_count = 1;
    for (size_t i = 0; i < r->finding_count; i++)
        say_where(&r->findings[i], s->variant);
    if (misdeclared.what.s[0]) {
        r->aspects[CONVENTION] = FAIL;
        text_join(&r->findings[0].fault.what, "; ", misdeclared.what.s);
        r->findings[0].fault.cause = misdeclared.cause;
    }
    r->reason = r->finding_count ? r->findings[0].fault.what : text_of("it %s", s->cut_short.s);
    r->may_be_timed_leniently =
        !misdeclared.what.s[0] && !s->cut_short.s[0] && !(s->hung && s->aspects[ANSWER].closed);
}

/* Work on another stream races with the check, so the other findings mean little; and its time would be
 * false. */
static void blame_stray_work(check_result *r, const sweep *s) {
    r->findings[r->finding_count++] = s->aspects[CONVENTION].first;
    say_where(r->findings, s->variant);
    r->reason = r->findings[0].fault.what;
}

static text range_text(const sweep *s, size_t least) {
    const workload *w = s->variant->workload;
    if (w->rank > 1 || has_fixed_size(w))
        return text_of("on arrays of %s%s elements", w->rank ? "up to " : "", size_text(s->longest).s);
    return text_of("%s from %zu to %s", w->rank ? dimension_names(w).s : "n",
                   w->rank ? square_shape(w, least, 0).extent[0] : least, size_text(s->longest).s);
}

/* ", under qemu with vectors of 128, 256 and 1024 bits"; or "" */
static text emulation_text(const variant *v, const call_options *options) {
    text lengths = {""};
    for (const int *bits = v->isa->vector_lengths; has_scalable_vectors(v) && *bits && !options->only_call;
         bits++)
        text_join(&lengths, bits[1] ? ", " : " and ", text_of("%d", *bits).s);
    return text_of(!is_emulated(v->isa) ? "%.0s"
                   : lengths.s[0]       ? ", under qemu with vectors of %s bits"
                                        : ", under qemu%s",
                   lengths.s);
}

static void conclude(check_result *r, sweep *s, const call_options *options) {
    const kernel_file *file = s->variant->file;
    r->verdict = is_broken(file) || sweep_failed(s) ? FAIL : s->skipped.s[0] ? SKIP : PASS;
    r->library = s->library;
    r->is_simulated = s->is_simulated;
    r->warning = s->aspects[RACES].failed ? (text){""} : s->warning;
    if (s->variant->launch.is_a_guess && r->verdict == FAIL && !s->aspects[RACES].failed)
        text_join(&r->warning, "; ",
                  "no launch that was tried is right, so this one is a guess: --launch gives the real one");
    if (file && file->warning.s[0])
        text_join(&r->warning, "; ", file->warning.s);
    if (s->cut_short.s[0] && sweep_has_findings(s))
        text_join(&r->warning, "; ", text_of("its check was not finished, since it %s", s->cut_short.s).s);
    r->reference_failed = s->reference_failed;
    judge_aspects(r, s);
    if (is_broken(file))
        r->reason = text_of("%s", file->problem.text);
    else if (s->variant->on_gpu && s->aspects[CONVENTION].failed)
        blame_stray_work(r, s);
    else if (r->verdict == FAIL)
        explain_failure(r, s, options);
    else if (r->verdict == SKIP)
        r->reason = s->skipped;
    else if (options->only_call)
        r->reason = text_of("right in the call %s", options->only_call);
    else if (s->variant->workload->problems->fits && options->shape.rank)
        r->reason = text_of("%zu calls on the shape %s", s->calls, shape_text(&options->shape).s);
    else if (options->file.digest)
        r->reason = text_of("%zu calls on %s", s->calls, options->file.name.s);
    else
        r->reason = text_of("%zu calls, %s", s->calls, range_text(s, options->least).s);
    if (r->verdict == PASS && !is_judged_on(s->variant, DATA_REAL) && !options->only_call)
        text_append(&r->reason, ", on exact data only");
    if (r->verdict == PASS && s->variant->launch.form != A_LAUNCHER)
        text_append(
            &r->reason, ", %s",
            launch_text(&s->variant->launch, block_size_at(s->variant, options, 0), s->variant->workload).s);
    if (r->verdict == PASS)
        text_append(&r->reason, "%s",
                    s->is_simulated ? ", on the simulator" : emulation_text(s->variant, options).s);
}

/* Where both have run, the GPU's sweep is the longer, but only the simulator sees races. */
static check_result from_both(check_result on_gpu, const check_result *simulated) {
    on_gpu.aspects[RACES] = simulated->aspects[RACES];
    if (simulated->verdict == SKIP)
        text_join(&on_gpu.warning, "; ",
                  text_of("races were not looked for, since %s", simulated->reason.s).s);
    else if (simulated->verdict == FAIL)
        text_join(&on_gpu.warning, "; ",
                  text_of("as built for sm_75, it fails on the simulator %s", simulated->reason.s).s);
    else if (simulated->warning.s[0])
        on_gpu.warning = simulated->warning;
    if (simulated->verdict == PASS && on_gpu.verdict == PASS)
        text_append(&on_gpu.reason, ", and with no race on the simulator");
    return on_gpu;
}

/* Code that tests __CUDA_ARCH__ need not work on the simulator's sm_75 at all. A GPU then has the last word
 * on anything but a race. */
static bool is_final(const check_result *simulated, const variant *v) {
    return simulated->verdict == FAIL && (!v->file->differs_by_gpu || simulated->aspects[RACES] == FAIL);
}

/* A loaded GPU kernel meets the simulator first, so that its verdict does not depend on the machine, and then
 * the GPU. A built-in one meets the simulator only if there is no GPU, and then briefly. */
static void check_on_the_other(check_result *r, sweep *s, call_options options) {
    const bool was_simulated = s->is_simulated, lacked_gpu = s->lacks_gpu;
    if (options.simulates || !can_be_simulated(s->variant) ||
        (was_simulated ? is_final(r, s->variant) : !lacked_gpu))
        return;
    check_result other = {0};
    options.simulates = !was_simulated;
    *s = (sweep){s->variant, .budget.is_small = !is_users(s->variant)};
    sweep_some(s, 1, &options);
    conclude(&other, s, &options);
    const check_result simulated = was_simulated ? *r : other, on_gpu = was_simulated ? other : *r;
    *r = lacked_gpu || s->lacks_gpu ? simulated : from_both(on_gpu, &simulated);
    if (r->is_simulated && r->verdict == SKIP && !r->reference_failed)
        r->reason = text_of("%s, and %s", on_gpu.reason.s, simulated.reason.s);
}

check_result *check_variants(const bool chosen[], const call_options *options,
                             void (*show)(const variant *, const check_result *, const void *),
                             const void *context) {
    size_t bytes = variant_count() * sizeof(sweep), count = 0;
    sweep *sweeps = shared_allocate(bytes);
    check_result *results = allocate(variant_count(), sizeof *results);
    for (size_t i = 0; i < variant_count(); i++)
        if (chosen[i])
            sweeps[count++].variant = variant_at(i);
    for (size_t next = 0; next < count;) {
        call_options first = *options;
        first.simulates |= sweeps[next].variant->file && can_be_simulated(sweeps[next].variant);
        for (size_t end = next + sweep_some(sweeps + next, count - next, &first); next < end; next++) {
            const variant *v = sweeps[next].variant;
            check_result *r = &results[variant_index(v)];
            conclude(r, &sweeps[next], &first);
            check_on_the_other(r, &sweeps[next], *options);
            if (r->verdict == PASS && r->warning.s[0])
                text_append(&r->reason, "; warning: %s", r->warning.s);
            if (show)
                show(v, r, context);
        }
    }
    shared_free(sweeps, bytes);
    return results;
}

bool refuse_reference(const variant *v, const check_result *result, error *e) {
    return BAD_INPUT(e,
                     "%s: %s; mend it, or narrow what it is given with the pragmas length, values, least, "
                     "multiple and before",
                     v->workload->name, result->reason.s);
}

bool reference_held(const check_result results[], error *e) {
    for (size_t i = 0; i < variant_count(); i++)
        if (results[i].reference_failed)
            return refuse_reference(variant_at(i), &results[i], e);
    return true;
}
