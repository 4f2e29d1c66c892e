#include "studies/pages/case_page.h"

#include "findings/crossover.h"
#include "findings/effects.h"
#include "report/figures/figures.h"
#include "report/output.h"
#include "report/prose/prose.h"
#include "report/tables/tables.h"
#include "statistics/roofs.h"
#include "studies/pages/worth.h"
#include "studies/studies.h"
#include <stdlib.h>

/* One page while it is being written. Its figures are in a folder with the workload's name. */
typedef struct {
    page out;
    const workload *workload;
    const benchmark *benchmark;
    result_set own; /* the run, with only this page's sections */
    roofline every_workload;
    figure_list figures;
} case_page;

static void show_figure(case_page *c, const section *in, const char *script, const char *what) {
    figures_add(&c->figures, in, script, NULL, what);
    const figure *f = &c->figures.items[c->figures.count - 1];
    page_image(&c->out, f->description.s, text_of("%s/%s", c->workload->name, f->path.s).s);
}

/* Returns the section that the public report's figures are about, or NULL if it was not measured. */
static const section *reported_section(const case_page *c) {
    EACH_SECTION (in, &c->own)
        if (same(in->case_name, c->workload->cases[0]) &&
            type_named(in->type) == catalogue_entry_of(c->workload)->lab_type)
            return in;
    return NULL;
}

static text rate_baseline_share(const section *in, const series *line, const point *p) {
    ratio share = share_of_rate_baseline(in, line, p, benchmark_of(in->built_in)->rate_baseline);
    return isnan(share.value) ? text_of("-")
                              : text_of("%.0f%%%s", 100 * share.value, disturbed_mark(share.disturbed));
}

static void write_rate_baseline(case_page *c, const section *in) {
    grid g = grid_by_size(in, in->sizes, in->size_count);
    bool paired = false;
    EACH_SERIES (line, in) {
        bool any = false;
        EACH_POINT (p, line) {
            any =
                any ||
                !isnan(share_of_rate_baseline(in, line, p, benchmark_of(in->built_in)->rate_baseline).value);
            paired = paired || p->rate_baseline.count;
        }
        if (any)
            grid_add_series(&g, in, line, in->sizes, in->size_count, rate_baseline_share);
    }
    if (grid_has_rows(&g))
        page_paragraph(&c->out,
                       "Each tuned variant's median rate in %s, as a share of that of the %s with the same "
                       "name (%s):",
                       in->title.s, c->benchmark->rate_baseline, paired ? "paired" : "unpaired");
    page_grid(&c->out, &g);
}

static text nanoseconds_per_element(const section *in, const series *line, const point *p) {
    return text_of("%s%s", number_text(1e9 * seconds_per_element(p)).s, marks_of(in, line, p).s);
}

static void write_notes(const case_page *c) {
    for (const char *const *note = c->benchmark->study->notes; *note; note++)
        page_item(&c->out, "%s", *note);
    page_end_list(&c->out);
}

static void write_side_by_side(case_page *c) {
    const section *first = c->own.sections;
    write_cases(&c->out, &c->own);
    if (fastest_at(first, largest_timed(first), ONE_THREAD, GPU_KERNEL))
        show_figure(c, first, "cases", "this and the other cases, as shares of the memory's ceiling");
    write_causes(&c->out, c->benchmark->study, &c->own);
    write_gains(&c->out, c->benchmark->study, &c->own);
    write_notes(c);
    if (write_sides(&c->out, &c->own))
        show_figure(c, first, "sides",
                    "speed against the side of the cache blocks, in every case that has them");
    if (c->benchmark->study->about_indices)
        write_preparation(&c->out, &c->own);
}

/* A study by case has its notes beside the cases, and a rate baseline only at its targets. */
static void write_figures(case_page *c, const section *chief) {
    bool by_case = c->benchmark->study->by_case;
    page_heading(&c->out, 2, "Time against size");
    show_figure(c, chief, "element", "time per element against size");
    if (!by_case)
        write_notes(c);
    write_steps(&c->out, chief);
    if (series_with_steps(chief))
        show_figure(c, chief, "steps", "time split by step");
    page_heading(&c->out, 2, "Bandwidth");
    show_figure(c, chief, "bandwidth", "bandwidth against size");
    if (!by_case)
        write_rate_baseline(c, chief);
}

static void write_rates(case_page *c, const section *chief) {
    page_heading(&c->out, 2, "Speed against size");
    show_figure(c, chief, "rate", "rate of arithmetic against size");
    write_notes(c);
}

static void write_transfers_weighed(case_page *c, const section *chief) {
    const page *out = &c->out;
    if (has_both_sides(chief) && is_compute_bound(chief)) {
        page_heading(out, 2, "From what size does the GPU win?");
        show_figure(c, chief, "overlap", "the best CPU row against the GPU, with and without transfers");
        write_overlap_table(out, chief);
    }
    if (c->every_workload.count) {
        page_heading(out, 2, "Every workload on one roofline");
        write_worth_table(out, &c->every_workload);
    }
}

static void write_answers(case_page *c, const section *chief) {
    const page *out = &c->out;
    EACH_SECTION (in, &c->own)
        if (same(in->case_name, chief->case_name) && same(in->type, chief->type))
            (is_compute_bound(in) ? write_best_rates : write_answer)(out, in);
    if (weighs_transfers(c->workload)) {
        write_overlap_verdicts(out, chief);
        write_worth_answer(out, &c->every_workload);
    }
    if (weighs_transfers(c->workload) || is_compute_bound(chief))
        page_end_list(out);
    if (weighs_transfers(c->workload) && chief->timed_series && can_be_drawn(&c->every_workload))
        show_figure(c, chief, "workloads", "this and the other workloads on one roofline");
}

static void write_every_size(const case_page *c, const section *chief) {
    page_heading(&c->out, 2, "Every variant and size");
    if (is_compute_bound(chief))
        page_paragraph(&c->out, "Mean %s. A dash is a cell that was not planned. %s", operations_unit(chief),
                       DISTURBED_MEANS);
    else
        page_paragraph(&c->out, "Median nanoseconds per element. A dash is a cell that was not planned. %s",
                       MARKS_MEAN);
    EACH_SECTION (in, &c->own)
        if (is_compute_bound(chief))
            write_every_rate(&c->out, in);
        else
            write_by_size(&c->out, in, nanoseconds_per_element);
}

static void write_body(case_page *c) {
    const page *out = &c->out;
    const case_study *about = c->benchmark->study;
    const section *reported = reported_section(c), *chief = reported ? reported : c->own.sections;
    fputs("<!-- Generated by isalab study. -->\n\n", out->out);
    page_heading(out, 1, "%s", about->title);
    page_paragraph(out, "%s", about->question);
    write_answers(c, chief);
    page_heading(out, 2, "What was run");
    for (size_t i = 0; workload_at(i); i++)
        if (benchmark_of(workload_at(i))->study == about)
            page_paragraph(out, "%s", workload_at(i)->about);
    write_opening(out, &c->own);
    write_library_versions(out, &c->own);
    page_paragraph(out, "Command: %s", facts_get(&c->own.sources->facts, "command"));
    if (about->by_case)
        write_side_by_side(c);
    if (chief->timed_series) {
        write_ladder(out, chief);
        (is_compute_bound(chief) ? write_rates : write_figures)(c, chief);
    }
    if (about->weighs_transfers)
        write_transfers_weighed(c, chief);
    if (about->source)
        write_reported(out, about, &c->own, reported);
    write_scoreboard(out, &c->own);
    write_every_size(c, chief);
    write_correctness(out, &c->own);
    write_untimed(out, &c->own, 2, false);
}

static bool write_page(case_page *c, const char *folder, const char *root, error *e) {
    char *pages = new_text("%s/" STUDY_PAGES, root),
         *own_folder = new_text("%s/%s", pages, c->workload->name);
    text name = text_of("%s.md", c->workload->name);
    draft d;
    bool ok =
        outputs_are_ours(pages, name.s, e) && make_folders(own_folder, e) && draft_open(&d, pages, name.s, e);
    if (ok) {
        c->out = (page){d.stream, .markdown = true};
        write_body(c);
        ok = figures_draw(&c->figures, folder, own_folder, e);
        if (!ok)
            draft_discard(&d);
    }
    ok = ok && output_commit(&d, e) && figures_retire_old(&c->figures, own_folder, e);
    if (ok)
        printf("Wrote %s/%s and its figures, from %s\n", pages, name.s, folder);
    free(own_folder);
    free(pages);
    return ok;
}

static bool write_case_pages(const result_set *s, const char *folder, const char *root, error *e) {
    static const derived_file *const files[] = {&cases_file, &sides_file, &overlap_file, &workloads_file,
                                                NULL};
    bool ok = write_derived(figure_files, s, folder, e) && write_derived(files, s, folder, e), any = false;
    roofline every_workload = roofline_of(s);
    for (size_t i = 0; ok && workload_at(i); i++) {
        case_page c = {.workload = workload_at(i),
                       benchmark_of(workload_at(i)),
                       .own = sections_of(s, workload_at(i)),
                       .every_workload = every_workload};
        ok = !c.own.section_count || write_page(&c, folder, root, e);
        any = any || c.own.section_count;
        free(c.own.sections);
        free(c.figures.items);
    }
    free(every_workload.items);
    return ok && (any || BAD_INPUT(e, "%s holds no case study; 'make studies' measures them", folder));
}

bool write_case_studies(const char *folder, const char *root, error *e) {
    result_set s;
    bool ok = result_set_load(&s, &folder, 1, e) && write_case_pages(&s, folder, root, e);
    result_set_free(&s);
    return ok;
}
