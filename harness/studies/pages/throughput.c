/* The parts of a compute-bound study's page that go by its rate of arithmetic. */
#include "studies/pages/case_page.h"

#include "statistics/roofs.h"

/* Says how fast the best tuned row of a class is, at the largest size that has one. */
static void write_best_rate(const page *out, const section *in, row_class kind, const char *place) {
    for (size_t i = in->size_count; i-- > 0;) {
        size_t n = in->sizes[i];
        const series *best = fastest_tuned(in, kind, n);
        const point *p = steady_point(best, n);
        if (!p)
            continue;
        const series *peer = contest_of(in, best, p).peer;
        text said = rate_text(in, roofs_over(in, best, p).gop_per_s), share = share_of_peak(in, best, p);
        if (share.s[0])
            text_join(&said, ": ", share.s);
        if (peer)
            text_append(&said, ". It is %s", comparison(best, peer, n).s);
        page_item(out, "%s, at %s, %s reaches %s.", place, size_phrase(in, n).s, best->label.s, said.s);
        return;
    }
}

void write_best_rates(const page *out, const section *in) {
    write_best_rate(out, in, GPU_KERNEL, "On the GPU");
    write_best_rate(out, in, THREADS, "On several CPU threads");
    write_best_rate(out, in, ONE_THREAD, "On one CPU thread");
}

static void write_sizes(const page *out, const section *in) {
    size_t sizes[MOST_SIZES], count = 0;
    for (size_t i = 0; i < in->size_count; i++)
        if (is_on_the_axes(in, in->sizes[i]))
            sizes[count++] = in->sizes[i];
    grid g = grid_by_size(in, sizes, count);
    EACH_SERIES (line, in)
        if (!line->is_other_shape)
            grid_add_series(&g, in, line, sizes, count, rate_cell);
    page_heading(out, 3, "%s", in->title.s);
    page_grid(out, &g);
}

static bool are_twins(const series *a, const series *b) {
    return a->kernel == b->kernel && a->threads == b->threads && a->block == b->block && a->mode == b->mode;
}

/* Returns the row that differs from `line` only in its shape and has a cell of this size, or NULL. */
static const series *twin_at(const section *in, const series *line, size_t n) {
    EACH_SERIES (other, in)
        if (other->is_other_shape && are_twins(other, line) && find_point(other, n))
            return other;
    return NULL;
}

static bool has_other_shapes(const section *in, const series *line) {
    EACH_SERIES (other, in)
        if (!line->is_other_shape && other->is_other_shape && other->points->time.count &&
            are_twins(other, line))
            return true;
    return false;
}

static void write_other_shapes(const page *out, const section *in) {
    size_t sizes[MOST_SIZES], count = 0;
    for (size_t i = 0; i < in->size_count; i++)
        if (!is_on_the_axes(in, in->sizes[i]))
            sizes[count++] = in->sizes[i];
    grid g = grid_by_size(in, sizes, count);
    EACH_SERIES (line, in) {
        if (!has_other_shapes(in, line))
            continue;
        grid_add(&g, line->label.s);
        for (size_t i = 0; i < count; i++) {
            const series *twin = twin_at(in, line, sizes[i]);
            const point *p = timed_point(twin, sizes[i]);
            grid_add(&g, p ? rate_cell(in, twin, p).s : twin ? instead_of_time(twin, sizes[i]) : "-");
        }
    }
    if (grid_has_rows(&g))
        page_heading(out, 3, "%s, in other shapes", in->title.s);
    page_grid(out, &g);
}

void write_every_rate(const page *out, const section *in) {
    write_sizes(out, in);
    write_other_shapes(out, in);
}
