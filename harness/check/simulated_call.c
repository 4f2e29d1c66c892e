/* Names the arrays for the simulator, and gives each of its findings an aspect. */
#include "check/simulated_call.h"

#include "runner/simulated.h"
#include <math.h>
#include <stdio.h>

/* A block that takes this many steps is endless. One thread that did all the work would need about five for
 * each nanosecond of the reference's debug build. */
static const double LEAST_STEP_LIMIT = 10e6, STEPS_A_DEBUG_SECOND = 50e9;

/* Setting these up takes about as long as so many steps. */
static const double STEPS_A_CALL = 4000, STEPS_A_LAUNCH = 200;

void brief_simulator(const tester *t, const problem *p) {
    const workload *w = p->workload;
    simulator_setting setting = {
        .most_steps = (uint64_t)(LEAST_STEP_LIMIT + STEPS_A_DEBUG_SECOND * cost_of(p).debug_seconds),
        .step_budget = isfinite(t->step_budget) ? (uint64_t)t->step_budget : 0,
        .counts_lines = t->options->trying.counts_lines,
        .runs_in_step = t->runs_in_step};
    named_array *next = setting.arrays;
    for (size_t i = 0; i < array_count(w); i++, next++) {
        *next = (named_array){.start = (uintptr_t)t->arena.their_arrays[i],
                              bytes_of(p, i),
                              element_bytes(p, i),
                              !w->arrays[i].is_output,
                              is_only_written(p, i)};
        snprintf(next->name, sizeof next->name, "%s", w->arrays[i].name);
    }
    if (t->launch.result_slot)
        *next = (named_array){"result", (uintptr_t)t->launch.result_slot, t->launch.result_bytes,
                              t->launch.result_bytes, .is_unset = true};
    ask(t->kernel.runner, &(runner_message){SIMULATOR_SET_UP, REQUEST(&setting)});
}

static text terminated(const text *theirs) {
    return text_of("%.*s", (int)sizeof theirs->s - 1, theirs->s);
}

/* After a race or an unset value, a kernel may go wrong in any way. That is no further mistake. */
bool hear_simulator(tester *t, attempt_record *seen) {
    simulator_report report;
    ask(t->kernel.runner, &(runner_message){SIMULATOR_REPORT, REPLY(&report)});
    fault *const aspects[FOUND_KINDS] = {[FOUND_RACE] = &seen->race,
                                         [FOUND_DIVERGENCE] = &seen->race,
                                         [FOUND_STRAY_STREAM] = &seen->convention,
                                         [FOUND_OUT_OF_BOUNDS] = &seen->bounds};
    seen->steps = (double)report.steps + STEPS_A_LAUNCH * (double)report.launches + STEPS_A_CALL;
    seen->warning = terminated(&report.warning);
    seen->met_wrong_side = report.findings[FOUND_WRONG_SIDE].what.s[0];
    seen->last_launch = report.last_launch;
    if (report.empty_launch.s[0])
        seen->answer.cause = text_of("%s: round the number of blocks up, as in (n + 255) / 256",
                                     terminated(&report.empty_launch).s);
    for (found_kind kind = 0; kind < NOT_SIMULATED; kind++) {
        const fault found = {terminated(&report.findings[kind].what),
                             terminated(&report.findings[kind].cause)};
        if (!found.what.s[0])
            continue;
        if (!seen->was_seen || (kind == FOUND_STRAY_STREAM))
            *(aspects[kind] ? aspects[kind] : &seen->answer) = found;
        seen->was_seen = true;
        seen->died = kind >= FOUND_DIVERGENCE;
    }
    if (report.findings[NOT_SIMULATED].what.s[0]) {
        seen->lack = text_of("the simulator lacks %s", terminated(&report.findings[NOT_SIMULATED].what).s);
        seen->died = true;
    }
    seen->is_broken_off = report.is_broken_off && !seen->was_seen;
    return !report.is_broken_off && !seen->died && !seen->answer.what.s[0];
}

double simulator_seconds(const problem *p) {
    const double least = 15, slowdown = 500;
    return least + slowdown * cost_of(p).debug_seconds;
}

void start_hearing(runner *r) {
    const simulator_setting setting = {.most_steps = (uint64_t)LEAST_STEP_LIMIT};
    ask(r, &(runner_message){SIMULATOR_SET_UP, REQUEST(&setting)});
}

text first_finding(runner *r) {
    simulator_report report;
    found_kind kind = 0;
    ask(r, &(runner_message){SIMULATOR_REPORT, REPLY(&report)});
    while (kind < FOUND_NO_END && !report.findings[kind].what.s[0])
        kind++;
    return terminated(&report.findings[kind].what);
}
