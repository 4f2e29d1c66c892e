/* The command targets: each speed target beside its figure, with a row for each variant and measure. */
#include "studies/studies.h"

#include "report/phrases.h"
#include "studies/benchmark.h"
#include "studies/scoreboard.h"
#include <stdlib.h>

static bool share_a_row(const score *a, const score *b) {
    return same(a->in->workload, b->in->workload) && same(a->line->label.s, b->line->label.s) &&
           same(words_for(a).measure.s, words_for(b).measure.s);
}

/* Where the cases are different problems, they tell a row's figures apart. Otherwise the sizes do. */
static text place_of(const score *s) {
    const case_study *study = benchmark_of(s->in->built_in)->study;
    return study && study->by_case ? text_of("%s", s->in->case_name) : size_name(s->in, s->p->n);
}

static bool share_a_target(const score *a, const score *b) {
    return share_a_row(a, b) && same(words_for(a).threshold.s, words_for(b).threshold.s);
}

/* A target that holds at many sizes gets one figure for them all. */
static bool is_swept(const score_list *all, const score *a) {
    enum { MOST_SIZES_APART = 4 };
    size_t sizes = 0;
    EACH_SCORE (s, all)
        sizes += s->line == a->line && share_a_target(s, a);
    return sizes > MOST_SIZES_APART;
}

static bool share_a_figure(const score_list *all, const score *a, const score *b) {
    return share_a_target(a, b) && is_swept(all, a) == is_swept(all, b) &&
           (is_swept(all, a) || same(place_of(a).s, place_of(b).s));
}

static bool is_first_of_row(const score_list *all, const score *s) {
    const score *first = all->items;
    while (!share_a_row(first, s))
        first++;
    return first == s;
}

static bool is_first_of_figure(const score_list *all, const score *s) {
    const score *first = all->items;
    while (!share_a_figure(all, first, s))
        first++;
    return first == s;
}

/* "2^24: 1.02 to 1.05 (1.03; 1 of 2 MISSED)" */
static text figure_text(const score_list *all, const score *first) {
    const score *low = first, *high = first, *last = first;
    size_t count = 0, missed = 0, undecided = 0;
    for (const score *s = first; s < all->items + all->count; s++)
        if (share_a_figure(all, s, first)) {
            last = s;
            low = s->figure.value < low->figure.value ? s : low;
            high = s->figure.value > high->figure.value ? s : high;
            count++;
            missed += !s->met && !s->figure.disturbed;
            undecided += s->figure.disturbed;
        }
    text t = place_of(first);
    if (is_swept(all, first))
        text_append(&t, " to %s", place_of(last).s);
    text_append(&t, ": %s", words_for(low).figure.s);
    if (!same(words_for(low).figure.s, words_for(high).figure.s))
        text_append(&t, " to %s", words_for(high).figure.s);
    text_append(&t, " (%s", words_for(first).threshold.s);
    if (missed)
        text_append(&t, "; %sMISSED", missed < count ? text_of("%zu of %zu ", missed, count).s : "");
    if (undecided)
        text_append(&t, "; %sundecided", undecided < count ? text_of("%zu of %zu ", undecided, count).s : "");
    text_append(&t, ")");
    return t;
}

static void add_row(grid *g, const score_list *all, const score *first) {
    text figures = {""};
    for (const score *s = first; s < all->items + all->count; s++)
        if (share_a_row(s, first) && is_first_of_figure(all, s))
            text_join(&figures, ", ", figure_text(all, s).s);
    grid_add(g, first->in->workload);
    grid_add(g, first->line->label.s);
    grid_add(g, words_for(first).measure.s);
    grid_add(g, figures.s);
}

bool print_target_summary(const char *folder, error *e) {
    const page out = {stdout, .markdown = true};
    result_set results;
    grid g = grid_with_header(4, "Workload,Variant,Measure,Figure (target)");
    bool ok = result_set_load(&results, &folder, 1, e);
    const score_list all = ok ? scores_of(&results) : (score_list){0};
    EACH_SCORE (s, &all)
        if (is_first_of_row(&all, s))
            add_row(&g, &all, s);
    page_grid(&out, &g);
    write_tally(&out, &all);
    free(all.items);
    result_set_free(&results);
    return ok &&
           (all.count || BAD_INPUT(e, "%s has no figure with a target; 'make bench' measures them", folder));
}
