/* Chooses the data for the untimed calls at a size, and makes them. */
#include "measure/size_check.h"

#include "measure/aside.h"
#include "platform/clock.h"

/* A user's kernel gets more draws while they have taken less than this share of the batch's time so far, or
 * these seconds. */
static const double SHARE_FOR_DRAWS = 0.12, SECONDS_FOR_DRAWS = 0.5;
enum { FEWEST_DRAWS = 2 };

/* After a power of two, 63 more elements leave a part of every unrolled loop and vector. */
static size_t odd_extent(size_t extent) {
    return (extent + (extent >= 4096 ? 62 : 2)) | 1;
}

/* A problem that its hooks lay out keeps its size, since the sweep gives it odd forms of every kind. */
static problem odd_problem(const problem *timed, dataset data, size_t draw) {
    const workload *w = timed->workload;
    problem p = *timed;
    isalab_shape shape = p.shape;
    p.data = data;
    p.draw = draw;
    for (size_t d = 0; d < w->rank; d++)
        if (!w->dimensions[d].is_power_of_two)
            shape.extent[d] = odd_extent(shape.extent[d]) + 2 * (shape.rank - 1 - d);
    if (w->declaration)
        problem_choose_shape(&p, rounded_up(w, shape));
    else if (!w->problems->choose)
        p.n = odd_extent(p.n);
    return p;
}

/* A long sum of real values rounds so much that its result says nothing. */
static bool is_telling(const problem *p, dataset data) {
    const workload *w = p->workload;
    bool sums_floats = has_dataset(w, p->type, DATA_WIDE) || (w->returns && has_floats(w, p->type));
    return has_dataset(w, p->type, data) &&
           (data == DATA_SPARSE || data == (sums_floats ? DATA_ZEROS : DATA_REAL));
}

/* Once is enough for a kernel, on however many threads and in whichever memory mode. The reference's debug
 * build is slow, and needs no test against itself. */
static bool needs_check(const batch *b, const candidate *who, const outcome outcomes[]) {
    for (size_t i = 0; i < b->group->cell_count; i++) {
        const cell *other = &b->group->cells[i];
        if (outcomes[i].verdict == PASS && other->variant == who->cell->variant &&
            other->block == who->cell->block && other->side == who->cell->side &&
            other->in_place == who->cell->in_place)
            return false;
    }
    return is_running(who) && !who->is_rate_baseline && !who->outcome->lenient &&
           (who->cell->variant->role != ROLE_DEBUG || is_watched(who));
}

typedef struct {
    const batch *timed;
    const outcome *outcomes;
    batch aside;
    bool is_open;
} size_checker;

static bool is_due(const size_checker *c, const candidate *who, dataset data, bool users_only) {
    return needs_check(c->timed, who, c->outcomes) && is_judged_on(who->cell->variant, data) &&
           (!users_only || is_watched(who));
}

static void close_arrays(size_checker *c) {
    if (c->aside.mode)
        c->aside.mode->close(&c->aside.workspace);
}

/* The arrays are kept from one kind of data to the next, unless a scalar gives them other lengths. If there
 * is no room for them, there was hardly any for those that were timed. */
static void open_arrays(size_checker *c, problem p) {
    problem *open = &c->aside.workspace.host.problem;
    bool fit = c->is_open;
    for (size_t i = 0; i < array_count(p.workload); i++)
        fit = fit && bytes_of(open, i) == bytes_of(&p, i);
    if (fit) {
        memcpy(p.arrays, open->arrays, sizeof p.arrays);
        p.expected = open->expected;
        *open = p;
        return;
    }
    close_arrays(c);
    c->aside = batch_beside(c->timed, p);
    c->aside.workspace.host.is_misaligned = true;
    c->is_open = c->aside.mode->open(&c->aside.workspace, false, &(text){""});
}

/* False if no candidate is due for it. */
static bool call_each_on(size_checker *c, dataset data, size_t draw, bool users_only) {
    const batch *b = c->timed;
    bool any = false;
    for (const candidate *who = b->candidates; who < b->candidates + b->count; who++)
        any = any || is_due(c, who, data, users_only);
    if (any)
        open_arrays(c, odd_problem(&b->workspace.host.problem, data, draw));
    if (!any || !c->is_open)
        return false;
    load_inputs(&c->aside, &c->aside.workspace, data);
    for (const candidate *who = b->candidates; who < b->candidates + b->count; who++)
        if (is_due(c, who, data, users_only))
            call_aside(&c->aside, who);
    return true;
}

/* Every kernel gets one of the draws that tell most, and another at the next size. Drawn data is left out
 * where the reference could be far slower on it, as a quicksort is on sorted data. */
static void call_on_draws(size_checker *c, double batch_seconds) {
    const double most_slowdown = 16, negligible = 0.1;
    const problem *timed = &c->timed->workspace.host.problem;
    const cost estimate = cost_of(timed);
    const size_t count = timed->workload->telling_draws, shared = 1 + c->timed->group->number % count;
    if (estimate.worst_seconds > most_slowdown * estimate.judge_seconds + negligible)
        return;
    call_each_on(c, DATA_DRAWN, shared, false);
    const double deadline = clock_now() + SECONDS_FOR_DRAWS + SHARE_FOR_DRAWS * batch_seconds;
    for (size_t draw = 1; draw <= count && (draw <= FEWEST_DRAWS || clock_now() < deadline); draw++)
        if (draw != shared && !call_each_on(c, DATA_DRAWN, draw, true))
            return;
}

/* For the project's own kernels, the draw stands in for real data. */
void check_at_size(const batch *b, const outcome outcomes[], double batch_seconds) {
    const problem *timed = &b->workspace.host.problem;
    size_checker c = {b, outcomes, .is_open = false};
    const bool draws = has_dataset(timed->workload, timed->type, DATA_DRAWN);
    for (dataset data = DATA_ZEROS; data <= DATA_SPARSE; data++)
        if (is_telling(timed, data))
            call_each_on(&c, data, 0, draws && data == DATA_REAL);
    if (draws)
        call_on_draws(&c, batch_seconds);
    close_arrays(&c);
}
