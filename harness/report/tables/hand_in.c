/* What a lab asks to be shown of each variant: its times, and that it was right. */
#include "report/tables/tables.h"

#include "base/alloc.h"
#include "report/tables/by_size.h"

/* Right variants mostly write the same array, so the first one's stands above the table for all. */
static text correctness(const point *p, const char *shown_output) {
    if (!p->time.count)
        return text_of("%s", same(p->status, "fail") ? "FAIL" : p->note);
    if (*p->result)
        return text_of("PASS: returned %s", p->result);
    if (!*p->output)
        return text_of("PASS");
    return text_of("PASS: wrote %s", same(p->output, shown_output) ? "the elements above" : p->output);
}

static void write_size(const page *out, const section *in, size_t n) {
    const char *output = "";
    grid g = grid_with_header(2, "Variant,Correctness,Mean,Min,Max");
    EACH_SERIES (line, in) {
        const point *p = find_point(line, n);
        if (!p || same(p->status, "skip"))
            continue;
        output = *output ? output : p->output;
        grid_add(&g, line->label.s);
        grid_add(&g, correctness(p, output).s);
        const double times[] = {p->time.mean, p->time.min, p->time.max};
        for (size_t i = 0; i < COUNT_OF(times); i++)
            grid_add(
                &g, p->time.count
                        ? text_of("%s%s", seconds_text(times[i]).s, disturbed_mark(p->time.disturbed && !i)).s
                        : "-");
    }
    if (grid_has_rows(&g))
        page_heading(out, 3, "%s, n = %s%s", in->title.s, size_text(n).s,
                     n & (n - 1) ? " (a boundary size)" : "");
    if (*output)
        page_paragraph(out, "The first and last ten elements of the output: %s", output);
    page_grid(out, &g);
}

void write_hand_in(const page *out, const result_set *s) {
    page_heading(out, 2, "Times and results of each variant");
    EACH_SECTION (in, s) {
        const section *first = s->sections;
        while (!same(first->workload, in->workload))
            first++;
        if (*in->inputs && in == first)
            page_item(out, "The inputs of %s: %s", in->workload, in->inputs);
    }
    page_end_list(out);
    EACH_SECTION (in, s)
        for (size_t i = 0; i < in->size_count; i++)
            if (is_main_size(in, in->sizes[i]) || in->sizes[i] & (in->sizes[i] - 1)) /* or it leaves a tail */
                write_size(out, in, in->sizes[i]);
}
