#include "report/spread.h"

#include "base/alloc.h"
#include "findings/changes.h"
#include "report/output.h"
#include "report/page.h"
#include "report/phrases.h"
#include <stdlib.h>

typedef struct {
    const char *title;
    cell_figure *figure_of;
    text (*shown)(double figure);
} measure;

static text thousandths(double figure) {
    return text_of("%.3f", figure);
}

static const measure measures[] = {
    {"GPU medians, from 2^24 elements", gpu_median, seconds_text},
    {"Paired CPU ratios, to the best peer or else to C", cpu_ratio, thousandths},
};

static void write_measure(const page *out, const measure *m, const result_set runs[], size_t count) {
    grid g = grid_with_header(2, "Workload,Variant,n,Lowest,Highest,Spread");
    size_t cells = 0;
    double range[2], *spreads = NULL;
    EACH_SECTION (in, runs)
        EACH_SERIES (line, in)
            EACH_POINT (p, line) {
                if (!find_range(m->figure_of, runs, count, in, line, p->n, range))
                    continue;
                double spread = range[1] / range[0] - 1;
                const text row[] = {in->title,          line->label,        size_text(p->n),
                                    m->shown(range[0]), m->shown(range[1]), text_of("%.2f%%", 100 * spread)};
                *APPEND(spreads, cells) = spread;
                if (out->markdown)
                    grid_add_texts(&g, row, COUNT_OF(row));
            }
    page_heading(out, 2, "%s", m->title);
    summary all = cells ? summarise(spreads, cells) : (summary){0};
    if (cells)
        page_paragraph(out, "Figures: %zu. The median spread is %.2f%%, and the widest is %.2f%%.", cells,
                       100 * all.median, 100 * all.max);
    else
        page_paragraph(out, "None is in every run, undisturbed.");
    free(spreads);
    page_grid(out, &g);
}

static void write_page(const page *out, const result_set runs[], size_t count) {
    page_heading(out, 1, "The spread of %zu runs", count);
    page_paragraph(out, "The first ran on %s. A spread is the highest figure over the lowest, less 1.",
                   hardware_of(runs).s);
    for (size_t i = 0; i < COUNT_OF(measures); i++)
        write_measure(out, &measures[i], runs, count);
}

bool write_spread(const result_set runs[], size_t count, const char *root, error *e) {
    draft d;
    if (!draft_open(&d, root, "spread.md", e))
        return false;
    write_page(&(page){d.stream, .markdown = true}, runs, count);
    if (!output_commit(&d, e))
        return false;
    putchar('\n');
    write_page(&(page){.out = stdout}, runs, count);
    printf("Wrote %s/spread.md, with every cell\n", root);
    return true;
}
