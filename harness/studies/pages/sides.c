/* Speed against the side of the cache blocks, for the kernels that were also given others than their own. */
#include "studies/pages/case_page.h"

#include "report/figures/labels.h"
#include <stdlib.h>

/* A curve is one kernel's cells at one size, by rising side. Its own side stands for another that equals it.
 */
typedef struct {
    const point **cells, *own, *best;
    size_t count;
} curve;

static void add_cell(curve *c, const point *p) {
    if (!p || !p->side || (c->count && p->side == c->own->side))
        return;
    const point **slot = APPEND(c->cells, c->count);
    for (; slot > c->cells && slot[-1]->side > p->side; slot--)
        slot[0] = slot[-1];
    *slot = p;
    c->best = !c->best || typical_seconds(p) < typical_seconds(c->best) ? p : c->best;
}

/* The curve is at the largest size that has two sides or more, and is empty if there is none. The caller
 * frees `cells`. */
static curve curve_of(const section *in, const series *line) {
    for (size_t i = in->size_count; i-- > 0 && is_rung(in, line, GPU_KERNEL);) {
        curve c = {.own = timed_point(line, in->sizes[i])};
        add_cell(&c, c.own);
        EACH_SERIES (other, in)
            if (c.count && has_other_side(other) && other->kernel == line->kernel &&
                other->block == line->block && other->mode == line->mode)
                add_cell(&c, timed_point(other, in->sizes[i]));
        if (c.count > 1)
            return c;
        free(c.cells);
    }
    return (curve){0};
}

static void add_summary(grid *g, const section *in, const series *line, const curve *c) {
    const point *shown[] = {c->cells[0], c->own, c->best, c->cells[c->count - 1]};
    grid_add(g, in->name.s);
    grid_add(g, line->label.s);
    for (size_t i = 0; i < COUNT_OF(shown); i++)
        grid_add(g, text_of("%s at %zu%s", number_text(median_gb_per_second(shown[i])).s, shown[i]->side,
                            disturbed_mark(shown[i]->time.disturbed))
                        .s);
    grid_add(g, text_of("%.0f%%%s", 100 * typical_seconds(c->best) / typical_seconds(c->own),
                        disturbed_mark(c->best->time.disturbed || c->own->time.disturbed))
                    .s);
}

bool write_sides(const page *out, const result_set *own) {
    grid g =
        grid_with_header(2, "Case,Variant,Smallest side,Its own,The best,The largest,Its own over the best");
    EACH_SECTION (in, own)
        EACH_SERIES (line, in) {
            curve c = curve_of(in, line);
            if (c.count)
                add_summary(&g, in, line, &c);
            free(c.cells);
        }
    bool any = grid_has_rows(&g);
    if (any) {
        page_heading(out, 2, "Speed against the side of the cache blocks");
        const char *about = benchmark_of(own->sections->built_in)->study->about_sides;
        page_paragraph(out, "Median GB/s, with the side in elements. %s", about ? about : "");
    }
    page_grid(out, &g);
    return any;
}

static void write_figure_rows(FILE *out, const section *first) {
    result_set own = sections_led_by(first);
    size_t panel = 0;
    EACH_SECTION (in, &own) {
        size_t number = 0;
        EACH_SERIES (line, in) {
            curve c = curve_of(in, line);
            number += c.count > 0;
            panel += c.count && number == 1;
            for (size_t i = 0; i < c.count; i++)
                fprintf(out, "%s,%zu,%s,%zu,%s,%zu,%d,%.6g,%d\n", first->id.s, panel, plain(in->name.s).s,
                        number, figure_label(line->label.s).s, c.cells[i]->side, c.cells[i] == c.own,
                        median_gb_per_second(c.cells[i]), c.cells[i]->time.disturbed);
            free(c.cells);
        }
    }
    free(own.sections);
}

/* The rows of a whole page are written with its first section, which may have no other sides itself. */
static bool run_has_other_sides(const section *first) {
    EACH_SECTION (in, first->whole)
        EACH_SERIES (line, in)
            if (has_other_side(line))
                return true;
    return false;
}

const derived_file sides_file = {"sides.csv", "section,panel,case,line,label,side,is_own,gb_per_s,disturbed",
                                 write_figure_rows, run_has_other_sides};
