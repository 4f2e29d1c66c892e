/* The memory modes: where an end-to-end call's time goes. */
#include "report/tables/tables.h"

#include "base/alloc.h"
#include "report/tables/by_size.h"

static text time_or_dash(double seconds) {
    return seconds > 0 ? seconds_text(seconds) : text_of("-");
}

static void add_end_to_end(grid *g, const section *in, const series *line, size_t n) {
    const point *p = timed_point(line, n);
    if (!p || !is_end_to_end(line->mode))
        return;
    const text cells[] = {size_name(in, n),
                          line->label,
                          mean_time(in, line, p),
                          time_or_dash(summarise_runs(&p->phases[H2D]).mean),
                          time_or_dash(summarise_runs(&p->phases[KERNEL]).mean),
                          time_or_dash(summarise_runs(&p->phases[D2H]).mean),
                          time_or_dash(p->first_seconds),
                          number_text(gb_per_second(p))};
    grid_add_texts(g, cells, COUNT_OF(cells));
}

static void write_modes(const page *out, const result_set *s) {
    static const char *const meanings[MEMORY_COUNT] = {
        [PAGEABLE] = "ordinary host memory, which the driver copies through a buffer of its own",
        [PINNED] = "host memory locked in place, which the GPU reads directly",
        [STREAMED] =
            ("pinned, in chunks: one goes up while another is worked on and a third comes down, so the "
             "phases overlap and add up to more than the total"),
        [MAPPED] = "the kernel itself reads and writes pinned host memory across PCIe",
        [MANAGED] = "unified memory, whose pages move when the kernel, and then the host, first touches them",
        [MANAGED_PREFETCH] = "unified memory, moved beforehand by cudaMemPrefetchAsync",
        [MANAGED_ADVISE] = "the same, with the inputs marked as read-mostly",
    };
    bool used[MEMORY_COUNT + 1] = {0};
    EACH_SECTION (in, s)
        EACH_SERIES (line, in)
            used[line->mode] = used[line->mode] || line->number;
    page_heading(out, 2, "With transfers");
    page_paragraph(
        out,
        "Each row is the mean time of an end-to-end call, from inputs on the host to a result on the host. "
        "Allocating and pinning are not counted, and the first run is kept apart.");
    for (memory_mode m = PAGEABLE; m < MEMORY_COUNT; m++)
        if (used[m])
            page_item(out, "%s: %s.", memory_names[m], meanings[m]);
    page_end_list(out);
}

void write_transfers(const page *out, const result_set *s) {
    bool has_heading = false;
    EACH_SECTION (in, s) {
        const size_t *sizes;
        grid g = grid_with_header(2, "n,Variant,Total,Host to device,Kernel,Device to host,First run,GB/s");
        for (size_t i = 0, count = main_sizes(in, &sizes); i < count; i++)
            EACH_SERIES (line, in)
                add_end_to_end(&g, in, line, sizes[i]);
        if (grid_has_rows(&g) && !has_heading)
            write_modes(out, s);
        if (grid_has_rows(&g))
            page_heading(out, 3, "%s", in->title.s);
        has_heading = has_heading || grid_has_rows(&g);
        page_grid(out, &g);
    }
}
