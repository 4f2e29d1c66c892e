/* Where a call's time goes, for kernels that name their steps. */
#include "report/tables/tables.h"

#include "findings/effects.h"
#include "report/tables/by_size.h"

static void write_table(const page *out, const section *in, const series *line, const point *named) {
    grid g = {0};
    grid_add(&g, "n");
    for (size_t i = 0; i < named->step_count; i++)
        grid_add(&g, named->steps[i].name);
    grid_add(&g, "Whole call");
    grid_end_header(&g);
    EACH_POINT (p, line) {
        double sum = 0;
        for (size_t i = 0; i < named->step_count; i++)
            sum += mean_of_step(p, named->steps[i].name);
        grid_add(&g, size_text(p->n).s);
        for (size_t i = 0; i < named->step_count; i++) {
            double seconds = mean_of_step(p, named->steps[i].name);
            grid_add(&g, seconds > 0 ? text_of("%s (%.0f%%)", seconds_text(seconds).s, 100 * seconds / sum).s
                                     : "-");
        }
        grid_add(&g, p->time.count ? time_text(p).s : instead_of_time(line, p->n));
    }
    page_heading(out, 3, "%s: the mean time of each step of %s", in->title.s, line->label.s);
    page_paragraph(
        out,
        "Each step includes the event that times it, so short steps add up to more than the whole call.");
    page_grid(out, &g);
}

void write_steps(const page *out, const section *in) {
    EACH_SERIES (line, in)
        if (point_with_steps(line))
            write_table(out, in, line, point_with_steps(line));
}
