/* The command compare: each cell of a later run against the same cell of the first. */
#include "report/report.h"

#include "base/alloc.h"
#include "findings/changes.h"
#include "report/figures/derived.h"
#include "report/figures/figures.h"
#include "report/output.h"
#include "report/spread.h"
#include "report/tables/by_size.h"
#include "results/format.h"
#include <math.h>
#include <stdlib.h>

static const char *const change_names[] = {"faster", "slower", "same", "disturbed", "now fails", "-"};

typedef struct {
    const result_set *before, *after;
    double tolerance;
    size_t counts[CHANGE_COUNT], too_slow;
} contrast;

/* Counts the changes, and writes a row of compare.csv for each. */
static void tally_section(contrast *c, const section *in, FILE *out) {
    EACH_SERIES (line, in) {
        const series *earlier = same_row(c->before, in, line);
        EACH_POINT (p, line) {
            ratio r;
            change found = change_of(earlier, p, &r);
            c->counts[found] += found != UNMATCHED || p->time.count;
            c->too_slow += !isnan(c->tolerance) &&
                           (found == NOW_FAILS || (found == SLOWER && 1 / r.value > 1 + c->tolerance));
            if (found == UNMATCHED)
                continue;
            write_keys(out, in, line, p);
            const double numbers[] = {timed_point(earlier, p->n)->time.mean,
                                      p->time.count ? p->time.mean : (double)NAN, r.value, r.low, r.high};
            write_numbers(out, numbers, COUNT_OF(numbers));
            fprintf(out, ",%s", change_names[found]);
            end_with_place(out, in, line, p, r.disturbed);
        }
    }
}

/* Whether any cell has a ratio. */
static bool write_table(const page *out, const contrast *c, const section *in) {
    bool any_ratio = false;
    grid g = grid_by_size(in, in->sizes, in->size_count);
    EACH_SERIES (line, in) {
        const series *earlier = same_row(c->before, in, line);
        if (!earlier || !earlier->number)
            continue;
        grid_add(&g, line->label.s);
        for (size_t i = 0; i < in->size_count; i++) {
            ratio r;
            change found = change_of(earlier, find_point(line, in->sizes[i]), &r);
            grid_add(&g, found <= DISTURBED ? text_of("%.2f %s", r.value, change_names[found]).s
                                            : change_names[found]);
            any_ratio = any_ratio || found <= DISTURBED;
        }
    }
    if (grid_has_rows(&g))
        page_heading(out, 3, "%s", in->title.s);
    page_grid(out, &g);
    return any_ratio;
}

static void write_page(const page *out, const contrast *c, const char *const names[2], figure_list *figures) {
    page_heading(out, 1, "%s against %s", names[1], names[0]);
    page_paragraph(out, "%s ran on %s, and %s on %s.", names[0], hardware_of(c->before).s, names[1],
                   hardware_of(c->after).s);
    page_paragraph(
        out,
        "Each ratio is the first run's mean time over the later one's, unpaired. It is the same when its "
        "95%% interval includes 1. That interval does not cover what changes from one run to another.");
    EACH_SECTION (in, c->after)
        if (write_table(out, c, in) && figures)
            figures_add(figures, in, "compare", NULL, "against the first run");
    page_paragraph(out,
                   "Faster: %zu. Slower: %zu. Same: %zu. Disturbed in either run: %zu. Now failing: %zu. Not "
                   "timed in the first run: %zu.",
                   c->counts[FASTER], c->counts[SLOWER], c->counts[SAME], c->counts[DISTURBED],
                   c->counts[NOW_FAILS], c->counts[UNMATCHED]);
}

static bool write_files(contrast *c, const char *const names[2], const char *root, error *e) {
    draft d;
    if (!outputs_are_ours(root, "compare.csv,compare.md,series.csv,marks.csv", e) || !make_folders(root, e) ||
        !draft_open(&d, root, "compare.csv", e))
        return false;
    fputs(KEY_COLUMNS ",first_mean_s,mean_s,ratio,ratio_low,ratio_high,verdict," PLACE_COLUMNS "\n",
          d.stream);
    EACH_SECTION (in, c->after)
        tally_section(c, in, d.stream);
    if (!output_commit(&d, e) ||
        !write_derived((const derived_file *[]){&series_file, &marks_file, NULL}, c->after, root, e) ||
        !draft_open(&d, root, "compare.md", e))
        return false;
    figure_list figures = {0};
    const page out = {d.stream, .markdown = true};
    write_page(&out, c, names, &figures);
    figures_show(&out, &figures);
    bool ok = output_commit(&d, e) && figures_draw(&figures, root, root, e);
    free(figures.items);
    return ok;
}

static bool have_a_cell_in_common(const contrast *c) {
    EACH_SECTION (in, c->after)
        EACH_SERIES (line, in)
            EACH_POINT (p, line)
                if (change_of(same_row(c->before, in, line), p, &(ratio){0}) != UNMATCHED)
                    return true;
    return false;
}

/* Each later run has a folder of its own under root, unless there is only one. */
static bool contrast_one(contrast *c, const char *const names[2], const char *root, size_t number, error *e) {
    char *folder = number ? new_text("%s/%zu", root, number) : new_text("%s", root);
    bool ok = holds_no_run(folder, e) && write_files(c, names, folder, e);
    if (ok) {
        write_page(&(page){.out = stdout}, c, names, NULL);
        printf("Wrote %s/compare.md, compare.csv and the figures\n", folder);
    }
    free(folder);
    return ok;
}

bool write_contrast(const char *const folders[], size_t count, const char *root, double tolerance, error *e) {
    result_set *runs = allocate(count, sizeof *runs);
    size_t too_slow = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok =
            result_set_load(&runs[i], &folders[i], 1, e) &&
            (i == 0 || have_a_cell_in_common(&(contrast){runs, .after = &runs[i]}) ||
             BAD_INPUT(e, "%s and %s have no timed cell in common; to see them together, use 'isalab report'",
                       folders[0], folders[i]));
    for (size_t i = 1; ok && i < count; i++) {
        contrast c = {runs, &runs[i], .tolerance = tolerance};
        ok = contrast_one(&c, (const char *[]){folders[0], folders[i]}, root, count > 2 ? i + 1 : 0, e);
        too_slow += c.too_slow;
    }
    ok = ok && (count < 3 || write_spread(runs, count, root, e));
    for (size_t i = 0; i < count; i++)
        result_set_free(&runs[i]);
    free(runs);
    return ok && (!too_slow ||
                  FAILED(e, "cells that now fail or take over %g%% longer: %zu", 100 * tolerance, too_slow));
}
