/* The command targets: a table for each workload, with a row for each variant and measure, and a column for
 * each size. */
#include "studies/studies.h"

#include "report/phrases.h"
#include "studies/benchmark.h"
#include "studies/scoreboard.h"
#include <stdlib.h>

#define OTHER_SIZES "other sizes"
#define OTHER_SHAPES "other shapes"

/* A variant's rows on other shapes share the row of its own. */
static text variant_of(const score *s) {
    text t = text_of("%s", s->line->kernel->name);
    if (s->line->threads > 1)
        text_append(&t, " (%zu threads)", s->line->threads);
    if (is_end_to_end(s->line->mode))
        text_append(&t, " (%s)", s->line->memory);
    return t;
}

static bool share_a_row(const score *a, const score *b) {
    return same(a->in->workload, b->in->workload) && same(variant_of(a).s, variant_of(b).s) &&
           same(words_for(a).measure.s, words_for(b).measure.s);
}

/* Where the cases are different problems, they tell a row's figures apart. Otherwise the sizes do. */
static text place_of(const score *s) {
    const case_study *study = benchmark_of(s->in->built_in)->study;
    return study && study->by_case ? text_of("%s", s->in->case_name) : size_name(s->in, s->p->n);
}

/* Whether its target is one that holds at many sizes, too many for a column each. */
static bool is_swept(const score_list *all, const score *a) {
    enum { MOST_SIZES_APART = 6 };
    size_t sizes = 0;
    EACH_SCORE (s, all)
        sizes += s->line == a->line && s->target->measure == a->target->measure &&
                 s->target->threshold == a->target->threshold;
    return sizes > MOST_SIZES_APART;
}

/* A swept size has a column all the same if another target gives it one. */
static text column_of(const score_list *all, const score *a) {
    if (a->target->shape)
        return text_of(OTHER_SHAPES);
    EACH_SCORE (s, all)
        if (s->in == a->in && s->p->n == a->p->n && !s->target->shape && !is_swept(all, s))
            return place_of(a);
    return text_of(OTHER_SIZES);
}

/* How far it is on the good side of its threshold. */
static double margin_of(const score *s) {
    const target_measure m = s->target->measure;
    const double ratio_to_it = fabs(s->figure.value) / (s->is_a_tie ? NEAR : s->target->threshold);
    return m == ERROR_RATIO || m == TIME_PER_ELEMENT || m == SCRATCH_SHARE ? 1 / ratio_to_it : ratio_to_it;
}

/* "1.02 (1.03), 1 of 2 missed", of the worst figure among those of a row and a column. */
static text cell_text(const score_list *all, const text columns[], const score *row, const char *column) {
    const score *worst = NULL;
    size_t count = 0, missed = 0, undecided = 0;
    EACH_SCORE (s, all)
        if (same(columns[s - all->items].s, column) && share_a_row(s, row)) {
            worst = !worst || margin_of(s) < margin_of(worst) ? s : worst;
            count++;
            missed += !s->met && !s->figure.disturbed;
            undecided += s->figure.disturbed;
        }
    if (!worst)
        return (text){""};
    text t = text_of("%s (%s)", words_for(worst).figure.s, words_for(worst).threshold.s);
    if (missed)
        text_append(&t, ", %smissed", missed < count ? text_of("%zu of %zu ", missed, count).s : "");
    if (undecided)
        text_append(&t, ", %sundecided", undecided < count ? text_of("%zu of %zu ", undecided, count).s : "");
    return t;
}

static bool has_title(const grid *g, const char *title) {
    for (size_t i = 0; i < g->count; i++)
        if (same(g->cells[i], title))
            return true;
    return false;
}

/* The sizes rise, and the columns for the rest come last. */
static grid header_for(const score_list *all, const text columns[], const char *workload_name) {
    grid g = {.text_columns = 2};
    grid_add(&g, workload_name);
    grid_add(&g, "Measure");
    for (const score *next = all->items; next;) {
        double lowest = HUGE_VAL;
        next = NULL;
        EACH_SCORE (s, all) {
            const char *title = columns[s - all->items].s;
            const double order = same(title, OTHER_SHAPES)  ? 2e18
                                 : same(title, OTHER_SIZES) ? 1e18
                                                            : (double)s->p->n;
            if (same(s->in->workload, workload_name) && !has_title(&g, title) && order < lowest)
                next = s, lowest = order;
        }
        if (next)
            grid_add(&g, columns[next - all->items].s);
    }
    grid_end_header(&g);
    return g;
}

static void write_workload(const page *out, const score_list *all, const text columns[],
                           const char *workload_name) {
    grid g = header_for(all, columns, workload_name);
    EACH_SCORE (s, all) {
        const score *first = all->items;
        while (!share_a_row(first, s))
            first++;
        if (first != s || !same(s->in->workload, workload_name))
            continue;
        grid_add(&g, variant_of(s).s);
        grid_add(&g, words_for(s).measure.s);
        for (size_t i = g.text_columns; i < g.columns; i++)
            grid_add(&g, cell_text(all, columns, s, g.cells[i]).s);
    }
    page_grid(out, &g);
}

bool print_target_summary(const char *folder, error *e) {
    const page out = {stdout, .markdown = true};
    result_set results;
    bool ok = result_set_load(&results, &folder, 1, e);
    const score_list all = ok ? scores_of(&results) : (score_list){0};
    text *columns = allocate(all.count, sizeof *columns);
    EACH_SCORE (s, &all)
        columns[s - all.items] = column_of(&all, s);
    EACH_SCORE (s, &all)
        if (s == all.items || !same(s->in->workload, s[-1].in->workload))
            write_workload(&out, &all, columns, s->in->workload);
    write_tally(&out, &all);
    free(columns);
    free(all.items);
    result_set_free(&results);
    return ok &&
           (all.count || BAD_INPUT(e, "%s has no figure with a target; 'make bench' measures them", folder));
}
