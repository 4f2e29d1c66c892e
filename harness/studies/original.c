/* The original lab's figures, from data/: checked against each other, and set beside a run of ours. */
#include "studies/studies.h"

#include "base/alloc.h"
#include "base/fields.h"
#include "base/program.h"
#include "report/tables/by_size.h"
#include "report/typed/typed.h"
#include "statistics/compare.h"
#include <math.h>
#include <stdlib.h>

/* These are the original lab's rows, in the order of its table. */
enum { THEIR_C, THEIR_SCALAR, THEIR_SIMD, THEIR_CUDA, THEIR_ROWS };

/* These are the published figures of its closing comparison, of RUNS runs at its smallest size. */
static const int RUNS = 30;
static const double CUDA_WITH_OVERHEADS = 20.8e-3, OF_WHICH_KERNEL = 11.61e-3, CLAIMED_SIMD = 43.0e-3,
                    CLAIMED_SPEEDUP = 2.06;

typedef struct {
    table published;
    result_set run;
    const section *ours; /* the run's section for the original's workload */
} evidence;

static const series *row_named(const section *in, const char *name) {
    EACH_SERIES (line, in)
        if (same(line->kernel->name, name))
            return line;
    return NULL;
}

static void write_claims(const page *out, const section *theirs, const table *published) {
    grid g = grid_with_header(4, "Variant,Over,n,Verdict,Published,From its own means");
    size_t disagreements = 0, count = 0;
    for (size_t row = 0; row < published->rows; row++)
        for (const size_t *n = theirs->sizes; n < theirs->sizes + theirs->size_count; n++) {
            const char *name = table_get(published, row, "variant"),
                       *over = table_get(published, row, "baseline");
            const point *p = timed_point(row_named(theirs, name), *n),
                        *base = timed_point(row_named(theirs, over), *n);
            double claimed;
            if (!p || !base ||
                !read_real(field_named(published, row, size_text(*n).s), &claimed, &(error){0}))
                continue;
            double found = speedup_over(base, p).value, off = fabs(found - claimed);
            const text cells[] = {text_of("%s", name),
                                  text_of("%s", over),
                                  size_text(*n),
                                  text_of(off <= 0.005 ? "agrees"
                                          : off < 0.01 ? "DISAGREES: rounded the wrong way"
                                                       : "DISAGREES"),
                                  text_of("%.2f", claimed),
                                  text_of("%.2f", found)};
            grid_add_texts(&g, cells, COUNT_OF(cells));
            disagreements += off > 0.005;
            count++;
        }
    page_heading(out, 2, "Its published speedups, recomputed");
    page_paragraph(out, "%zu of its %zu speedups disagree with its own means.", disagreements, count);
    page_grid(out, &g);
}

/* Returns our row for one of theirs. Their repository suggests that their C was a debug build, and their CUDA
 * kernel uses cooperative groups. */
static const series *counterpart(const section *ours, size_t row) {
    static const role roles[THEIR_ROWS] = {ROLE_DEBUG, ROLE_SCALAR, ROLE_SIMD, ROLE_GPU};
    EACH_SERIES (line, ours)
        if (line->kernel->role == roles[row] && line->number && line->threads <= 1 &&
            !is_end_to_end(line->mode))
            return line;
    return NULL;
}

/* Writes a table of times if `over` is THEIR_ROWS, and otherwise one of speedups over that row. */
static void write_beside(const page *out, const section *theirs, const section *ours, size_t over) {
    const series *our_base = over < THEIR_ROWS ? counterpart(ours, over) : NULL;
    grid g = {.text_columns = 2};
    grid_add(&g, "Theirs");
    grid_add(&g, "Ours");
    for (size_t i = 0; i < 2 * theirs->size_count; i++)
        grid_add(&g, text_of("%s %s", size_text(theirs->sizes[i / 2]).s, i % 2 ? "ours" : "theirs").s);
    grid_end_header(&g);
    for (size_t row = over < THEIR_ROWS ? over + 1 : 0; row < THEIR_ROWS; row++) {
        const series *their = &theirs->series[row], *our = counterpart(ours, row);
        grid_add(&g, their->label.s);
        grid_add(&g, our ? our->label.s : "not run");
        for (const size_t *n = theirs->sizes; n < theirs->sizes + theirs->size_count; n++) {
            const point *p = timed_point(our, *n);
            grid_add(&g, over < THEIR_ROWS ? speedup_cell(&theirs->series[over], their, *n).s
                                           : mean_time(theirs, their, timed_point(their, *n)).s);
            grid_add(&g, !p                  ? "-"
                         : over < THEIR_ROWS ? speedup_cell(our_base, our, *n).s
                                             : mean_time(ours, our, p).s);
        }
    }
    page_heading(out, 3, over < THEIR_ROWS ? "Speedup over %s" : "Mean runtime",
                 theirs->series[over % THEIR_ROWS].label.s);
    page_grid(out, &g);
}

static void add_total(grid *g, const char *whose, double simd, double cuda) {
    const text cells[] = {text_of("%s", whose), seconds_text(simd), seconds_text(cuda),
                          text_of("%.2f", simd / cuda)};
    grid_add_texts(g, cells, COUNT_OF(cells));
}

/* The original moves its data once and then makes its runs. Its own pair is used if this run has it. */
static void add_our_totals(grid *g, const section *ours, size_t n) {
    const series *cuda = counterpart(ours, THEIR_CUDA),
                 *in_full = fastest_at(ours, n, GPU_END_TO_END, GPU_END_TO_END);
    EACH_SERIES (line, ours)
        if (cuda && line->kernel == cuda->kernel && line->mode == MANAGED_PREFETCH && timed_point(line, n))
            in_full = line;
    const point *simd = steady_point(counterpart(ours, THEIR_SIMD), n), *alone = steady_point(cuda, n),
                *whole = steady_point(in_full, n);
    if (!simd || !alone || !whole)
        return;
    add_total(g,
              text_of("Ours: one end-to-end call of %s, and %d runs of %s", in_full->label.s, RUNS - 1,
                      cuda->label.s)
                  .s,
              RUNS * simd->time.mean, whole->time.mean + (RUNS - 1) * alone->time.mean);
    add_total(g, text_of("Ours: %d such end-to-end calls", RUNS).s, RUNS * simd->time.mean,
              RUNS * whole->time.mean);
}

static void write_overheads(const page *out, const section *theirs, const section *ours) {
    size_t n = theirs->sizes[0];
    double scalar = RUNS * timed_point(&theirs->series[THEIR_SCALAR], n)->time.mean;
    double simd = RUNS * timed_point(&theirs->series[THEIR_SIMD], n)->time.mean;
    page_heading(out, 2, "With overheads: %d runs at %s", RUNS, size_text(n).s);
    page_paragraph(
        out,
        "It gives %s for CUDA with its overheads, of which %.2f ms is in the kernel, and %s for SIMD, and "
        "concludes that CUDA is still %.2f times faster. But %d times its scalar row is %s. %d times its "
        "SIMD row is %s, which gives %.2f.",
        seconds_text(CUDA_WITH_OVERHEADS).s, 1e3 * OF_WHICH_KERNEL, seconds_text(CLAIMED_SIMD).s,
        CLAIMED_SPEEDUP, RUNS, seconds_text(scalar).s, RUNS, seconds_text(simd).s,
        simd / CUDA_WITH_OVERHEADS);
    grid g = grid_with_header(1, "Figures,SIMD,CUDA with overheads,Speedup");
    const text claimed[] = {text_of("Theirs, as published"), seconds_text(CLAIMED_SIMD),
                            seconds_text(CUDA_WITH_OVERHEADS), text_of("%.2f", CLAIMED_SPEEDUP)};
    grid_add_texts(&g, claimed, COUNT_OF(claimed));
    add_total(&g, "Theirs, from its SIMD row", simd, CUDA_WITH_OVERHEADS);
    size_t without_ours = g.count;
    add_our_totals(&g, ours, n);
    bool has_ours = g.count > without_ours;
    page_grid(out, &g);
    if (!has_ours)
        page_paragraph(out, "Our run lacks an undisturbed SIMD row, GPU row or end-to-end call at that size, "
                            "so it has no such figure.");
}

static void write_comparison(const page *out, const result_set *s, const void *context) {
    const evidence *found = context;
    const facts *f = &found->run.sources->facts;
    page_paragraph(out, "These means, and the figures called theirs below, are from "
                        "github.com/falarion08/Dot-Product-Implementation.");
    write_claims(out, s->sections, &found->published);
    page_heading(out, 2, "Beside ours");
    page_paragraph(
        out,
        "Ours ran on %s%s%s. Its repository suggests that its C was a debug build, so ours is one too. "
        "Both CUDA rows are the kernel alone. %s %s",
        facts_get(f, "cpu"), *facts_get(f, "gpu") ? " and " : ", with no GPU", facts_get(f, "gpu"),
        RATIOS_MEAN, MARKS_MEAN);
    write_beside(out, s->sections, found->ours, THEIR_ROWS);
    for (size_t over = THEIR_C; over < THEIR_CUDA; over++)
        write_beside(out, s->sections, found->ours, over);
    write_overheads(out, s->sections, found->ours);
}

static bool find_ours(evidence *found, const char *folder, error *e) {
    const table *t = &found->published;
    const char *name = t->rows ? table_get(t, 0, "workload") : "",
               *type = t->rows ? table_get(t, 0, "type") : "";
    EACH_SECTION (in, &found->run)
        if (same(in->workload, name) && same(in->type, type))
            found->ours = in;
    return found->ours || BAD_INPUT(e, "%s has no rows of %s in %s, which is what the original lab measured",
                                    folder, name, type);
}

static bool is_whole(const section *theirs, const char *path, error *e) {
    bool whole = theirs->series_count == THEIR_ROWS;
    EACH_SERIES (line, theirs)
        whole = whole && line->point_count == theirs->size_count;
    return whole ||
           BAD_INPUT(e, "%s must have the original's %d rows, each with every size", path, THEIR_ROWS);
}

bool write_reproduction(const char *folder, const char *root, error *e) {
    evidence found = {0};
    result_set theirs;
    char *means = new_text("%s/data/original-lab-means.csv", program_folder());
    bool ok = typed_load(&theirs, means, 0, e) && is_whole(theirs.sections, means, e) &&
              table_read(&found.published, program_folder(), "data/original-lab-speedups.csv",
                         "workload,type,variant,baseline", e) &&
              result_set_load(&found.run, &folder, 1, e) && find_ours(&found, folder, e);
    theirs.sections->title = text_of("the original lab's means");
    ok = ok && typed_write(&theirs, root, write_comparison, &found, e);
    if (ok)
        printf("Wrote %s/report.md: the original lab's tables, beside those of %s\n", root, folder);
    result_set_free(&found.run);
    table_free(&found.published);
    result_set_free(&theirs);
    free(means);
    return ok;
}
