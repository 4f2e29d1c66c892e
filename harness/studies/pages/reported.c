/* The times that a case study names: its report's, beside those measured here, and its causes. */
#include "studies/pages/case_page.h"

static const series *own_row(const section *in, const char *name) {
    EACH_SERIES (line, in)
        if (line->number && same(line->kernel->name, name) && !is_end_to_end(line->mode))
            return line;
    return NULL;
}

/* `own` holds the sections of one page. This returns NULL if they have no such row. */
static const series *row_of(const result_set *own, timing t) {
    EACH_SECTION (in, own) {
        const workload *w = in->built_in;
        if (same(in->case_name, t.case_name ? t.case_name : w->cases[0]) &&
            type_named(in->type) == catalogue_entry_of(in->built_in)->lab_type &&
            (!t.workload || same(t.workload, w->name)))
            return own_row(in, t.variant);
    }
    return NULL;
}

/* Returns the median, or 0 if it was not measured. */
static double seconds_of(const result_set *own, timing t) {
    const point *p = timed_point(row_of(own, t), t.n);
    const own_step *step = p && t.step ? find_step(p, t.step) : NULL;
    return step ? summarise_runs(&step->times).median : p && !t.step ? typical_seconds(p) : 0;
}

static bool is_disturbed(const result_set *own, timing t) {
    const point *p = timed_point(row_of(own, t), t.n);
    return p && p->time.disturbed;
}

/* Two cases may round one size to shapes that differ a little, so sizes within 1% count as the same. */
static void choose_sizes(const result_set *own, timing *a, timing *b) {
    const series *first = row_of(own, *a), *second = row_of(own, *b);
    if (a->n || !first || !second)
        return;
    EACH_POINT (p, first)
        EACH_POINT (q, second)
            if (p->time.count && q->time.count && fabs((double)p->n / (double)q->n - 1) < 0.01 &&
                (a->n != p->n || q->n == p->n)) {
                a->n = p->n;
                b->n = q->n;
            }
}

/* Returns 0 if either was not measured. Sizes that were left open are filled in, and the times are then per
 * element. */
static double ratio_of(const result_set *own, timing *over, timing *under) {
    bool per_element = !over->n;
    choose_sizes(own, over, under);
    double above = seconds_of(own, *over), below = seconds_of(own, *under);
    return above > 0 && below > 0 ? above / below * (per_element ? (double)under->n / (double)over->n : 1)
                                  : 0;
}

static text timing_text(timing t, timing other) {
    return text_of(t.case_name && !same(t.case_name, other.case_name) ? "%s, %s" : "%s", t.variant,
                   t.case_name);
}

void write_causes(const page *out, const case_study *c, const result_set *own) {
    grid g = grid_with_header(3, "Cause,With it,Without it,n,Times as long");
    for (const cause *x = c->causes; x && x->what; x++) {
        timing slower = x->slower, faster = x->faster;
        double times = ratio_of(own, &slower, &faster);
        bool cases_differ = !same(slower.case_name, faster.case_name);
        const text cells[] = {
            text_of(cases_differ ? "%s" : "%s (%s)", x->what, slower.case_name), timing_text(slower, faster),
            timing_text(faster, slower), times > 0 ? size_text(slower.n) : text_of("-"),
            times > 0 ? text_of("%.2f%s", times,
                                disturbed_mark(is_disturbed(own, slower) || is_disturbed(own, faster)))
                      : text_of("not measured")};
        grid_add_texts(&g, cells, COUNT_OF(cells));
    }
    if (grid_has_rows(&g)) {
        page_heading(out, 2, "One cause at a time");
        page_paragraph(out, "Each row divides two median times per element that differ for one reason.");
    }
    page_grid(out, &g);
}

/* The two variants are paired round by round, at the largest size that has both. */
static text gain_in(const section *in, const gain *x) {
    const series *without = own_row(in, x->without), *with = own_row(in, x->with);
    for (size_t i = in->size_count; i-- > 0;) {
        const point *p = timed_point(without, in->sizes[i]), *q = timed_point(with, in->sizes[i]);
        if (p && q && runs_alike(without, with))
            return ratio_text(paired_speedup(p, q));
    }
    return text_of("not measured");
}

void write_gains(const page *out, const case_study *c, const result_set *own) {
    if (!c->gains)
        return;
    grid g = grid_by_case(own, (const char *const[]){"Change", "From", "To", NULL});
    for (const gain *x = c->gains; x->what; x++) {
        grid_add(&g, x->what);
        grid_add(&g, x->without);
        grid_add(&g, x->with);
        EACH_SECTION (in, own)
            grid_add(&g, gain_in(in, x).s);
    }
    page_heading(out, 2, "What each change gives");
    page_paragraph(
        out,
        "Speedups, paired round by round, at each case's largest size. Below 1, the change costs time. %s",
        RATIOS_MEAN);
    page_grid(out, &g);
}

static void write_times(const page *out, const case_study *c, const result_set *own) {
    grid g = grid_with_header(2, "What,Our variant,n,Reported,Here");
    for (const reported_time *t = c->times; t->what; t++) {
        double ours = seconds_of(own, t->ours);
        const text cells[] = {
            text_of("%s", t->what), text_of("%s", t->ours.variant), size_text(t->ours.n),
            seconds_text(t->seconds),
            ours > 0 ? text_of("%s%s", seconds_text(ours).s, disturbed_mark(is_disturbed(own, t->ours)))
                     : text_of("not measured")};
        grid_add_texts(&g, cells, COUNT_OF(cells));
    }
    page_grid(out, &g);
}

static text outcome_of(const reported_effect *x, double ours, bool disturbed) {
    if (ours == 0 || disturbed)
        return text_of(ours == 0 ? "not measured" : "undecided");
    return text_of(ours >= x->at_least ? "appears here" : "does not appear on this hardware");
}

static void write_effects(const page *out, const case_study *c, const result_set *own) {
    grid g = grid_with_header(1, "Reported effect,Reported ratio,Here,Counts from,Outcome");
    for (const reported_effect *x = c->effects; x->claim; x++) {
        timing over = x->over, under = x->under;
        double ours = ratio_of(own, &over, &under);
        bool disturbed = is_disturbed(own, over) || is_disturbed(own, under);
        const text cells[] = {text_of("%s", x->claim), number_text(x->reported),
                              ours > 0 ? text_of("%s%s", number_text(ours).s, disturbed_mark(disturbed))
                                       : text_of("-"),
                              text_of("%g", x->at_least), outcome_of(x, ours, disturbed)};
        grid_add_texts(&g, cells, COUNT_OF(cells));
    }
    page_grid(out, &g);
}

void write_reported(const page *out, const case_study *c, const result_set *own, const section *in) {
    page_heading(out, 2, "The report's figures, and ours");
    page_link(out, "Source: ", c->source, c->address);
    page_paragraph(out, "%s%s", c->reported_on,
                   c->by_case ? " Ours are medians."
                   : in       ? text_of(" Ours are medians for %s.", in->title.s).s
                              : "");
    write_times(out, c, own);
    write_effects(out, c, own);
}
