/* A bare kernel takes the block that its file's main launches it with. Without one, the usual blocks are
 * tried, for as many axes as the kernel reads. */
#include "check/launch_trial.h"

#include "base/alloc.h"
#include "check/experiment.h"
#include "runner/simulated.h"
#include "workload/shape.h"
#include <sys/param.h>

enum { MOST_TRIALS = 60, WARP = 32 };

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

/* Higher for a call that went better. A launch that does not suit the kernel tends to end it, or to leave its
 * shared memory partly unset, and a mistake of the kernel's own to give a wrong answer or a race. */
enum { BEST_SCORE = 5, RIGHT_SCORE = 4 };
static int score_of(const variant *v, const call_options *options, scenario at) {
    sweep *s = experiment(v, *options, &at, 0);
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
        x->launch.axes[axis] = (struct grid_axis){axis < axes ? covers : ONE_BLOCK, threads_each};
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
    if (axes == 1 && has_rows) {
        add_launch(list, v, block, 1, THE_LARGEST_DIMENSION, WARP);
        add_launch(list, v, block, 1, THE_LARGEST_DIMENSION, 0);
    }
    if (s->own.launches && s->own.last_launch.grid[0] * s->own.last_launch.grid[1] == 1)
        add_launch(list, v, block, 0, ONE_BLOCK, 1);
}

/* The likeliest come first. */
static variant_list launches_to_try(variant v, const call_options *options) {
    static const unsigned BLOCKS[][3] = {{8, 8, 8},   {16, 16, 1}, {32, 32, 1},  {256, 1, 1},
                                         {128, 1, 1}, {512, 1, 1}, {1024, 1, 1}, {64, 1, 1},
                                         {32, 1, 1},  {8, 8, 1},   {32, 8, 1},   {4, 4, 4}};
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
    shared_free(s, sizeof *s);
    return list;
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

call_options find_launch(variant *v, const call_options *options, const order_list *orders) {
    variant_list list = v->launch.form == A_BARE_KERNEL ? launches_to_try(*v, options) : pointers_to_try(v);
    const call_options trying = options_for_trials(list.items, options);
    int best = -1;
    for (size_t trial = 0; trial < MIN(list.count * orders->count, MOST_TRIALS) && best < BEST_SCORE;
         trial++) {
        variant tried = list.items[trial % list.count];
        tried.order = orders->items[trial / list.count];
        if (best == RIGHT_SCORE && (trial % list.count == 0 || !v->launch.is_a_guess))
            break;
        const int score = score_of(&tried, &trying, plain_scenario(v));
        if (score > best)
            *v = tried;
        best = MAX(best, score);
    }
    v->launch.is_a_guess = v->launch.is_a_guess && best < RIGHT_SCORE;
    free(list.items);
    return trying;
}

/* Each dimension in turn is longer than a block, and the others are short. */
static bool is_right_on_any_shape(const variant *v, const call_options *options) {
    const workload *w = v->workload;
    const size_t longest = (size_t)MAX(MAX(v->launch.block[0], v->launch.block[1]), WARP) + WARP;
    bool is_right = true;
    for (size_t d = 0; d < w->rank && is_right; d++) {
        isalab_shape shape = square_shape(w, w->rank > 3 ? 2 : WARP, 0);
        shape.extent[d] = w->rank > 1 ? longest : plain_scenario(v).n;
        shape = rounded_up(w, shape);
        is_right = score_of(v, options,
                            (scenario){isalab_elements(&shape),
                                       .shape = w->rank > 1 ? shape : (isalab_shape){0}}) >= RIGHT_SCORE;
    }
    return is_right;
}

/* A kernel that is right with one block has a grid-stride loop, and would only be slowed by a smaller grid.
 */
void narrow_grid(variant *v, const call_options *options) {
    if (v->launch.form != A_BARE_KERNEL || v->launch.given || !v->workload->rank || is_flat_problem(v))
        return;
    for (size_t axis = 0; axis < 3 && v->launch.axes[axis].covers != ONE_BLOCK; axis++) {
        variant tried = *v;
        tried.launch.axes[axis].covers = ONE_BLOCK;
        if (is_right_on_any_shape(&tried, options))
            continue;
        for (size_t d = 0; d < v->workload->rank; d++) {
            tried.launch.axes[axis].covers = (int)d;
            if (is_right_on_any_shape(&tried, options)) {
                *v = tried;
                break;
            }
        }
    }
}
