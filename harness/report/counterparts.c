#include "report/counterparts.h"

const section *same_section(const result_set *s, const section *like) {
    EACH_SECTION (in, s)
        if (same(in->workload, like->workload) && same(in->case_name, like->case_name) &&
            same(in->type, like->type))
            return in;
    return NULL;
}

const series *same_row(const result_set *s, const section *like, const series *line) {
    const section *in = same_section(s, like);
    if (!in)
        return NULL;
    EACH_SERIES (other, in)
        if (same(other->kernel->name, line->kernel->name) && other->threads == line->threads &&
            other->block == line->block && same(other->params, line->params) &&
            same(other->memory, line->memory) && same(other->cache, line->cache))
            return other;
    return NULL;
}

text hardware_of(const result_set *s) {
    const facts *f = &s->sources->facts;
    text t = text_of("%s", facts_get(f, "cpu"));
    if (*facts_get(f, "gpu"))
        text_join(&t, " and ", facts_get(f, "gpu"));
    return t;
}

/* Adds a figure for each table that can have one. */
