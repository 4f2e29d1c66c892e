/* From which size the GPU beats the CPU when its transfers count: one after another, and overlapped with the
 * work.
 */
#include "studies/pages/case_page.h"

#include "report/prose/prose.h"
#include "statistics/roofs.h"

static const struct {
    memory_mode mode;
    const char *label;
} rivals[] = {{HOST, "best CPU row"},
              {DEVICE, "GPU kernel alone"},
              {PINNED, "with transfers (pinned)"},
              {STREAMED, "with overlap (streamed)"}};

static bool has_mode(const section *in, memory_mode mode) {
    EACH_SERIES (line, in)
        if (line->number && line->mode == mode)
            return true;
    return false;
}

void write_overlap_verdicts(const page *out, const section *in) {
    if (has_mode(in, PINNED))
        write_verdict(out, in, PINNED, "With transfers before and after the kernel");
    if (has_mode(in, STREAMED))
        write_verdict(out, in, STREAMED, "With transfers that overlap the work");
}

static void add_size(grid *g, const section *in, size_t n) {
    const series *cpu = fastest_in(in, n, HOST);
    const text cells[] = {size_name(in, n), cpu->label, time_text(timed_point(cpu, n))};
    grid_add_texts(g, cells, COUNT_OF(cells));
    for (size_t i = 1; i < COUNT_OF(rivals); i++) {
        const series *gpu = fastest_in(in, n, rivals[i].mode);
        grid_add(g, gpu ? time_text(timed_point(gpu, n)).s : "-");
        grid_add(g, gpu ? speedup_cell(cpu, gpu, n).s : "-");
    }
}

void write_overlap_table(const page *out, const section *in) {
    grid g = grid_with_header(2, "Size,Best CPU row,CPU,GPU kernel,Speedup,Pinned,Speedup,Streamed,Speedup");
    for (size_t i = 0; i < in->size_count; i++)
        if (fastest_in(in, in->sizes[i], HOST))
            add_size(&g, in, in->sizes[i]);
    page_paragraph(
        out,
        "Mean times, and speedups over the CPU. A pinned call uploads the inputs, runs the kernel and "
        "downloads the result. A streamed one does that in chunks, so that the three overlap. %s",
        RATIOS_MEAN);
    page_grid(out, &g);
}

static bool has_figure(const section *in) {
    return weighs_transfers(in->built_in) && is_compute_bound(in);
}

static void write_rows(FILE *out, const section *in) {
    for (size_t i = 0; i < COUNT_OF(rivals); i++)
        for (const size_t *n = in->sizes; n < in->sizes + in->size_count; n++) {
            const point *p = timed_point(fastest_in(in, *n, rivals[i].mode), *n);
            if (!p)
                continue;
            fprintf(out, "%s,%zu,%s", in->id.s, i + 1, rivals[i].label);
            end_with_rates(out, in, p);
        }
}

const derived_file overlap_file = {"overlap.csv", "section,series,label," RATE_COLUMNS, write_rows,
                                   has_figure};
