/* The roofline of every workload: its sentences, its table and the data of its figure. */
#include "studies/pages/worth.h"

#include "report/figures/derived.h"
#include "report/figures/labels.h"
#include "report/phrases.h"
#include "statistics/roofs.h"
#include <stdlib.h>

static double rate_of(const workload_point *c, place at) {
    const point *p = timed_point(c->best[at], c->n);
    return p ? roofs_over(c->section, c->best[at], p).gop_per_s : (double)NAN;
}

static text by_the_roofs(const roofline *r) {
    double crossing = roofs_cross_at(r);
    if (isnan(crossing))
        return (text){""};
    if (isinf(crossing))
        return text_of("By the roofs, the GPU is never worth the transfer: its peak is below the CPU's. ");
    if (crossing == 0)
        return text_of(
            "By the roofs, the GPU is worth the transfer at any intensity: PCIe is faster than this "
            "CPU's memory. ");
    return text_of(
        "By the roofs, the GPU is worth the transfer from %s FLOP/byte: the CPU's peak of %s GFLOP/s, "
        "divided by PCIe's %s GB/s. ",
        number_text(crossing).s, number_text(r->peak[ON_CPU]).s, number_text(r->bandwidth[BEHIND_PCIE]).s);
}

static text point_text(const workload_point *c) {
    return text_of("%s FLOP/byte (%s)", number_text(c->intensity).s, c->name.s);
}

static text as_measured(const roofline *r) {
    const workload_point *first = wins_from(r), *before = NULL;
    for (const workload_point *c = r->items; c < (first ? first : r->items + r->count); c++)
        if (!isnan(gain_with_transfers(c).value) && !gain_with_transfers(c).disturbed)
            before = c;
    if (first && before)
        return text_of("As measured, it wins with transfers at every point from %s, and not at %s.",
                       point_text(first).s, point_text(before).s);
    if (first)
        return text_of(
            "As measured, it wins with transfers at every point, of which the least intense has %s.",
            point_text(first).s);
    if (before)
        return text_of("As measured, it does not win with transfers even at %s.", point_text(before).s);
    return text_of("No steady call with transfers was timed beside the CPU, so this run cannot say from what "
                   "intensity the GPU wins.");
}

void write_worth_answer(const page *out, const roofline *r) {
    page_item(out, "%s%s", by_the_roofs(r).s, as_measured(r).s);
}

static bool has_workload(const roofline *r, const workload *w) {
    for (const workload_point *c = r->items; c < r->items + r->count; c++)
        if (c->section->built_in == w)
            return true;
    return false;
}

static void write_omissions(const page *out, const roofline *r) {
    text moving = {""}, missing = {""}, said = {""};
    for (size_t i = 0; workload_at(i); i++)
        if (!has_workload(r, workload_at(i)))
            text_join(benchmark_of(workload_at(i))->only_moves ? &moving : &missing, ", ",
                      workload_at(i)->name);
    if (moving.s[0])
        said = text_of("Left out, since they do no arithmetic and so have an intensity of 0: %s.", moving.s);
    if (missing.s[0])
        text_join(&said, " ",
                  text_of("Not measured in this run: %s. A study measures the other workloads' tuned kernels "
                          "unless it is given sizes, a shape or other variants.",
                          missing.s)
                      .s);
    if (said.s[0])
        page_paragraph(out, "%s", said.s);
}

static text rate_and_row(const workload_point *c, place at) {
    const series *line = c->best[at];
    if (!line)
        return text_of("-");
    return text_of("%s%s (%s)", number_text(rate_of(c, at)).s,
                   disturbed_mark(timed_point(line, c->n)->time.disturbed),
                   at == BEHIND_PCIE ? line->memory : line->kernel->name);
}

void write_worth_table(const page *out, const roofline *r) {
    grid g =
        grid_with_header(2, "Workload,Size,FLOP/byte,CPU,GPU kernel,With transfers,Speedup with transfers");
    for (const workload_point *c = r->items; c < r->items + r->count; c++) {
        ratio speedup = gain_with_transfers(c);
        const text cells[] = {c->section->title,
                              size_name(c->section, c->n),
                              number_text(c->intensity),
                              rate_and_row(c, ON_CPU),
                              rate_and_row(c, ON_GPU),
                              rate_and_row(c, BEHIND_PCIE),
                              isnan(speedup.value) ? text_of("-") : ratio_text(speedup)};
        grid_add_texts(&g, cells, COUNT_OF(cells));
    }
    page_paragraph(out, "Mean GFLOP/s of the fastest row in each place. Intensity is a call's operations "
                        "over the bytes that it must read and write. The CPU's roofs and PCIe's are the "
                        "highest measured in this run. PCIe's solid roof is of one direction, and its dashed "
                        "one of both. The GPU's roofs are rated, at its highest clock.");
    page_grid(out, &g);
    write_omissions(out, r);
}

static bool has_roof(const roofline *r, place at) {
    return r->bandwidth[at] > 0 && r->peak[at] > 0;
}

bool can_be_drawn(const roofline *r) {
    return r->count && (has_roof(r, ON_CPU) || has_roof(r, ON_GPU));
}

static void write_row(FILE *out, const section *in, const char *kind, place at, const char *label, double x,
                      double y, bool disturbed) {
    fprintf(out, "%s,%s,%d,%s,%.6g,%.6g,%d\n", in->id.s, kind, (int)at + 1, figure_label(label).s, x, y,
            disturbed);
}

/* A roof is given by its ridge, where its slope meets its peak. */
static void write_roofs(FILE *out, const section *in, const roofline *r) {
    const char *slopes[PLACE_COUNT] = {r->is_in_cache ? "cache" : "memory", "memory", "PCIe"};
    text names[PLACE_COUNT] = {
        text_of(r->threads == 1 ? "CPU on one thread" : "CPU on %zu threads", r->threads),
        text_of("GPU with the data already there"), text_of("GPU with transfers")};
    for (place at = ON_CPU; at < PLACE_COUNT; at++) {
        if (has_roof(r, at))
            text_join(&names[at], ": ", slopes[at]);
        write_row(out, in, "roof", at, names[at].s, has_roof(r, at) ? r->peak[at] / r->bandwidth[at] : 0,
                  r->peak[at], false);
        if (r->tensor_peak[at] > 0 && has_roof(r, at))
            write_row(out, in, "tensor", at, "", r->tensor_peak[at] / r->bandwidth[at], r->tensor_peak[at],
                      false);
    }
    if (isnormal(roofs_cross_at(r)))
        write_row(out, in, "crossing", BEHIND_PCIE, "", roofs_cross_at(r), r->peak[ON_CPU], false);
}

static void write_rows(FILE *out, const section *in) {
    roofline r = roofline_of(in->whole);
    write_roofs(out, in, &r);
    for (const workload_point *c = r.items; c < r.items + r.count; c++) {
        text label = text_of(is_compute_bound(c->section) ? "%s %s" : "%s", c->section->workload,
                             size_tic(c->section, c->n).s);
        for (place at = ON_CPU; at < PLACE_COUNT; at++)
            if (c->best[at])
                write_row(out, in, "point", at, label.s, c->intensity, rate_of(c, at),
                          timed_point(c->best[at], c->n)->time.disturbed);
    }
    free(r.items);
}

static bool has_figure(const section *in) {
    return weighs_transfers(in->built_in);
}

const derived_file workloads_file = {"workloads.csv",
                                     "section,kind,place,label,operations_per_byte,gop_per_s,disturbed",
                                     write_rows, has_figure};
