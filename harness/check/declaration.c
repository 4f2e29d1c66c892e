/* Runs experiments, and searches the conventions and the orders of arguments with them. */
#include "check/declaration.h"

#include "registry/library.h"
#include "workload/shape.h"

/* There may be a hundred experiments, and any may hang. So a short one gets little time. */
static const size_t QUICK_LENGTH = 1 << 20;
static const double QUICK_SECONDS = 0.5;

sweep *experiment(const variant *v, call_options options, const scenario *only, register_set zeroed) {
    text call = only ? scenario_text(only, v->workload) : (text){""};
    sweep *s = shared_allocate(sizeof *s);
    s->variant = v;
    s->zeroed = zeroed;
    options.only_call = only ? call.s : NULL;
    options.cases = only && only->case_name ? only->case_name : options.cases;
    options.shape = only ? only->shape : options.shape;
    options.file = only && !only->case_name ? (problem_file){0} : options.file;
    options.is_aloud = false;
    options.trying.stops_at_failure |= options.trying.varies_data && !options.trying.compares_answers;
    options.call_limit = only && only->n <= QUICK_LENGTH ? QUICK_SECONDS : options.call_limit;
    sweep_some(s, 1, &options);
    return s;
}

conduct conduct_in(const variant *v, const call_options *options, scenario at, register_set zeroed) {
    sweep *s = experiment(v, *options, &at, zeroed);
    bool died = s->aspects[BOUNDS].closed;
    for (aspect a = ANSWER; a <= ALIGNMENT; a++)
        died = died || s->aspects[a].closed;
    conduct seen = answer_failed(s) ? IS_WRONG : IS_RIGHT;
    if (died)
        seen = s->hung ? HANGS : CRASHES;
    if (s->skipped.s[0] || s->cut_short.s[0])
        seen = IS_NOT_KNOWN;
    shared_free(s, sizeof *s);
    return seen;
}

bool answers(const variant *v, const call_options *options, scenario at, register_set zeroed) {
    return conduct_in(v, options, at, zeroed) == IS_RIGHT;
}

bool answers_at_all(const variant *v, const call_options *options) {
    return answers(v, options, plain_scenario(v), EVERY_REGISTER);
}

/* A kernel that is called wrongly often returns at once, with a 0 that may be the right index or count. So a
 * returned value counts only if the kernel is right on all data, or gives two different right answers. */
static bool is_no_accident(const variant *v, call_options options) {
    if (writes_arrays(v->workload))
        return true;
    const scenario plain = plain_scenario(v);
    options.trying.varies_data = options.trying.compares_answers = true;
    sweep *s = experiment(v, options, &plain, EVERY_REGISTER);
    bool is_shown = !answer_failed(s) || s->right_answers > 1;
    shared_free(s, sizeof *s);
    return is_shown;
}

bool is_declared_rightly(const variant *v, const call_options *options) {
    return answers_at_all(v, options) && is_no_accident(v, *options);
}

bool find_order(variant *v, const call_options *options) {
    for (size_t number = 0; order_at(&v->order, v->workload, number); number++)
        if (is_declared_rightly(v, options))
            return true;
    return false;
}

/* The ways to call a function that are worth trying. */
typedef struct {
    bool any_abi;
    order_list given; /* by its prototype, or else only the order that it has; */
    bool any_order;   /* and after those, every other */
} declarations;

static bool order_among(const declarations *d, variant *v, size_t number) {
    if (number < d->given.count)
        v->order = d->given.items[number];
    return number < d->given.count ||
           (d->any_order && order_at(&v->order, v->workload, number - d->given.count));
}

/* The plain call has equal dimensions, and so cannot show which is which. */
static bool tells_dimensions_apart(const variant *v, const call_options *options) {
    scenario uneven = plain_scenario(v);
    for (size_t d = 1; d < uneven.shape.rank; d++)
        uneven.shape.extent[d] = uneven.shape.extent[d - 1] / 2 + (uneven.shape.extent[d - 1] < 2);
    if (!uneven.shape.rank)
        return true;
    uneven.shape = rounded_up(v->workload, uneven.shape);
    uneven.n = isalab_elements(&uneven.shape);
    return answers(v, options, uneven, EVERY_REGISTER);
}

/* Tries each order in each convention, and returns how the best went. Zeroed registers forgive small
 * mistakes, and garbage makes a wrong convention crash. It gives up on a kernel that keeps hanging. */
static conduct find_by_trial(variant *v, const call_options *options, const declarations *d, conduct wanted) {
    enum { MOST_HANGS = 2 };
    const variant given = *v;
    variant tried = *v;
    conduct best = CRASHES;
    size_t hangs = 0;
    for (size_t number = 0; hangs < MOST_HANGS && order_among(d, &tried, number); number++)
        for (tried.abi = v->isa->conventions; tried.abi->name; tried.abi++) {
            if (!d->any_abi && tried.abi != given.abi)
                continue;
            const conduct seen =
                conduct_in(&tried, options, plain_scenario(&tried), wanted == IS_RIGHT ? EVERY_REGISTER : 0);
            hangs += seen == HANGS;
            if (seen == IS_NOT_KNOWN)
                return best == IS_RIGHT ? best : seen;
            if (seen < wanted || (wanted == IS_RIGHT && !is_no_accident(&tried, *options)))
                continue;
            const bool is_sure = wanted != IS_RIGHT || tells_dimensions_apart(&tried, options);
            *v = is_sure || best != IS_RIGHT ? tried : *v;
            best = seen;
            if (is_sure)
                return best;
        }
    return best == IS_RIGHT || hangs < MOST_HANGS ? best : HANGS;
}

/* A kernel that is wrong in every way is taken to want the first with which it does not crash. */
void settle_declaration(variant *v, const call_options *options, declaration_search search) {
    kernel_file *file = v->file;
    const bool has_prototype = is_known(file->interface);
    declarations d = {search.finds_abi && same(v->declared->language, "asm"),
                      {{v->order}, 1},
                      .any_order = search.finds_order && !has_prototype && !v->on_gpu};
    if (has_prototype && !search.has_order)
        d.given = orders_that_fit(file->interface, v->workload, v->type, file->is_bare_gpu_kernel);
    if (d.given.count <= 1 && !d.any_abi && !d.any_order && !file->doubt.reason.s[0])
        return;
    const conduct seen = find_by_trial(v, options, &d, IS_RIGHT);
    const bool is_wrong = seen != IS_RIGHT && seen != IS_NOT_KNOWN;
    if (is_wrong && d.any_order)
        text_join(&file->warning, "; ",
                  "no file has its prototype, so the order of its arguments is a guess");
    if (is_wrong && file->doubt.may_be_a_helper)
        file->is_left_out = true;
    else if (is_wrong && file->doubt.is_a_problem)
        error_set(&file->problem, EXIT_FAILED, "%s", file->doubt.reason.s);
    else if (is_wrong && seen != HANGS && (d.any_abi || d.any_order))
        find_by_trial(v, options, &d, IS_WRONG);
}
