/* Says from which size the GPU wins, and how much reuse repays a transfer. */
#include "report/prose/prose.h"

#include "base/alloc.h"
#include "findings/crossover.h"
#include "findings/lab_rows.h"

static text sizes_with(winner w, const section *in, memory_mode mode) {
    text sizes = {""};
    for (const size_t *n = in->sizes; n < in->sizes + in->size_count; n++)
        if (winner_at(in, *n, mode) == w)
            text_join(&sizes, ", ", size_name(in, *n).s);
    return sizes;
}

static text verdict_of(const section *in, memory_mode mode, const crossover *c) {
    const char *counted = c->count[UNDECIDED] ? "that counts" : "measured";
    text range = c->smallest == c->largest
                     ? text_of("at the one size %s", counted)
                     : text_of("at every size %s, from %s to %s", counted, size_name(in, c->smallest).s,
                               size_name(in, c->largest).s);
    size_t all = c->count[CPU_WINS] + c->count[TIE] + c->count[GPU_WINS];
    if (c->count[GPU_WINS] == all)
        return text_of("the GPU beats the best CPU row %s", range.s);
    if (c->count[CPU_WINS] == all)
        return text_of("the GPU never overtakes: the best CPU row wins %s", range.s);
    if (c->count[TIE] == all)
        return text_of("the GPU and the best CPU row are within noise of each other %s", range.s);
    text said = !c->count[GPU_WINS] ? text_of("the GPU never overtakes the best CPU row")
                : c->overtakes_at
                    ? text_of("the GPU overtakes the best CPU row at %s", size_name(in, c->overtakes_at).s)
                    : text_of("the GPU beats the best CPU row only at %s", sizes_with(GPU_WINS, in, mode).s);
    if (c->count[TIE])
        text_append(&said, ", and is within noise of it at %s", sizes_with(TIE, in, mode).s);
    return said;
}

void write_verdict(const page *out, const section *in, memory_mode mode, const char *opening) {
    crossover c = crossover_of(in, mode);
    size_t n = c.largest;
    text left_out = text_of(c.count[UNDECIDED] ? " Left out, since a fastest row was disturbed: %s." : "%s",
                            sizes_with(UNDECIDED, in, mode).s);
    if (!n) {
        page_item(out, "%s: not %s a CPU row.%s", opening,
                  c.count[UNDECIDED] ? "compared with" : "measured beside", left_out.s);
        return;
    }
    const series *gpu = best_gpu(in, n, mode);
    page_item(out, "%s, %s. At %s, %s is %s.%s", opening, verdict_of(in, mode, &c).s, size_name(in, n).s,
              gpu->label.s, brief_comparison(gpu, best_cpu(in, n), n).s, left_out.s);
}

static void write_reuse(const page *out, const section *in) {
    size_t n = crossover_of(in, ANY_TRANSFER).largest;
    double calls = n ? calls_to_repay(in, n) : (double)NAN;
    if (calls == 0)
        page_item(out, "At %s no amount of reuse repays the transfer, since the kernel alone is no faster.",
                  size_name(in, n).s);
    else if (calls == 1)
        page_item(out, "At %s the transfer is repaid by the first call.", size_name(in, n).s);
    else if (calls > 1)
        page_item(out, "At %s the data must be used %.0f times on the GPU to repay moving it.",
                  size_name(in, n).s, calls);
}

static void add_gpu_cells(grid *g, const section *in, size_t n, memory_mode mode) {
    const point *p = timed_point(best_gpu(in, n, mode), n);
    grid_add(g, p ? time_text(p).s : "-");
    grid_add(g, p ? ratio_text(speedup_over(timed_point(best_cpu(in, n), n), p)).s : "-");
}

static void write_table(const page *out, const section *in, const size_t sizes[], size_t count) {
    bool has_transfers = crossover_of(in, ANY_TRANSFER).count[UNMEASURED] < in->size_count;
    grid g = grid_with_header(
        2, has_transfers ? "n,Best CPU row,CPU,GPU kernel,Speedup,With transfers,Speedup,Calls to repay"
                         : "n,Best CPU row,CPU,GPU kernel,Speedup");
    for (const size_t *n = sizes; n < sizes + count; n++) {
        const series *cpu = best_cpu(in, *n);
        if (!cpu || !fastest_at(in, *n, GPU_KERNEL, GPU_END_TO_END))
            continue;
        const text cells[] = {size_name(in, *n), cpu->label, time_text(timed_point(cpu, *n))};
        grid_add_texts(&g, cells, COUNT_OF(cells));
        add_gpu_cells(&g, in, *n, DEVICE);
        if (!has_transfers)
            continue;
        add_gpu_cells(&g, in, *n, ANY_TRANSFER);
        double calls = calls_to_repay(in, *n);
        grid_add(&g, isnan(calls) ? "-" : calls == 0 ? "never" : text_of("%.0f", calls).s);
    }
    page_grid(out, &g);
}

static void write_crossover(const page *out, const section *in) {
    const size_t *sizes;
    size_t count = main_sizes(in, &sizes);
    page_heading(out, 3, "%s", in->title.s);
    write_verdict(out, in, DEVICE, "With the data already on the GPU");
    write_verdict(out, in, ANY_TRANSFER, "With transfers");
    write_reuse(out, in);
    page_end_list(out);
    write_table(out, in, sizes, count);
}

const topic crossover_topic = {"When does the GPU win?", NULL, has_both_sides, write_crossover};

static bool has_more_sizes(const section *in) {
    return has_both_sides(in) && main_sizes(in, &(const size_t *){NULL}) < in->size_count;
}

static void write_every_size(const page *out, const section *in) {
    page_heading(out, 3, "%s", in->title.s);
    write_table(out, in, in->sizes, in->size_count);
}

const topic every_crossover_topic = {"The GPU against the CPU at every size", NULL, has_more_sizes,
                                     write_every_size};
