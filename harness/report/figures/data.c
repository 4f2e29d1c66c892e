/* Writes the numbers that the figures show, with a derived file for each kind. */
#include "report/figures/derived.h"

#include "base/alloc.h"
#include "findings/effects.h"
#include "findings/lab_rows.h"
#include "findings/roofline.h"
#include "report/figures/labels.h"
#include "report/phrases.h"
#include "results/format.h"
#include <stdlib.h>

static void write_ratio(FILE *out, const series *against, ratio r) {
    fprintf(out, ",%s", plain(against->kernel->name).s);
    write_numbers(out, (const double[]){r.value, r.low, r.high}, 3);
}

static void write_cells(FILE *out, const section *in) {
    EACH_SERIES (line, in)
        EACH_POINT (p, line) {
            const summary *t = &p->time;
            write_keys(out, in, line, p);
            fprintf(out, ",%zu", t->count);
            const double numbers[] = {t->mean,   t->median,        t->min,           t->max,
                                      t->stddev, gb_per_second(p), p->rounding_error};
            for (size_t i = 0; i < COUNT_OF(numbers); i++)
                write_numbers(out, t->count ? &numbers[i] : &(double){(double)NAN}, 1);
            row_flags flags = {p->in_cache, p->throttled, p->lenient, p->periodic, .disturbed = t->disturbed};
            fprintf(out, ",%.0f,%s,%s", p->bytes > 0 ? p->bytes : 0, flags_text(flags).s, p->status);
            end_with_place(out, in, line, p, t->disturbed);
        }
}

/* The companions are in no figure, but they were timed too. */
static void write_summary(FILE *out, const section *in) {
    const result_set *s = in->whole;
    write_cells(out, in);
    for (size_t i = 0; i < s->companion_count && in + 1 == s->sections + s->section_count; i++)
        write_cells(out, &s->companions[i]);
}

bool is_a_baseline(const section *in, const series *line) {
    bool is_one = in->whole->is_typed && line->number && line->number < in->timed_series;
    for (role r = ROLE_DEBUG; is_baseline(r) && !in->whole->is_typed; r++)
        is_one = is_one || baseline_of(in, r) == line;
    return is_one;
}

/* In a typed table, each row is a baseline for those below it. */
static void write_speedups(FILE *out, const section *in) {
    EACH_SERIES (baseline, in) {
        if (!is_a_baseline(in, baseline))
            continue;
        EACH_SERIES (line, in)
            EACH_POINT (p, line)
                if (p->time.count && timed_point(baseline, p->n) &&
                    (!in->whole->is_typed || line > baseline)) {
                    ratio r = speedup_over(timed_point(baseline, p->n), p);
                    write_keys(out, in, line, p);
                    write_ratio(out, baseline, r);
                    end_with_place(out, in, line, p, r.disturbed);
                }
    }
}

static void write_peers(FILE *out, const section *in) {
    EACH_SERIES (line, in)
        EACH_POINT (p, line) {
            contest c = contest_of(in, line, p);
            if (!c.peer)
                continue;
            write_keys(out, in, line, p);
            write_ratio(out, c.peer, c.ratio);
            end_with_place(out, in, line, p, c.ratio.disturbed);
        }
}

/* The report's own figure has the lab's rows at their largest size. */
static void write_overview(FILE *out, const section *in) {
    lab_table t = lab_table_of(in);
    const series *base = overview_baseline(&t);
    size_t number = 0;
    EACH_ROW (row, &t) {
        const point *p = base ? timed_point(*row, t.largest) : NULL;
        if (!p)
            continue;
        ratio r = speedup_over(timed_point(base, t.largest), p);
        fprintf(out, "%s,%d,%zu,%s,%s,%s,%s", in->id.s, (int)class_of(*row), ++number,
                size_name(in, t.largest).s, figure_label((*row)->label.s).s, figure_label(base->label.s).s,
                seconds_text(p->time.mean).s);
        write_numbers(out, (const double[]){r.value, r.low, r.high}, 3);
        fprintf(out, ",%d\n", r.disturbed);
    }
    free(t.rows);
}

static void write_sources(FILE *out, const section *in) {
    ladder l = ladder_of(in);
    for (size_t i = 1; i < l.count; i++) {
        ratio r = gain_between(&l, i - 1, i);
        fprintf(out, "%s,%zu,%s,%s,%s,%s", in->id.s, i, source_names[l.rungs[i].source], size_name(in, l.n).s,
                figure_label(l.rungs[i - 1].line->label.s).s, figure_label(l.rungs[i].line->label.s).s);
        const double numbers[] = {r.value, r.low, r.high, gain_between(&l, 0, i).value};
        write_numbers(out, numbers, COUNT_OF(numbers));
        fprintf(out, ",%d,%d\n", r.disturbed, gain_between(&l, 0, i).disturbed);
    }
}

static void write_roofline(FILE *out, const section *in) {
    size_t n = largest_timed(in);
    EACH_SERIES (line, in) {
        roofed r = under_roof(in, line, n);
        if (!is_on_the_roofline(&r) || !line->number)
            continue;
        fprintf(out, "%s,%zu,%s", in->id.s, line->number, size_name(in, n).s);
        /* A roof that was measured is only the best rate seen, so a kernel that passes it raises it. */
        const bool is_passed =
            !line->kernel->on_gpu && !r.point->bare.count && r.roofs.is_compute_bound && r.roofs.share > 1;
        const double numbers[] = {r.roofs.intensity, r.roofs.gop_per_s,
                                  fmax(r.roofs.memory, r.roofs.gop_per_s / r.roofs.intensity),
                                  is_passed ? r.roofs.gop_per_s : r.roofs.compute, fmin(r.roofs.share, 1)};
        write_numbers(out, numbers, COUNT_OF(numbers));
        fprintf(out, ",%d,%s,%s\n", r.point->time.disturbed, plain(r.roofs.peak_type).s, operations_unit(in));
    }
}

static void write_steps(FILE *out, const section *in) {
    const series *line = series_with_steps(in);
    const point *named = line ? point_with_steps(line) : NULL;
    for (size_t i = 0; named && i < named->step_count; i++)
        EACH_POINT (p, line)
            if (mean_of_step(p, named->steps[i].name) > 0) {
                fprintf(out, "%zu,%zu,%s,%.6g", p->n, i + 1, figure_label(named->steps[i].name).s,
                        mean_of_step(p, named->steps[i].name));
                end_with_place(out, in, line, p, p->time.disturbed);
            }
}

static void write_rates(FILE *out, const section *in) {
    EACH_SERIES (line, in)
        EACH_POINT (p, line)
            if (line->number && p->time.count) {
                fprintf(out, "%s,%zu", in->id.s, line->number);
                end_with_rates(out, in, p);
            }
}

const derived_file summary_file = {
    "summary.csv",
    KEY_COLUMNS
    ",runs,mean_s,median_s,min_s,max_s,stddev_s,gb_per_s,rounding_error,bytes,flags,status," PLACE_COLUMNS,
    .write_rows = write_summary};
const derived_file speedup_file = {"speedup.csv",
                                   KEY_COLUMNS ",baseline,speedup,speedup_low,speedup_high," PLACE_COLUMNS,
                                   .write_rows = write_speedups};
const derived_file overview_file = {
    "overview.csv", "section,panel,row,size,label,baseline,time,speedup,speedup_low,speedup_high,disturbed",
    .write_rows = write_overview};
static const derived_file peers_file = {
    "peers.csv", KEY_COLUMNS ",peer,ratio,ratio_low,ratio_high," PLACE_COLUMNS, .write_rows = write_peers};
static const derived_file sources_file = {
    "sources.csv",
    "section,step,source,size,from,to,factor,factor_low,factor_high,so_far,disturbed,so_far_disturbed",
    .write_rows = write_sources};
static const derived_file roofline_file = {"roofline.csv",
                                           "section,series,size,operations_per_byte,gop_per_s,memory_roof,"
                                           "compute_roof,share,disturbed,peak_type,unit",
                                           .write_rows = write_roofline};
static const derived_file steps_file = {"steps.csv", "n,step,name,mean_s," PLACE_COLUMNS,
                                        .write_rows = write_steps};
static const derived_file rates_file = {"rates.csv", "section,series," RATE_COLUMNS, write_rates,
                                        is_compute_bound};

const derived_file *const figure_files[] = {&summary_file, &speedup_file, &peers_file,    &series_file,
                                            &marks_file,   &sources_file, &roofline_file, &steps_file,
                                            &rates_file,   NULL};
