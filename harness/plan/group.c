#include "plan/group.h"

problem rate_baseline_problem(const group *g, const problem *p) {
    const cell *c = g->cells;
    while (!c->rate_baseline)
        c++;
    const workload *w = c->rate_baseline->workload;
    problem copy = {w, w->cases[0], c->rate_baseline->type, 1, p->data, .seed = p->seed, .on_gpu = p->on_gpu};
    problem_choose(&copy, NULL);
    copy.n = useful_bytes(p) / useful_bytes(&copy);
    problem_choose(&copy, NULL);
    return copy;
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
