/* Runs experiments, and searches the conventions and the orders of arguments with them. */
#include "check/declaration.h"

#include "registry/library.h"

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
    bool died = s->aspects[BOUNDS].closed || s->skipped.s[0];
    for (aspect a = ANSWER; a <= ALIGNMENT; a++)
        died = died || s->aspects[a].closed;
    conduct seen = answer_failed(s) ? IS_WRONG : IS_RIGHT;
    if (died)
        seen = s->hung ? HANGS : CRASHES;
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

typedef bool order_list(argument_order *order, const workload *w, size_t number);

/* Tries v as it is, in each convention, and then each of `orders`, which may be NULL, in each. Zeroed
 * registers forgive small mistakes, and garbage makes a wrong convention crash. It gives up on a kernel that
 * keeps hanging. */
static bool find_by_trial(variant *v, const call_options *options, bool any_abi, order_list *orders,
                          conduct wanted) {
    enum { MOST_HANGS = 2 };
    for (size_t number = 0, hangs = 0; hangs < MOST_HANGS; number++) {
        variant tried = *v;
        if (number && !(orders && orders(&tried.order, v->workload, number - 1)))
            break;
        for (tried.abi = conventions; tried.abi->name; tried.abi++) {
            if (!any_abi && tried.abi != v->abi)
                continue;
            conduct seen =
                conduct_in(&tried, options, plain_scenario(&tried), wanted == IS_RIGHT ? EVERY_REGISTER : 0);
            hangs += seen == HANGS;
            if (seen >= wanted && (wanted != IS_RIGHT || is_no_accident(&tried, *options))) {
                *v = tried;
                return true;
            }
        }
    }
    return false;
}

/* A kernel that is wrong in every way, and has no prototype, is taken to want the first with which it does
 * not crash. */
variant likeliest_declaration(const variant *v, const call_options *options, bool any_abi, bool any_order) {
    variant found = *v;
    any_abi = any_abi && same(v->declared->language, "asm");
    if (any_order && order_by_names(&found.order, v->workload, v->file->parameters))
        return found;
    bool has_prototype = any_order && order_by_kinds(&found.order, v->workload, v->type, v->file->parameters);
    order_list *orders = has_prototype ? order_of_pointers_at : order_at;
    if (v->on_gpu || !(any_abi || any_order) ||
        find_by_trial(&found, options, any_abi, any_order ? orders : NULL, IS_RIGHT))
        return found;
    if (!has_prototype)
        find_by_trial(&found, options, any_abi, any_order ? orders : NULL, IS_WRONG);
    return found;
}
