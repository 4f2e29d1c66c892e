/* The lab's four tables: mean runtime, and speedup over C, over x86-64 and over SIMD. */
#include "report/tables/tables.h"

#include "base/alloc.h"
#include "findings/lab_rows.h"
#include "report/tables/by_size.h"
#include "statistics/focus.h"
#include "statistics/roofs.h"
#include <stdlib.h>

enum { WIDEST_SIDE_BY_SIDE = 3 };

typedef struct {
    role role;
    const char *qualifier; /* for a table with two baselines */
} baseline_column;

/* "2^20", "2^20 to 2^23", or "" */
static text sizes_in_cache(const lab_table *t, row_class kind) {
    size_t last = largest_in_cache(t, kind);
    if (!last)
        return (text){""};
    return text_of(last == t->sizes[0] ? "at %s" : "up to %s", size_name(t->section, last).s);
}

/* Which cells fit in cache or were throttled is said in words, so that the cells need no marks. */
static void write_conditions(const page *out, const lab_table *t) {
    static const char *const caches[] = {[ONE_THREAD] = "one core's caches",
                                         [THREADS] = "those of several cores",
                                         [GPU_KERNEL] = "the GPU's cache"};
    text fits = {""}, throttled = {""};
    text sizes[COUNT_OF(caches)];
    for (row_class kind = ONE_THREAD; kind <= GPU_KERNEL; kind++) {
        sizes[kind] = sizes_in_cache(t, kind);
        if (!sizes[kind].s[0] || (kind == THREADS && same(sizes[THREADS].s, sizes[ONE_THREAD].s)))
            continue;
        const char *where = kind == THREADS && !fits.s[0] ? "the CPU's caches" : caches[kind];
        text_join(&fits, "; ", text_of("in %s %s", where, sizes[kind].s).s);
    }
    EACH_ROW (row, t)
        for (size_t i = 0; i < t->size_count; i++)
            if (timed_point(*row, t->sizes[i]) && timed_point(*row, t->sizes[i])->throttled)
                text_join(&throttled, ", ",
                          text_of("%s at %s", (*row)->label.s, size_name(t->section, t->sizes[i]).s).s);
    if (fits.s[0])
        page_paragraph(out, "The arrays fit %s.", fits.s);
    if (throttled.s[0])
        page_paragraph(out, "The machine throttled a run of: %s.", throttled.s);
}

static void write_cells(const page *out, const lab_table *t, const char *what, cell_writer *cell) {
    grid g = grid_by_size(t->section, t->sizes, t->size_count);
    for (size_t row = 0; row < t->row_count; row++)
        grid_add_series(&g, t->section, t->rows[row], t->sizes, t->size_count, cell);
    page_heading(out, 3, "%s: %s", t->section->title.s, what);
    page_grid(out, &g);
}

static void write_speedups(const page *out, const lab_table *t, const char *over,
                           const baseline_column wanted[], size_t wanted_count) {
    const series *baselines[BASELINE_COUNT];
    size_t count = 0;
    text names = {""};
    grid g = {.text_columns = 1};
    grid_add(&g, "Variant");
    for (const baseline_column *w = wanted; w < wanted + wanted_count; w++) {
        if (!(baselines[count] = baseline_of(t->section, w->role)))
            continue;
        text_join(&names, " and ", baselines[count++]->label.s);
        for (size_t i = 0; i < t->size_count; i++)
            grid_add(&g, text_of("%s%s", size_name(t->section, t->sizes[i]).s, w->qualifier).s);
    }
    grid_end_header(&g);
    for (size_t row = 0; row < t->row_count && count; row++) {
        grid_add(&g, t->rows[row]->label.s);
        for (size_t b = 0; b < count; b++)
            for (size_t i = 0; i < t->size_count; i++)
                grid_add(&g, speedup_cell(baselines[b], t->rows[row], t->sizes[i]).s);
    }
    if (count)
        page_heading(out, 3, "%s: speedup over %s (%s)", t->section->title.s, over, names.s);
    page_grid(out, &g);
}

/* Side by side, unless that would be too wide to read. */
static void write_speedups_over_c(const page *out, const lab_table *t) {
    if (t->size_count <= WIDEST_SIDE_BY_SIDE) {
        write_speedups(out, t, "C", (baseline_column[]){{ROLE_DEBUG, " debug"}, {ROLE_C, " optimised"}}, 2);
    } else {
        write_speedups(out, t, "debug C", &(baseline_column){ROLE_DEBUG, ""}, 1);
        write_speedups(out, t, "optimised C", &(baseline_column){ROLE_C, ""}, 1);
    }
}

static bool has_disturbed_cell(const result_set *s) {
    bool any = false;
    EACH_SECTION (in, s) {
        lab_table t = lab_table_of(in);
        EACH_ROW (row, &t)
            for (size_t i = 0; i < t.size_count; i++)
                any = any || timed_point(*row, t.sizes[i]) != steady_point(*row, t.sizes[i]);
        free(t.rows);
    }
    return any;
}

void write_lab_tables(const page *out, const result_set *s) {
    const char *isa = facts_get(&s->sources[0].facts, "isa"); /* a folder that names none is from x86-64 */
    page_paragraph(out,
                   "The columns are %s. A speedup is the baseline's mean time divided by the row's. %s%s",
                   any_is_compute_bound(s) ? "sizes" : "numbers of elements", RATIOS_MEAN,
                   has_disturbed_cell(s) ? " " DISTURBED_MEANS : "");
    EACH_SECTION (in, s) {
        lab_table t = lab_table_of(in);
        if (!t.row_count)
            continue;
        write_cells(out, &t, "mean runtime", plain_time);
        write_conditions(out, &t);
        if (is_compute_bound(in))
            write_cells(out, &t, operations_unit(in), rate_cell);
        write_speedups_over_c(out, &t);
        const series *scalar = baseline_of(in, ROLE_SCALAR);
        write_speedups(out, &t,
                       scalar && is_own(scalar->kernel) ? "scalar assembly"
                       : *isa                           ? isa
                                                        : "x86-64",
                       &(baseline_column){ROLE_SCALAR, ""}, 1);
        write_speedups(out, &t, "SIMD", &(baseline_column){ROLE_SIMD, ""}, 1);
        write_ranking(out, in);
        free(t.rows);
    }
}
