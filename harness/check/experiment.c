/* Sweeps a kernel again, with one call or with something changed. */
#include "check/experiment.h"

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
    bool died = s->aspects[BOUNDS].closed || s->aspects[RACES].closed;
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
