/* Puts loaded results in order and names their parts, whatever the order of the rows on disk. */
#include "statistics/result_set.h"

#include "base/alloc.h"
#include "results/format.h"
#include "statistics/impossible.h"
#include <ctype.h>
#include <stdlib.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_sizes(const void *left, const void *right) {
    return COMPARE(*(const size_t *)left, *(const size_t *)right);
}

static int compare_points(const void *left, const void *right) {
    return COMPARE(((const point *)left)->n, ((const point *)right)->n);
}

/* One thread, then more, then the GPU's kernels, then its end-to-end calls; within each, the order of the
 * folders and of variants.csv. */
static int compare_series(const void *left, const void *right) {
    const series *a = left, *b = right;
    const int orders[] = {
        COMPARE(a->kernel->on_gpu, b->kernel->on_gpu),
        COMPARE(is_end_to_end(a->mode), is_end_to_end(b->mode)),
        COMPARE(a->threads, b->threads),
        COMPARE(has_other_side(a), has_other_side(b)),
        COMPARE(a->kernel, b->kernel),
        COMPARE(a->block, b->block),
        COMPARE(a->mode, b->mode),
        strcmp(a->memory, b->memory),
        has_other_side(a) ? strverscmp(a->params, b->params) : strcmp(a->params, b->params),
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return strcmp(a->cache, b->cache);
}

/* In a report of several runs, another may have measured the workload for its own sake. */
static bool is_companion(const section *in) {
    EACH_SERIES (line, in)
        if (!list_matches(facts_get(facts_of(line), "companions"), in->workload))
            return false;
    return true;
}

static int compare_sections(const void *left, const void *right) {
    const section *a = left, *b = right;
    if (is_companion(a) != is_companion(b))
        return COMPARE(is_companion(a), is_companion(b));
    return COMPARE(a->series[0].points[0].group, b->series[0].points[0].group);
}

static void add_once(size_t **numbers, size_t *count, size_t number) {
    for (size_t i = 0; i < *count; i++)
        if ((*numbers)[i] == number)
            return;
    *APPEND(*numbers, *count) = number;
}

/* A file's checksum, which is the last parameter, is left out where the whole section has the same. */
static text params_label(const section *in, const series *line) {
    const char *file = strstr(line->params, FILE_PARAM);
    if (!file)
        return text_of("%s", same(line->params, IN_PLACE_PARAMS) ? "in place" : line->params);
    EACH_SERIES (other, in)
        if (!strstr(other->params, file))
            return text_of("%s", line->params);
    return text_of("%.*s", file > line->params ? (int)(file - line->params) - 1 : 0, line->params);
}

/* The variant's name, and whatever else tells this row from others. */
static text label_of(const result_set *s, const section *in, const series *line) {
    bool blocks_differ = false, caches_differ = false;
    EACH_SERIES (other, in)
        if (other->kernel == line->kernel && other->mode == line->mode) {
            blocks_differ = blocks_differ || other->block != line->block;
            caches_differ = caches_differ || !same(other->cache, line->cache);
        }
    text details = params_label(in, line);
    if (line->threads > 1)
        text_join(&details, "; ", text_of("%zu threads", line->threads).s);
    if (is_end_to_end(line->mode))
        text_join(&details, "; ", line->memory);
    if (blocks_differ)
        text_join(&details, "; ", text_of("block %zu", line->block).s);
    if (caches_differ)
        text_join(&details, "; ", line->cache);
    if (is_lenient(line))
        text_join(&details, "; ", "lenient");
    if (s->source_count > 1)
        text_join(&details, "; ", line->kernel->from->name.s);
    return details.s[0] ? text_of("%s (%s)", line->kernel->name, details.s)
                        : text_of("%s", line->kernel->name);
}

static void describe_workload(const result_set *s, section *in) {
    static const facts none;
    const facts *f = s->is_typed ? &none : facts_of(in->series);
    const workload *w = in->built_in = *facts_get(f, "reference") ? NULL : workload_named(in->workload);
    in->about = facts_get(f, text_of("about_%s", in->workload).s);
    in->inputs = facts_get(f, text_of("inputs_%s", in->workload).s);
    if (w && !*in->about) {
        in->about = w->about;
        in->inputs = w->inputs ? w->inputs : "";
    }
}

/* The id goes into file names. */
static void name_section(const result_set *s, section *in) {
    const workload *w = in->built_in;
    bool cases_differ = w && w->cases[1] && !s->is_typed;
    EACH_SECTION (other, s)
        cases_differ =
            cases_differ || (same(other->workload, in->workload) && !same(other->case_name, in->case_name));
    text name = cases_differ ? text_of("%s %s", in->workload, in->case_name) : text_of("%s", in->workload);
    in->name = name;
    in->title = s->is_typed ? name : text_of("%s, %s", name.s, in->type);
    in->id = s->is_typed ? text_of("means") : text_of("%s-%s", name.s, in->type);
    for (char *c = in->id.s; *c; c++)
        if (!isalnum((unsigned char)*c) && *c != '_')
            *c = '-';
}

/* Its mean rests on slow runs that are not known to be its kernel's own, or other programs kept taking its
 * cores. The lower quartile catches a cell that was slow in half of its runs, where the median moves with the
 * mean. */
static bool stayed_disturbed(const point *p) {
    const summary *t = &p->time;
    bool is_uneven = fabs(t->mean / t->median - 1) > 0.1 || t->mean > 1.25 * t->lower_quartile;
    return t->count >= FEWEST_JUDGED && ((is_uneven && !p->periodic) || 4 * p->preempted_runs > t->count);
}

static void summarise_series(section *in, series *line) {
    qsort(line->points, line->point_count, sizeof *line->points, compare_points);
    for (point *p = line->points; p < line->points + line->point_count; p++) {
        add_once(&in->sizes, &in->size_count, p->n);
        p->time = same(p->status, "ok") ? summarise_runs(&p->total) : (summary){0};
        p->time.disturbed = stayed_disturbed(p);
    }
}

static bool has_other_shape(const section *in, const series *line) {
    EACH_SERIES (other, in)
        if (strstr(line->params, SHAPE_PARAM) && !*other->params && other->kernel == line->kernel)
            return true;
    return false;
}

static void name_series(const result_set *s, section *in, series *line) {
    bool timed = false;
    EACH_POINT (p, line)
        timed = timed || p->time.count;
    line->label = label_of(s, in, line);
    line->is_other_shape = has_other_shape(in, line);
    line->number = timed && !has_other_side(line) && !line->is_other_shape ? ++in->timed_series : 0;
}

static void name_source(const result_set *s, source *from) {
    size_t namesakes = 0;
    for (const source *earlier = s->sources; earlier < from; earlier++)
        namesakes += same(earlier->facts.machine, from->facts.machine);
    from->name = text_of(namesakes ? "%s %zu" : "%s", from->facts.machine, namesakes + 1);
}

static size_t count_groups(const result_set *s, const source *from) {
    size_t total = 0;
    EACH_SECTION (in, s) {
        size_t *sizes = NULL, count = 0;
        EACH_SERIES (line, in)
            for (size_t i = 0; i < line->point_count && line->kernel->from == from; i++)
                add_once(&sizes, &count, line->points[i].n);
        total += count;
        free(sizes);
    }
    return total;
}

void result_set_arrange(result_set *s) {
    for (source *from = s->sources; from < s->sources + s->source_count; from++) {
        name_source(s, from);
        from->groups_stored = count_groups(s, from);
    }
    for (section *in = s->sections; in < s->sections + s->section_count; in++) {
        in->whole = s;
        describe_workload(s, in);
        name_section(s, in);
        qsort(in->series, in->series_count, sizeof *in->series, compare_series);
        for (size_t i = 0; i < in->series_count; i++)
            summarise_series(in, &in->series[i]);
        drop_impossible_times(in);
        for (size_t i = 0; i < in->series_count; i++)
            name_series(s, in, &in->series[i]);
        qsort(in->sizes, in->size_count, sizeof *in->sizes, compare_sizes);
    }
    qsort(s->sections, s->section_count, sizeof *s->sections, compare_sections);
    for (; s->section_count > 1 && is_companion(&s->sections[s->section_count - 1]); s->companion_count++)
        s->companions = &s->sections[--s->section_count];
}
