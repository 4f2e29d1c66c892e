/* What a case study's report claims, beside what was measured here. */
#include "report/case_page.h"

#include "base/alloc.h"

/* The median, or 0 if it was not measured. */
static double seconds_of(const section *in, timing t) {
    for (size_t i = 0; in && i < in->series_count; i++) {
        const series *line = &in->series[i];
        const point *p = timed_point(line, t.n);
        if (!p || !same(line->kernel->name, t.variant) || is_trip(line->mode))
            continue;
        const own_step *step = t.step ? find_step(p, t.step) : NULL;
        return step ? summarise_runs(&step->times).median : t.step ? 0 : p->time.median;
    }
    return 0;
}

static void write_times(const page *out, const case_study *c, const section *in) {
    grid g = grid_with_header(2, "What,Our variant,n,Reported,Here");
    for (const reported_time *t = c->times; t->what; t++) {
        double ours = seconds_of(in, t->ours);
        const text cells[] = {text_of("%s", t->what), text_of("%s", t->ours.variant), size_text(t->ours.n),
                              seconds_text(t->seconds),
                              ours > 0 ? seconds_text(ours) : text_of("not measured")};
        grid_add_texts(&g, cells, COUNT_OF(cells));
    }
    page_grid(out, &g);
}

static void write_effects(const page *out, const case_study *c, const section *in) {
    grid g = grid_with_header(1, "Reported effect,Reported ratio,Here,Counts from,Outcome");
    for (const reported_effect *x = c->effects; x->claim; x++) {
        double over = seconds_of(in, x->over), under = seconds_of(in, x->under),
               ours = under > 0 ? over / under : 0;
        const text cells[] = {text_of("%s", x->claim), number_text(x->reported),
                              ours > 0 ? number_text(ours) : text_of("-"), text_of("%g", x->at_least),
                              text_of(ours == 0             ? "not measured"
                                      : ours >= x->at_least ? "appears here"
                                                            : "does not appear on this hardware")};
        grid_add_texts(&g, cells, COUNT_OF(cells));
    }
    page_grid(out, &g);
}

void write_reported(const page *out, const case_study *c, const section *in) {
    page_heading(out, 2, "The report's figures, and ours");
    page_link(out, "Source: ", c->source, c->address);
    page_paragraph(out, "%s%s", c->reported_on,
                   in ? text_of(" Ours are medians for %s.", in->title.s).s : "");
    write_times(out, c, in);
    write_effects(out, c, in);
}
