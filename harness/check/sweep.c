/* Makes the calls of a sweep in workers, and notes what each showed. */
#include "check/sweep.h"

#include "base/hash.h"
#include "base/system.h"
#include "calling/listing.h"
#include "check/answer.h"
#include "platform/clock.h"
#include "registry/library.h"
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

const char *const aspect_names[ASPECT_COUNT] = {"answer", "tails",      "n_zero", "alignment",
                                                "bounds", "convention", "races"};

bool sweep_has_findings(const sweep *s) {
    for (aspect a = 0; a < ASPECT_COUNT; a++)
        if (s->aspects[a].failed)
            return true;
    return false;
}

bool sweep_failed(const sweep *s) {
    return sweep_has_findings(s) || s->cut_short.s[0];
}

bool answer_failed(const sweep *s) {
    bool any = s->cut_short.s[0];
    for (aspect a = ANSWER; a <= ALIGNMENT; a++)
        any = any || s->aspects[a].failed;
    return any;
}

aspect by_length(const sweep *s, const scenario *at) {
    bool has_tail = at->n % s->plain.n;
    for (size_t d = 0; d < s->plain.shape.rank && at->shape.rank; d++)
        has_tail = has_tail || at->shape.extent[d] % s->plain.shape.extent[d];
    return at->n == 0 ? EMPTY : has_tail ? TAILS : ANSWER;
}

/* Real-valued data, which comes later at each length, can tell more about a wrong answer. */
static void blame(sweep *s, aspect a, const fault *f, const crash *c, bool was_seen) {
    finding *first = &s->aspects[a].first;
    if (!f->what.s[0])
        return;
    if (!s->aspects[a].failed)
        *first = (finding){a, s->scene.scenario, *f, .crash = c ? *c : (crash){0}, .was_seen = was_seen};
    else if (!first->fault.cause.s[0] && first->where.n == s->scene.scenario.n)
        first->fault.cause = f->cause;
    s->aspects[a].failed = true;
}

static void blame_answer(sweep *s, aspect a, const attempt_record *seen, const crash *c) {
    const scenario *at = &s->scene.scenario;
    bool is_first = !s->aspects[a].failed;
    blame(s, a, seen->race.what.s[0] ? &seen->race : &seen->answer, c, seen->was_seen);
    s->aspects[a].wrong_on |= 1u << at->data;
    s->last_wrong = a == ALIGNMENT ? s->last_wrong : at->n + 1;
    if (is_first && at->n && !seen->was_seen && (!seen->died || at->data != DATA_EXACT))
        s->aspects[a].first.data = data_text(&s->scene.problem);
    if (is_first)
        s->aspects[a].first.wrote_nothing = seen->wrote_nothing;
}

/* One mistake should fail one aspect. So all that goes wrong at n = 0, short of the convention, counts as
 * that. */
static void take_note(sweep *s, const attempt_record *seen, const crash *c) {
    const scenario *at = &s->scene.scenario;
    bool wrong = seen->answer.what.s[0];
    aspect setting = at->n && is_misaligned(at, &s->scene.problem) ? ALIGNMENT : by_length(s, at);
    aspect outside = at->n ? BOUNDS : EMPTY;
    blame(s, CONVENTION, &seen->convention, c, seen->was_seen);
    blame(s, RACES, &seen->race, c, true);
    blame(s, outside, &seen->bounds, c, seen->was_seen);
    s->met_wrong_side = s->met_wrong_side || seen->met_wrong_side;
    if (wrong)
        blame_answer(s, setting, seen, c);
    if (seen->died) {
        s->aspects[wrong                    ? setting
                   : seen->race.what.s[0]   ? RACES
                   : seen->bounds.what.s[0] ? outside
                                            : setting]
            .closed = true;
    } else {
        s->aspects[setting].tried = true;
        s->aspects[BOUNDS].tried |= at->n && (is_at_edge(at) || s->is_simulated);
        s->aspects[CONVENTION].tried |= !s->variant->on_gpu || s->is_simulated;
        s->aspects[RACES].tried |= s->is_simulated;
        s->warning = s->warning.s[0] ? s->warning : seen->warning;
    }
    s->digest = scramble(s->digest + seen->digest);
    if (!wrong && !seen->died && (!s->right_answers || seen->digest != s->last_right)) {
        s->right_answers++;
        s->last_right = seen->digest;
    }
}

static bool is_closed(const sweep *s, const scenario *at, const problem *p) {
    return s->aspects[ANSWER].closed || s->aspects[by_length(s, at)].closed ||
           (s->aspects[ALIGNMENT].closed && is_misaligned(at, p)) ||
           (s->aspects[BOUNDS].closed && is_at_edge(at));
}

/* A wrong answer takes long to judge, since all that could excuse it is tried. So once an aspect has failed,
 * only the calls that can say more are judged: those on a dataset on which it has not, and misaligned ones at
 * a length that was right. */
static bool can_tell_more(const sweep *s, const scenario *at, const problem *p) {
    const aspect length = by_length(s, at);
    if (!s->aspects[length].failed || at->times)
        return true;
    if (is_misaligned(at, p))
        return s->last_wrong != at->n + 1 && !s->aspects[ALIGNMENT].failed && !s->aspects[ANSWER].failed;
    return at->data != DATA_DRAWN && !(s->aspects[length].wrong_on >> at->data & 1);
}

/* The simulator's usual order of warps is the hardest on a race. Whether the rest of such a kernel is right
 * shows only if they run in step. */
static void attempt_in_sweep(sweep *s, tester *t, const scenario *at, const problem *p,
                             attempt_record *seen) {
    const bool is_judged = t->options->trying.compares_answers || can_tell_more(s, at, p);
    t->runs_in_step = s->aspects[RACES].failed;
    attempt(t, at, is_judged, seen);
    if (seen->race.what.s[0] && !t->runs_in_step && !t->options->is_aloud) {
        blame(s, RACES, &seen->race, NULL, true);
        t->runs_in_step = true;
        attempt(t, at, is_judged, seen);
    }
    spend(&s->budget, at, p, seen->steps);
    s->budget.is_small = s->budget.is_small || sweep_has_findings(s);
}

/* Alignment is blamed only for an answer that is right on the same data with aligned arrays. */
static void try_scenario(sweep *s, tester *t, const scenario *at, const problem *p) {
    attempt_record seen, aligned;
    const size_t longest = s->longest;
    s->longest = MAX(longest, s->plain.shape.rank ? p->n : at->n);
    s->calls++;
    attempt_in_sweep(s, t, at, p, &seen);
    if ((s->skipped = seen.lack).s[0] || seen.is_broken_off) {
        s->longest = longest;
        s->calls--;
        return;
    }
    if (at->most_seconds > 0)
        s->best_speed = fmax(s->best_speed, cost_of(p).debug_seconds / seen.seconds);
    if (at->n && seen.answer.what.s[0] && is_misaligned(at, p) && !t->options->only_call) {
        const scene misaligned = s->scene;
        scenario twin = *at;
        memset(twin.place, 0, sizeof twin.place);
        attempt(t, &twin, true, &aligned);
        if (aligned.answer.what.s[0]) {
            blame_answer(s, by_length(s, at), &aligned, NULL);
            seen.answer = (fault){0};
        }
        s->scene = misaligned;
    }
    take_note(s, &seen, NULL);
}

typedef struct {
    sweep *sweeps;
    size_t count;
    const call_options *options;
} sweep_job;

/* A shape that the user gave is not passed over in silence. The first few calls may all have stalled on a
 * busy machine, so they rule out only a call that would take long. */
static bool is_quick_enough(sweep *s, const scenario *at, const problem *p, tester *t) {
    enum { CALLS_TO_TRUST = 8, LONG_SECONDS = 1 };
    t->expected_seconds =
        at->most_seconds > 0 ? cost_of(p).debug_seconds / (s->best_speed > 0 ? s->best_speed : 1) : 0;
    if (t->expected_seconds <= at->most_seconds || s->best_speed == 0 ||
        (s->calls < CALLS_TO_TRUST && t->expected_seconds <= LONG_SECONDS))
        return true;
    if (t->options->shape.rank) {
        problem whole = *p;
        problem_choose_shape(&whole, t->options->shape);
        double seconds = cost_of(&whole).debug_seconds / s->best_speed;
        s->skipped = text_of("it would take about %s a call; give --call-limit %.0f to check it",
                             duration_text(seconds).s, ceil(8 * seconds));
    }
    return false;
}

static bool is_worth_trying(sweep *s, const scenario *at, const problem *p, tester *t, text *declined) {
    return !is_closed(s, at, p) && (is_judged_on(s->variant, at->data) || t->options->only_call) &&
           kernel_takes(&t->kernel, p, declined) && is_quick_enough(s, at, p, t);
}

static bool should_go_on(const sweep *s, const call_options *options) {
    return !s->skipped.s[0] && !(options->trying.stops_at_failure && answer_failed(s));
}

/* Makes the calls from the next up to `end`, with one runner. */
static void make_calls(sweep *s, const call_options *options, const scenario all[], size_t end,
                       text *declined) {
    tester t = {s->variant, options, &s->scene, .zeroed = s->zeroed | options->trying.extended};
    text note;
    const bool is_open = tester_open(&t, all + s->next, end - s->next, &note);
    *(is_open ? &s->library : &s->skipped) = note;
    s->lacks_gpu = t.kernel.lacks_gpu;
    for (; s->next < end && should_go_on(s, options); s->next++) {
        const scenario *at = &all[s->next];
        const problem p = problem_of(s->variant, at, options);
        t.step_budget = s->is_simulated && !options->only_call
                            ? steps_allowed(&s->budget, at, end - s->next, &p)
                            : (double)INFINITY;
        if (t.step_budget <= 0 || !is_worth_trying(s, at, &p, &t, declined))
            continue;
        try_scenario(s, &t, at, &p);
    }
    tester_close(&t);
}

/* A kernel that has hung once gets less time to do it again. An emulator's vectors keep one length for as
 * long as it runs. */
static void go_on(sweep *s, call_options options) {
    size_t count;
    scenario *all = scenarios_for(s->variant, &options, &count);
    text declined = text_of(NOT_ITS_SHAPE);
    s->is_simulated = options.simulates && s->variant->on_gpu;
    if (s->is_simulated && !options.only_call)
        count = shorten_sweep(s->variant, &options, all, count);
    if (s->hung && (options.call_limit == 0 || options.call_limit > 1))
        options.call_limit = 1;
    s->plain = plain_scenario(s->variant);
    for (size_t end = s->next; s->next < count && should_go_on(s, &options);) {
        while (end < count && all[end].vector_bits == all[s->next].vector_bits)
            end++;
        make_calls(s, &options, all, end, &declined);
    }
    if (!s->calls && !s->skipped.s[0])
        s->skipped = declined;
    free(all);
}

/* One worker serves many kernels, since CUDA takes long to start; but none after one that it cannot trust.
 * Verdicts are shown only when it ends, so it does that every few seconds. */
static void run_sweeps(void *argument) {
    const sweep_job *job = argument;
    const double seconds_a_worker = 4, deadline = clock_now() + seconds_a_worker;
    if (!job->options->is_aloud)
        worker_count_output();
    for (sweep *s = job->sweeps; s < job->sweeps + job->count && !is_broken(s->variant->file); s++) {
        go_on(s, *job->options);
        s->done = true;
        if (sweep_failed(s) || s->variant->file || clock_now() > deadline ||
            (s + 1 < job->sweeps + job->count && s[1].variant->file))
            break;
    }
}

static void note_death(sweep *s, const worker_end *end) {
    attempt_record seen;
    if (end->is_in_trouble) {
        s->skipped = text_of("its worker %s", end->why.s);
        s->done = true;
        return;
    }
    if (end->suspect == NO_SUSPECT) {
        blame(s, ANSWER, &(fault){.what = text_of("the worker %s", end->why.s)}, NULL, false);
        s->done = true;
        return;
    }
    if (end->suspect == THE_REFERENCE) {
        s->skipped = text_of("the reference %s at %s%s, when %s", end->why.s,
                             scenario_size_text(&s->scene.scenario, s->variant).s,
                             crash_site(host_isa(), &end->crash).s, data_text(&s->scene.problem).s);
        s->done = s->reference_failed = true;
        return;
    }
    autopsy(s->variant, &s->scene, end, &seen);
    s->scene.met_bad_gpu_address = false;
    s->hung = s->hung || end->timed_out;
    if (seen.lack.s[0]) {
        s->skipped = seen.lack;
        s->done = true;
    } else if (seen.is_the_emulators_fault) {
        s->warning =
            text_of("reads beyond its arrays were not looked for, since qemu loads more than a CPU does "
                    "for one of its instructions");
        s->aspects[BOUNDS].closed = true;
        s->aspects[BOUNDS].tried = false;
        s->next++;
    } else {
        take_note(s, &seen, &end->crash);
        s->next++;
    }
}

size_t sweep_some(sweep sweeps[], size_t count, const call_options *options) {
    size_t done = 0;
    sweeps[0].done = is_broken(sweeps[0].variant->file);
    while (!sweeps[0].done) {
        sweep_job job = {sweeps, count, options};
        worker_end end = {.finished = true};
        if (options->is_aloud && is_being_debugged())
            worker_run_here(run_sweeps, &job);
        else
            end = worker_run(run_sweeps, &job, NULL);
        if (end.is_cut_short) { /* which befalls only loaded kernels, of which a worker has one */
            sweeps[0].cut_short = end.why;
            sweeps[0].done = true;
        }
        while (done < count && sweeps[done].done)
            done++;
        if (!end.finished && !end.is_cut_short && done < count)
            note_death(&sweeps[done], &end);
    }
    while (done < count && sweeps[done].done)
        done++;
    return done;
}
