/* The method of docs/method.md: verify, time in shuffled rounds, verify again, measure the rounding, and
 * check other forms of the size. */
#include "measure/batch.h"

#include "base/alloc.h"
#include "check/simulated_call.h"
#include "measure/accuracy.h"
#include "measure/pace.h"
#include "measure/rounds.h"
#include "measure/size_check.h"
#include "measure/witness.h"
#include "platform/clock.h"
#include "platform/cpu.h"
#include "platform/team.h"
#include "platform/worker.h"
#include <math.h>
#include <stdlib.h>

static const double CLOCK_STEPS_PER_TURN = 1000, LONGEST_REPEATS = 0.02, SETTLING_SECONDS = 0.05;

/* A repeated call would not be cold, and without its reset it would have other inputs. */
static void choose_repeats(batch *b, candidate *who) {
    double wanted = fmin(CLOCK_STEPS_PER_TURN * clock_step(), LONGEST_REPEATS);
    while (b->mode->repeats && b->step == WARM_UP && !is_reset(&who->workspace->host.problem) &&
           is_running(who)) {
        /* The shorter of two, in case one was interrupted. */
        double seconds = take_turn(b, who, WARM_UP, false).sample.seconds;
        if (seconds < 100 * wanted && is_running(who))
            seconds = fmin(seconds, take_turn(b, who, WARM_UP, false).sample.seconds);
        if (seconds * (double)who->calls >= wanted)
            break;
        who->calls *= 2;
    }
}

static text result_text(const problem *p, uint64_t bits) {
    element_type type = result_type(p);
    return is_float(type) ? text_of("%.17g", element_value(type, &bits)) : element_text(type, bits);
}

static void first_call(batch *b, candidate *who) {
    const problem *p = &who->workspace->host.problem;
    outcome *o = who->outcome;
    text why;
    o->in_cache = b->step == WARM_UP && (p->on_gpu || cpu_reports_caches());
    memset(o->has_error, 0, sizeof o->has_error);
    o->prepare_seconds = o->rounding_error = (double)NAN;
    announce_calls(b, who, 1);
    if (b->mode->admit && !b->mode->admit(who->workspace, who, &why)) {
        give_verdict(who, SKIP, why);
        return;
    }
    turn t = take_turn(b, who, b->step == EVICT ? EVICT : AS_IT_IS, true);
    o->samples[0] = t.sample;
    if (returns_value(p)) {
        o->result = result_text(p, t.result);
        o->expected = result_text(p, p->workload->answers->judge(p, t.result).expected);
    }
    if (writes_arrays(p->workload))
        o->output = arrays_excerpt(&who->workspace->host);
    skip_if_slow(b, who);
    choose_repeats(b, who);
}

/* Cores and GPUs that have just woken run slowly, for longer than all the rounds of a small size. */
static void settle(batch *b, double busy_since) {
    for (size_t i = 0; clock_now() < busy_since + SETTLING_SECONDS; i = i + 1 < b->count ? i + 1 : 0)
        if (is_running(&b->candidates[i]))
            take_turn(b, &b->candidates[i], b->step, false);
}

/* A lenient candidate has had no check at this size, and has yet to show that it is right on more than small
 * numbers. */
static bool needs_call_on(dataset data, const problem *p, const candidate *who) {
    if (!is_running(who) || who->is_rate_baseline || !has_dataset(p->workload, p->type, data))
        return false;
    return data == DATA_UNIFORM ? is_float(result_type(p))
                                : who->outcome->lenient && (data == DATA_REAL || data == DATA_SPARSE);
}

static void call_on_other_data(batch *b) {
    problem *p = &b->workspace.host.problem;
    for (dataset data = DATA_REAL; data < DATASET_COUNT; data++)
        for (candidate *who = b->candidates; who < b->candidates + b->count; who++) {
            if (!needs_call_on(data, p, who))
                continue;
            load_own_inputs(b, data);
            uint64_t result = take_turn(b, who, AS_IT_IS, true).result;
            if (data == DATA_UNIFORM)
                who->outcome->rounding_error = p->workload->answers->error(p, result);
        }
}

/* Only once the cells' own arrays have their memory. Without room for more, the cells go without. */
static void open_rate_baselines(batch *b) {
    text why = {""};
    bool any = false;
    for (const candidate *who = b->candidates; who < b->candidates + b->count; who++)
        any = any || who->is_rate_baseline;
    if (!any)
        return;
    arrays_poison(&b->workspace.host); /* so that the outputs' pages exist, and count as used */
    b->rate_baseline_workspace =
        workspace_for(b, rate_baseline_problem(b->group, &b->workspace.host.problem), b->workspace.memory);
    if (b->mode->open(&b->rate_baseline_workspace, b->step == EVICT, &why))
        load_inputs(b, &b->rate_baseline_workspace, DATA_EXACT);
    else
        for (candidate *who = b->candidates; who < b->candidates + b->count; who++)
            if (who->is_rate_baseline)
                give_verdict(who, SKIP, why);
}

static void measure_candidates(batch *b, const outcome outcomes[]) {
    const problem *p = &b->workspace.host.problem;
    size_t touched = 0;
    for (size_t i = 0; i < array_count(p->workload); i++)
        touched += is_reset_source(p, i) ? 0 : bytes_of(p, i);
    bool fits_in_cache = touched <= b->mode->cache_bytes(&b->workspace);
    b->step = b->candidates[0].cell->cold ? EVICT : fits_in_cache ? WARM_UP : AS_IT_IS;
    load_inputs(b, &b->workspace, first_data(p->workload));
    open_rate_baselines(b);
    double busy_since = clock_now();
    for (candidate *who = b->candidates; who < b->candidates + b->count; who++)
        if (is_running(who))
            first_call(b, who);
    if (p->workload->timed_data != p->data) {
        load_own_inputs(b, p->workload->timed_data);
        busy_since = clock_now();
    }
    settle(b, busy_since);
    run_rounds(b);
    confirm_times(b);
    measure_errors(b, outcomes);
    call_on_other_data(b);
    for (size_t i = 0; i < b->count && b->mode->dismiss; i++)
        b->mode->dismiss(&b->candidates[i]);
    if (b->rate_baseline_workspace.host.problem.workload)
        b->mode->close(&b->rate_baseline_workspace);
}

static void rehearse_candidates(batch *b) {
    text why;
    load_inputs(b, &b->workspace, first_data(b->group->problem.workload));
    for (candidate *who = b->candidates; who < b->candidates + b->count; who++) {
        announce_calls(b, who, 1);
        start_hearing(who->kernel.runner);
        if (b->mode->admit(who->workspace, who, &why))
            take_turn(b, who, AS_IT_IS, true);
        else
            give_verdict(who, SKIP, why);
        b->mode->dismiss(who);
        const text found = first_finding(who->kernel.runner);
        if (found.s[0])
            give_verdict(who, FAIL, found);
    }
}

/* It has no row of its own, and so owns its cell and its outcome. */
static void add_rate_baseline(batch *b, candidate of) {
    const variant *v = of.outcome->rate_baseline;
    open_kernel kernel;
    if (!v || v->file || (v->on_gpu && of.kernel.runner) ||
        !kernel_open(&kernel, v, (runner_setting){0}, &(text){""}))
        return;
    cell *c = allocate(1, sizeof *c);
    outcome *o = allocate(1, sizeof *o);
    *c = (cell){v, of.cell->threads, v->block, of.cell->cold, .memory = of.cell->memory};
    o->samples = allocate(1 + most_rounds(b->options->runs), sizeof *o->samples);
    *APPEND(b->candidates, b->count) = (candidate){c,
                                                   o,
                                                   &b->rate_baseline_workspace,
                                                   of.index,
                                                   text_of("%s: its rate baseline", of.name.s),
                                                   .calls = 1,
                                                   .is_rate_baseline = true,
                                                   .kernel = kernel};
}

static bool can_be_timed(const batch *b, const cell *c, text *why) {
    const problem *p = &b->group->problem;
    double seconds = cost_of(p).judge_seconds;
    if (c->threads > 1 && p->workload->calls->not_threaded && !has_own_threads(c->variant))
        *why = text_of("it cannot be shared among threads, because %s", p->workload->calls->not_threaded);
    else if (4 * seconds > call_limit(&b->options->calls, p) &&
             4 * seconds > call_limit(&(call_options){0}, p))
        *why = text_of("the reference would take about %s a call; give --call-limit %.0f to allow that",
                       duration_text(seconds).s, ceil(8 * seconds));
    else
        return true;
    return false;
}

/* The first candidate, up to this one, that has this one's variant, and so has opened it. */
static const candidate *opener_of(const batch *b, const candidate *who) {
    for (const candidate *other = b->candidates; other < b->candidates + b->count; other++)
        if (other->cell->variant == who->cell->variant)
            return other;
    return who;
}

static bool open_candidate(const batch *b, candidate *who, text *why) {
    const double seconds_to_open = 120; /* CUDA may take long to start */
    const candidate *opener = opener_of(b, who);
    who->kernel = opener->kernel;
    worker_calling((long)who->index, seconds_to_open);
    const bool ok =
        (opener != who ||
         kernel_open(&who->kernel, who->cell->variant,
                     (runner_setting){.is_simulated = b->options->is_rehearsal, .takes_turns = true}, why)) &&
        kernel_takes(&who->kernel, &b->group->problem, why) && can_be_timed(b, who->cell, why);
    worker_returned();
    if (!ok && opener == who)
        kernel_close(&who->kernel);
    return ok;
}

/* Libraries load before any thread is pinned, so that threads of their own are not. */
static void gather_candidates(batch *b, outcome outcomes[], const cell *like, bool lenient) {
    for (size_t i = 0; i < b->group->cell_count; i++) {
        candidate who = {&b->group->cells[i], &outcomes[i], &b->workspace, i, .calls = 1};
        text why;
        if (!is_running(&who) || !share_a_batch(who.cell, like) || who.outcome->lenient != lenient)
            continue;
        who.name = text_of("%s %s", group_text(b->group).s, cell_text(who.cell).s);
        if (!open_candidate(b, &who, &why)) {
            give_verdict(&who, SKIP, why);
            continue;
        }
        *APPEND(b->candidates, b->count) = who;
        add_rate_baseline(b, who);
    }
}

static void free_candidates(batch *b) {
    for (candidate *who = b->candidates; who < b->candidates + b->count; who++)
        if (opener_of(b, who) == who)
            kernel_close(&who->kernel);
    for (candidate *who = b->candidates; who < b->candidates + b->count; who++)
        if (who->is_rate_baseline) {
            free(who->outcome->samples);
            free(who->outcome);
            free(who->cell);
        }
    free(b->candidates);
}

/* Each batch maps its arrays anew, so that their pages are first touched by the threads that will use them.
 * The GPU's batch has a team too, to fill and verify. */
void batch_run(const group *g, const run_options *options, outcome outcomes[], const cell *like,
               double progress_from, double progress_share) {
    int threads = like->threads;
    batch b = {g, options,
               threads                       ? &host_mode
               : is_end_to_end(like->memory) ? &end_to_end_mode
                                             : &device_mode,
               .progress_from = progress_from, .progress_share = progress_share};
    problem p = g->problem;
    p.on_gpu = !threads;
    p.in_place = like->in_place;
    gather_candidates(&b, outcomes, like, true); /* first, so that little is lost if one crashes */
    gather_candidates(&b, outcomes, like, false);
    if (!b.count)
        return;
    b.workspace = workspace_for(&b, p, memory_of_batch(like));
    text why = text_of("OpenMP would not start %d threads; is OMP_THREAD_LIMIT set?", threads);
    bool ready = (team_start(threads ? threads : cpu_cores()) || !threads) && skip_the_slow(&b) &&
                 b.mode->open(&b.workspace, b.candidates[0].cell->cold, &why);
    double start = clock_now();
    if (ready && options->is_rehearsal)
        rehearse_candidates(&b);
    else if (ready)
        measure_candidates(&b, outcomes);
    b.mode->close(&b.workspace);
    if (ready && !options->is_rehearsal)
        check_at_size(&b, outcomes, clock_now() - start);
    team_stop();
    for (candidate *who = b.candidates; who < b.candidates + b.count; who++)
        if (is_running(who))
            give_verdict(who, ready ? PASS : SKIP, why);
    free_candidates(&b);
}
