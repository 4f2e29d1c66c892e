/* A case study's cases side by side: each variant's bandwidth, and its share of the memory's ceiling. */
#include "studies/pages/case_page.h"

#include "report/figures/labels.h"
#include <stdlib.h>

/* A page belongs to the first workload that has its study. This returns NULL if w has no study. */
static const workload *page_owner(const workload *w) {
    const case_study *study = benchmark_of(w)->study;
    for (size_t i = 0; study; i++)
        if (benchmark_of(workload_at(i))->study == study)
            return workload_at(i);
    return NULL;
}

result_set sections_of(const result_set *s, const workload *w) {
    result_set own = *s;
    own.sections = NULL;
    own.section_count = 0;
    EACH_SECTION (in, s)
        if (w && page_owner(in->built_in) == w)
            *APPEND(own.sections, own.section_count) = *in;
    return own;
}

result_set sections_led_by(const section *first) {
    const result_set *s = first->whole;
    const workload *w = page_owner(first->built_in);
    for (const section *earlier = s->sections; earlier < first; earlier++)
        if (page_owner(earlier->built_in) == w)
            w = NULL;
    return sections_of(s, w && benchmark_of(first->built_in)->study->by_case ? w : NULL);
}

/* This holds, for each label that has a time in any case, the first row with that label. */
typedef struct {
    const series **items;
    size_t count;
} row_list;

static void add_row(row_list *rows, const series *line) {
    for (size_t i = 0; i < rows->count; i++)
        if (same(rows->items[i]->label.s, line->label.s))
            return;
    const series **slot = APPEND(rows->items, rows->count);
    for (; slot > rows->items && class_of(slot[-1]) == class_of(line) && slot[-1]->kernel > line->kernel;
         slot--)
        slot[0] = slot[-1];
    *slot = line;
}

static void add_rows(row_list *rows, const result_set *own, row_class kind) {
    EACH_SECTION (in, own)
        EACH_SERIES (line, in)
            if (is_rung(in, line, kind))
                add_row(rows, line);
}

/* Returns this case's cell for a row, at the size that stands for the case in the row's class. It is NULL if
 * that was not timed. */
static const point *cell_like(const section *in, const series *row) {
    EACH_SERIES (line, in)
        if (same(line->label.s, row->label.s))
            return timed_point(line, fullest_size(in, class_of(row)));
    return NULL;
}

static text shape_at(const section *in, size_t n) {
    problem p = {in->built_in, in->case_name, .n = n};
    problem_choose(&p, NULL);
    return p.shape.rank && *in->series->params ? text_of("as labelled") : problem_name(&p);
}

/* A case is titled with its workload too, if the page has several. */
static const char *case_title(const result_set *own, const section *in) {
    bool several = !same(own->sections->workload, own->sections[own->section_count - 1].workload);
    return several ? in->name.s : in->case_name;
}

/* A file's case is known by what machine.csv says of the file. */
static text case_about(const section *in) {
    if (same(in->case_name, FILE_CASE))
        return text_of("%s", facts_get(facts_of(in->series), "sizes"));
    return in->built_in->problems->about_case(in->built_in, in->case_name);
}

static void write_shapes(const page *out, const result_set *own) {
    grid g = grid_with_header(2, "Case,What it is,On the GPU,On several threads,On one");
    EACH_SECTION (in, own) {
        grid_add(&g, case_title(own, in));
        grid_add(&g, case_about(in).s);
        for (row_class kind = GPU_KERNEL; kind >= ONE_THREAD; kind--)
            grid_add(&g, fullest_size(in, kind) ? shape_at(in, fullest_size(in, kind)).s : "-");
    }
    page_grid(out, &g);
}

static text rate_and_share(const section *in, const series *row, const point *p) {
    double rate = median_gb_per_second(p), share = share_of_ceiling(in, row, p, rate).value;
    text t = number_text(rate);
    if (!isnan(share))
        text_append(&t, " (%.0f%%)", 100 * share);
    text_append(&t, "%s", marks_of(in, row, p).s);
    return t;
}

/* Only set-up that takes longer than the kernel is worth a sentence. */
static void write_slow_set_up(const page *out, const result_set *own, const series *row) {
    double least = 0, most = 0, fewest_calls = 0;
    EACH_SECTION (in, own) {
        const point *p = cell_like(in, row);
        if (!p || p->time.disturbed || p->prepare_seconds <= p->time.median)
            continue;
        double calls = p->prepare_seconds / p->time.median;
        fewest_calls = most == 0 || calls < fewest_calls ? calls : fewest_calls;
        least = most == 0 || p->prepare_seconds < least ? p->prepare_seconds : least;
        most = p->prepare_seconds > most ? p->prepare_seconds : most;
    }
    if (fewest_calls >= 2)
        page_paragraph(out,
                       "%s also took %s to %s to prepare for each shape: the time of %.0f calls or more.",
                       row->label.s, seconds_text(least).s, seconds_text(most).s, fewest_calls);
}

grid grid_by_case(const result_set *own, const char *const titles[]) {
    grid g = {0};
    for (; titles[g.text_columns]; g.text_columns++)
        grid_add(&g, titles[g.text_columns]);
    EACH_SECTION (in, own)
        grid_add(&g, case_title(own, in));
    grid_end_header(&g);
    return g;
}

static text cell_or_nothing(const section *in, const series *row, cell_writer *cell) {
    const point *p = cell_like(in, row);
    return p ? cell(in, row, p) : (text){""};
}

static void add_by_case(grid *g, const result_set *own, const series *row, cell_writer *cell) {
    bool any = false;
    EACH_SECTION (in, own)
        any = any || cell_or_nothing(in, row, cell).s[0];
    if (!any)
        return;
    grid_add(g, row->label.s);
    EACH_SECTION (in, own) {
        text t = cell_or_nothing(in, row, cell);
        grid_add(g, t.s[0] ? t.s : "-");
    }
}

void write_by_case(const page *out, const result_set *own, row_class kind, const char *heading,
                   cell_writer *cell) {
    row_list rows = {0};
    grid g = grid_by_case(own, (const char *const[]){"Variant", NULL});
    add_rows(&rows, own, kind);
    for (size_t i = 0; i < rows.count; i++)
        add_by_case(&g, own, rows.items[i], cell);
    if (grid_has_rows(&g))
        page_heading(out, 3, "%s", heading);
    page_grid(out, &g);
    free(rows.items);
}

/* A study with tables of preparation needs no sentences on it. */
static void write_class(const page *out, const result_set *own, row_class kind) {
    row_list rows = {0};
    write_by_case(out, own, kind, text_of("%s: GB/s", ladder_titles[kind]).s, rate_and_share);
    if (!benchmark_of(own->sections->built_in)->study->about_indices)
        add_rows(&rows, own, kind);
    for (size_t i = 0; i < rows.count; i++)
        write_slow_set_up(out, own, rows.items[i]);
    free(rows.items);
}

void write_cases(const page *out, const result_set *own) {
    page_heading(out, 2, "Every case");
    write_shapes(out, own);
    page_paragraph(out,
                   "Median rates at those shapes, each with its share of the peak: the GPU's peak memory "
                   "bandwidth, or the memory "
                   "ceiling on as many CPU threads. A dash is a shape that a peer cannot take, or a cell "
                   "without a time. %s",
                   MARKS_MEAN);
    for (row_class kind = GPU_KERNEL; kind >= ONE_THREAD; kind--)
        write_class(out, own, kind);
}

static void write_figure_rows(FILE *out, const section *first) {
    result_set own = sections_led_by(first);
    row_list rows = {0};
    for (row_class kind = GPU_KERNEL; kind >= ONE_THREAD; kind--)
        add_rows(&rows, &own, kind);
    for (size_t column = 0; column < own.section_count; column++)
        for (size_t i = 0; i < rows.count; i++) {
            const section *in = &own.sections[column];
            const series *row = rows.items[i];
            const point *p = cell_like(in, row);
            if (p)
                fprintf(out, "%s,%s,%zu,%s,%zu,%s,%d,%s,%zu,%.6g,%.6g,%d\n", first->id.s,
                        plain(in->workload).s, column + 1, plain(case_title(&own, in)).s, i + 1,
                        figure_label(row->label.s).s, (int)class_of(row), role_names[row->kernel->role], p->n,
                        median_gb_per_second(p), ceiling_of(in, row, p), p->time.disturbed);
        }
    free(rows.items);
    free(own.sections);
}

static bool is_by_case(const section *in) {
    return benchmark_of(in->built_in)->study && benchmark_of(in->built_in)->study->by_case;
}

const derived_file cases_file = {
    "cases.csv", "section,workload,column,case,row,label,panel,role,n,gb_per_s,ceiling,disturbed",
    write_figure_rows, is_by_case};
