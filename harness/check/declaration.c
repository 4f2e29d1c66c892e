/* Searches the conventions and the orders of arguments, by experiment. */
#include "check/declaration.h"

#include "check/launch_trial.h"
#include "registry/library.h"
#include "workload/shape.h"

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
static void settle_order(variant *v, const call_options *options, declarations d) {
    kernel_file *file = v->file;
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

void settle_declaration(variant *v, const call_options *options, declaration_search search) {
    const bool has_prototype = is_known(v->file->interface);
    declarations d = {search.finds_abi && same(v->declared->language, "asm"),
                      {{v->order}, 1},
                      .any_order = search.finds_order && !has_prototype && !v->on_gpu};
    if (has_prototype && !search.has_order)
        d.given = orders_that_fit(v->file->interface, v->workload, v->type, v->on_gpu);
    if (!v->on_gpu) {
        settle_order(v, options, d);
        return;
    }
    const call_options trying = find_launch(v, options, &d.given);
    d.given = (order_list){{v->order}, 1};
    settle_order(v, &trying, d);
}
