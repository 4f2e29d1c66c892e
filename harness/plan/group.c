#include "plan/group.h"

target target_for(const problem *p) {
    return target_of(benchmark_of(p->workload->name), p->case_name, p->type, p->n);
}

problem rate_baseline_problem(const problem *p) {
    const benchmark *b = benchmark_of(p->workload->name);
    const workload *w = workload_named(b->rate_baseline);
    problem y = {w, w->cases[0], rate_baseline_type(b), 1, p->data, .seed = p->seed, .on_gpu = p->on_gpu};
    problem_choose(&y, NULL);
    y.n = useful_bytes(p) / useful_bytes(&y);
    problem_choose(&y, NULL);
    return y;
}

text group_text(const group *g) {
    const problem *p = &g->problem;
    return text_of("%s %s %s", case_text(p).s, type_names[p->type], problem_name(p).s);
}

text cell_text(const cell *c) {
    text t = text_of("%s", c->variant->name);
    if (c->threads > 1)
        text_append(&t, ", %d threads", c->threads);
    if (c->block != c->variant->block)
        text_append(&t, ", block %d", c->block);
    if (c->side)
        text_append(&t, ", side %zu", c->side);
    if (is_end_to_end(c->memory))
        text_append(&t, ", %s", memory_names[c->memory]);
    if (c->in_place)
        text_append(&t, ", in place");
    return t;
}
