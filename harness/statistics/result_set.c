#include "statistics/result_set.h"

#include "results/format.h"
#include <stdlib.h>

void result_set_free(result_set *s) {
    s->section_count += s->companion_count;
    EACH_SECTION (in, s) {
        EACH_SERIES (line, in) {
            EACH_POINT (p, line) {
                free(p->total.items);
                free(p->ceiling.items);
                free(p->bare.items);
                free(p->rate_baseline.items);
                for (phase part = 0; part < PHASE_COUNT; part++)
                    free(p->phases[part].items);
                for (size_t i = 0; i < p->step_count; i++)
                    free(p->steps[i].times.items);
                free(p->steps);
            }
            free(line->points);
        }
        free(in->series);
        free(in->sizes);
    }
    for (source *from = s->sources; from < s->sources + s->source_count; from++) {
        table_free(&from->variants);
        table_free(&from->samples);
        table_free(&from->checks);
        table_free(&from->profile_names);
        table_free(&from->code);
        table_free(&from->target_rows);
        free(from->targets.items);
        profiles_free(&from->profiles);
        facts_free(&from->facts);
    }
    free(s->sections);
    free(s->kernels);
    free(s->sources);
}

point *find_point(const series *line, size_t n) {
    for (size_t i = 0; i < line->point_count; i++)
        if (line->points[i].n == n)
            return &line->points[i];
    return NULL;
}

const point *timed_point(const series *line, size_t n) {
    const point *p = line ? find_point(line, n) : NULL;
    return p && p->time.count ? p : NULL;
}

const point *steady_point(const series *line, size_t n) {
    const point *p = timed_point(line, n);
    return p && !p->time.disturbed ? p : NULL;
}

const profile *profile_of(const section *in, const series *line, const profile *after) {
    const profile_list *all = &line->kernel->from->profiles;
    for (const profile *p = after ? after + 1 : all->items; p < all->items + all->count; p++)
        if (same(p->variant, line->kernel->name) && same(p->workload, in->workload) &&
            same(p->case_name, in->case_name) && same(p->type, in->type))
            return p;
    return NULL;
}

own_step *find_step(const point *p, const char *name) {
    for (size_t i = 0; i < p->step_count; i++)
        if (same(p->steps[i].name, name))
            return &p->steps[i];
    return NULL;
}

bool is_lenient(const series *line) {
    EACH_POINT (p, line)
        if (p->lenient)
            return true;
    return false;
}

bool is_on_the_axes(const section *in, size_t n) {
    EACH_SERIES (line, in)
        if (!line->is_other_shape && find_point(line, n))
            return true;
    return false;
}

bool has_other_side(const series *line) {
    return strstr(line->params, SIDE_PARAM) != NULL;
}

const point *first_failure(const series *line) {
    EACH_POINT (p, line)
        if (is_failure(p))
            return p;
    return NULL;
}
