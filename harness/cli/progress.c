#include "cli/progress.h"

#include "cli/verdicts.h"
#include "platform/clock.h"
#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

static struct {
    const options *options;
    const plan *plan;
    const check_result *checks;
    const group *group;
    double effort_total, effort_done, started, group_started;
    bool on_terminal;
} state;

static bool is_tried(const cell *c) {
    return is_worth_timing(&state.checks[variant_index(c->variant)], &state.options->run);
}

static double group_effort(const group *g) {
    double effort = 1;
    for (const cell *c = g->cells; c < g->cells + g->cell_count; c++)
        effort += is_tried(c) ? cell_effort(g, c) : 0;
    return effort;
}

void progress_start(const options *o, const plan *p, const bool done[], const check_result checks[]) {
    state.options = o;
    state.plan = p;
    state.checks = checks;
    state.started = clock_now();
    state.on_terminal = isatty(STDOUT_FILENO);
    for (const group *g = p->groups; g < p->groups + p->count; g++)
        state.effort_total += done[g->number] ? 0 : group_effort(g);
}

void progress_begin_group(const group *g) {
    state.group = g;
    state.group_started = clock_now();
    progress_tick(0);
}

static text position(void) {
    return text_of("[%zu/%zu] %s", state.group->number, state.plan->count, group_text(state.group).s);
}

void progress_tick(double group_done) {
    if (!state.on_terminal)
        return;
    double done = (state.effort_done + group_done * group_effort(state.group)) / state.effort_total;
    double elapsed = clock_now() - state.started;
    printf(ERASE_LINE "%s: %.0f%% of the run", position().s, 100 * done);
    if (done > 0 && elapsed > 1)
        printf(", about %s left", duration_text(elapsed * (1 - done) / done).s);
    fflush(stdout);
}

void progress_end_group(const outcome outcomes[]) {
    const group *g = state.group;
    size_t timed = 0;
    for (size_t i = 0; i < g->cell_count; i++)
        timed += outcomes[i].verdict == PASS;
    state.effort_done += group_effort(g);
    printf("%s%s: %zu of %zu cells timed in %.1f s\n", state.on_terminal ? ERASE_LINE : "", position().s,
           timed, g->cell_count, clock_now() - state.group_started);

    const char *last_skip = ""; /* lack of memory skips every cell for one reason */
    for (size_t i = 0; i < g->cell_count; i++) {
        const outcome *o = &outcomes[i];
        if (o->verdict == FAIL && is_tried(&g->cells[i]))
            printf("  FAIL %s: %s\n", cell_text(&g->cells[i]).s, o->note.s);
        if (o->verdict == FAIL && is_tried(&g->cells[i]) && !o->lenient && g->cells[i].threads <= 1 &&
            !is_end_to_end(g->cells[i].memory) && o->call.case_name)
            print_commands(state.options, g->cells[i].variant, &o->call, true);
        if (o->verdict == SKIP && is_tried(&g->cells[i]) && !same(o->note.s, last_skip) &&
            !same(o->note.s, NOT_ITS_SHAPE)) {
            printf("  SKIP: %s\n", o->note.s);
            last_skip = o->note.s;
        }
    }
}
