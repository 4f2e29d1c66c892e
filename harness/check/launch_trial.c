/* A bare kernel takes the block that its file's main launches it with. Without one, the usual blocks are
 * tried, for as many axes as the kernel reads. */
#include "check/launch_trial.h"

#include "base/alloc.h"
#include "check/experiment.h"
#include "runner/simulated.h"
#include "workload/shape.h"
#include <stdlib.h>
#include <sys/param.h>

enum { WARP = 32 };

/* Whether its arrays are about as long as its one dimension, so that only a flat grid makes sense. */
static bool is_flat_problem(const variant *v) {
    enum { MOST_ELEMENTS_AN_INDEX = 4 };
    const scenario plain = plain_scenario(v);
    return v->workload->rank <= 1 &&
           problem_of(v, &plain, &(call_options){0}).n <= MOST_ELEMENTS_AN_INDEX * plain.n;
}

static call_options options_for_trials(const variant *v, const call_options *options) {
    call_options simulated = *options;
    simulated.simulates = true;
    const bool can_run =
        can_be_simulated(v) && conduct_in(v, &simulated, plain_scenario(v), 0) != IS_NOT_KNOWN;
    return can_run ? simulated : *options;
}

typedef struct {
    const variant *variant;
    simulator_report any, own; /* of any launch, and of the one that main makes */
} survey;

/* main may take long to fill its arrays, or may want arguments and exit. There is then no launch of its own.
 */
static void take_survey(void *argument) {
    enum { SECONDS_FOR_MAIN = 3 };
    survey *s = argument;
    open_kernel k;
    worker_silence();
    worker_calling(0, SECONDS_FOR_MAIN);
    if (kernel_open(&k, s->variant, (runner_setting){.is_simulated = true}, &(text){""}))
        for (int is_by_main = 0; is_by_main < 2; is_by_main++) {
            const survey_request request = {k.handle.entry, is_by_main};
            simulator_report seen;
            ask(k.runner, &(runner_message){SIMULATOR_SURVEY, REQUEST(&request), REPLY(&seen)});
            *(is_by_main ? &s->own : &s->any) = seen;
        }
    kernel_close(&k);
}

typedef struct {
    call_options options;
    int trials_left;
    bool has_seen_race;
} search;

/* Higher for a call that went better. A launch that does not suit the kernel tends to end it, or to leave its
 * shared memory partly unset, and a mistake of the kernel's own to give a wrong answer or a race. */
enum { BEST_SCORE = 5, RIGHT_SCORE = 4 };
static int try_on(search *so_far, const variant *v, scenario at) {
    if (so_far->trials_left-- <= 0)
        return 0;
    sweep *s = experiment(v, so_far->options, &at, 0);
    so_far->has_seen_race = so_far->has_seen_race || s->aspects[RACES].failed;
    bool was_ended = s->skipped.s[0] || s->cut_short.s[0], is_plainly_wrong = true;
    for (aspect a = ANSWER; a < ASPECT_COUNT; a++) {
        was_ended = was_ended || (s->aspects[a].closed && a != RACES);
        is_plainly_wrong = is_plainly_wrong && (a == RACES || !s->aspects[a].first.was_seen);
    }
    const int score = was_ended ? !s->met_wrong_side
                      : answer_failed(s) || s->aspects[RACES].closed
                          ? 2 + (is_plainly_wrong || s->aspects[RACES].failed)
                          : BEST_SCORE - sweep_failed(s);
    shared_free(s, sizeof *s);
    return score;
}

typedef struct {
    variant *items;
    size_t count;
} variant_list;

static void add_launch(variant_list *list, const variant *v, const unsigned block[3], size_t axes, int covers,
                       unsigned threads_each) {
    variant *x = APPEND(list->items, list->count);
    *x = *v;
    memcpy(x->launch.block, block, sizeof x->launch.block);
    x->block = block[1] * block[2] == 1 && is_block_size(block[0]) ? (int)block[0] : 0;
    for (size_t axis = 0; axis < 3; axis++)
        x->launch.axes[axis] =
            (struct grid_axis){axis < axes ? covers : ONE_BLOCK, .threads_each = threads_each};
}

static size_t axes_in_use(const bool uses[3]) {
    return uses[2] ? 3 : uses[1] ? 2 : uses[0];
}

/* Cooperative groups read every axis, so a flat block is always tried with a flat grid too. */
static void add_grids(variant_list *list, const variant *v, const unsigned block[3], const survey *s) {
    const size_t axes = s->any.launches ? axes_in_use(s->any.uses_block_axis) : 1;
    const bool is_flat = block[1] * block[2] == 1, has_rows = v->workload->rank && !is_flat_problem(v);
    if (is_flat || axes < 2)
        add_launch(list, v, block, MIN(axes, 1), is_flat ? THE_LONGEST_ARRAY : THE_LARGEST_DIMENSION, 1);
    if (axes > 1 && v->workload->rank)
        add_launch(list, v, block, axes, THE_LARGEST_DIMENSION, 1);
    if (axes == 1 && has_rows)
        add_launch(list, v, block, 1, THE_LARGEST_DIMENSION, WARP);
    if ((axes == 1 || (axes == 2 && is_flat)) && has_rows)
        add_launch(list, v, block, axes, THE_LARGEST_DIMENSION, 0);
    if (s->own.launches && s->own.last_launch.grid[0] * s->own.last_launch.grid[1] == 1)
        add_launch(list, v, block, 0, ONE_BLOCK, 1);
}

/* After each launch comes the same one on cleared outputs, so only a kernel that needs that is given it. */
static variant_list with_clearing(variant_list plain, uint32_t cleared) {
    variant_list list = {0};
    for (size_t k = 0; k < 2 * plain.count; k++) {
        variant *x = APPEND(list.items, list.count);
        *x = plain.items[k / 2];
        x->launch.cleared = k % 2 ? cleared : 0;
    }
    free(plain.items);
    return list;
}

/* The likeliest come first. */
static variant_list launches_to_try(variant v, const call_options *options) {
    static const unsigned BLOCKS[][3] = {{8, 8, 8},   {16, 16, 1},  {32, 32, 1}, {256, 1, 1}, {128, 1, 1},
                                         {512, 1, 1}, {1024, 1, 1}, {64, 1, 1},  {32, 1, 1},  {8, 8, 1},
                                         {32, 8, 1},  {4, 4, 1},    {4, 4, 4}};
    variant_list list = {0};
    survey *s = shared_allocate(sizeof *s);
    s->variant = &v;
    if (can_be_simulated(&v))
        worker_run(take_survey, s, NULL);
    const unsigned *own = s->own.last_launch.block;
    const size_t axes = axes_in_use(s->any.uses_thread_axis);
    v.launch.is_cooperative = s->any.needs_cooperation;
    v.launch.shared_bytes = s->own.last_launch.shared_bytes;
    v.block = v.launch.given ? 0 : v.block;
    if (v.launch.given)
        APPEND(list.items, list.count)[0] = v;
    else if (options->block_count && axes < 2)
        add_grids(&list, &v, (unsigned[]){(unsigned)options->blocks[0], 1, 1}, s);
    else if (s->own.launches)
        add_grids(&list, &v, own, s);
    v.launch.is_a_guess = !list.count;
    for (size_t k = 0; k < COUNT_OF(BLOCKS) && v.launch.is_a_guess; k++) {
        const size_t sides = BLOCKS[k][2] > 1 ? 3 : BLOCKS[k][1] > 1 ? 2 : 1;
        if (sides == 1 || (sides <= axes && v.workload->rank && !is_flat_problem(&v)))
            add_grids(&list, &v, BLOCKS[k], s);
    }
    const uint32_t cleared = s->any.may_need_zeros | s->own.may_need_zeros;
    shared_free(s, sizeof *s);
    return cleared && writes_arrays(v.workload) ? with_clearing(list, cleared) : list;
}

/* The kind that its calls of CUDA suggest comes first. */
static variant_list pointers_to_try(const variant *v) {
    variant_list list = {0};
    for (int k = 0; k < 2; k++) {
        variant *x = APPEND(list.items, list.count);
        *x = *v;
        x->launch.form =
            (k == 0) == (v->file->launch.form == ON_HOST_POINTERS) ? ON_HOST_POINTERS : ON_DEVICE_POINTERS;
    }
    return list;
}

/* Each dimension in turn is long, and the others are short. For a grid of two axes all are multiples of a
 * warp, so that a mistake in the tails does not hide which launch is meant. */
static bool is_right_on_any_shape(search *s, const variant *v) {
    enum { PAST_ANY_TILE = 512 };
    const workload *w = v->workload;
    const size_t shortest = w->rank > 3 || v->launch.axes[1].covers == ONE_BLOCK ? 2 : WARP;
    bool is_right = w->rank > 1 || try_on(s, v, plain_scenario(v)) >= RIGHT_SCORE;
    for (size_t d = 0; d < w->rank && is_right && w->rank > 1; d++) {
        isalab_shape shape = square_shape(w, shortest, 0);
        shape.extent[d] = MAX(v->launch.block[0], PAST_ANY_TILE) + WARP;
        shape = rounded_up(w, shape);
        is_right = try_on(s, v, (scenario){isalab_elements(&shape), .shape = shape}) >= RIGHT_SCORE;
    }
    return is_right;
}

/* The number's digits, to the base of the rank, give each axis a dimension. False if two would share one
 * though there are enough. */
static bool assign_dimensions(variant *v, size_t axes, size_t number) {
    const size_t rank = v->workload->rank;
    unsigned used = 0;
    for (size_t axis = 0; axis < axes; axis++, number /= rank)
        used |= 1u << (v->launch.axes[axis].covers = (int)(number % rank));
    return (size_t)__builtin_popcount(used) == MIN(axes, rank);
}

/* A block may serve several times as many indices as it has threads. Only where one block is not enough can
 * the problems that are tried show how many. */
static void widen_tiles(search *s, variant *v, size_t axes) {
    enum { MOST_DOUBLINGS = 8 };
    for (size_t axis = 0; axis < axes; axis++) {
        variant tried = *v, lone = *v;
        lone.launch.axes[axis].covers = ONE_BLOCK;
        for (bool needs_blocks = !is_right_on_any_shape(s, &lone);
             needs_blocks && ++tried.launch.axes[axis].doublings <= MOST_DOUBLINGS &&
             is_right_on_any_shape(s, &tried);)
            *v = tried;
    }
}

/* v is right on the plain problem, whose dimensions are equal. This gives each axis of its grid the dimension
 * that it needs and no more blocks, since idle ones would be timed too. A kernel that is right with one block
 * has a grid-stride loop, and keeps the grid that it has. False if no such grid is right on other shapes. */
static bool fit_grid(search *s, variant *v) {
    size_t axes = 0, choices = 1;
    if (v->launch.form != A_BARE_KERNEL || v->launch.given || !v->workload->rank || is_flat_problem(v))
        return is_right_on_any_shape(s, v);
    variant tried = *v;
    for (; axes < 3 && v->launch.axes[axes].covers != ONE_BLOCK; choices *= v->workload->rank)
        tried.launch.axes[axes++].covers = ONE_BLOCK;
    if (is_right_on_any_shape(s, &tried))
        return true;
    for (size_t number = 0; number < choices; number++)
        if (assign_dimensions(&tried, axes, number) && is_right_on_any_shape(s, &tried)) {
            *v = tried;
            widen_tiles(s, v, axes);
            return true;
        }
    return is_right_on_any_shape(s, v);
}

/* The launches of the file's own main, or of --launch, end the search as soon as one gives the right answer.
 * Among guesses, one with no other fault may yet come. */
call_options find_launch(variant *v, const call_options *options, const order_list *orders) {
    enum { MOST_TRIALS = 150, MOST_ON_A_GPU = 20 }; /* there, each starts CUDA anew */
    variant_list list = v->launch.form == A_BARE_KERNEL ? launches_to_try(*v, options) : pointers_to_try(v);
    search s = {.options = options_for_trials(list.items, options)};
    s.trials_left = s.options.simulates ? MOST_TRIALS : MOST_ON_A_GPU;
    const int enough = list.items->launch.is_a_guess ? 2 * BEST_SCORE : BEST_SCORE + RIGHT_SCORE;
    int best = -1;
    for (size_t k = 0; k < list.count * orders->count && s.trials_left > 0 && best < enough; k++) {
        /* Every launch gets the likeliest order first, or the trials could run out before the later ones. */
        const size_t later = k - MIN(k, list.count), others = MAX(orders->count - 1, 1);
        variant tried = list.items[k < list.count ? k : later / others];
        tried.order = orders->items[k < list.count ? 0 : 1 + later % others];
        if (s.has_seen_race && tried.launch.is_a_guess && tried.block && tried.block <= 2 * WARP)
            continue; /* so small a block could hide a missing barrier */
        int score = try_on(&s, &tried, plain_scenario(v));
        if (score >= RIGHT_SCORE && score + BEST_SCORE > best && fit_grid(&s, &tried))
            score += BEST_SCORE;
        /* A kernel that fails either way is not blamed for what its caller would have cleared. */
        if (score > best ||
            (score == best && score < RIGHT_SCORE && tried.launch.cleared && !v->launch.cleared))
            *v = tried;
        best = MAX(best, score);
    }
    v->launch.is_a_guess = v->launch.is_a_guess && best < RIGHT_SCORE;
    free(list.items);
    return s.options;
}
