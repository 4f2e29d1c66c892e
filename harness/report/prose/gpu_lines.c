/* Shows what the simulator counted on each line of a GPU kernel, and words what is wasteful. */
#include "report/prose/profile.h"

#include "base/alloc.h"
#include "findings/gpu_costs.h"

text count_text(double mean) {
    return isnan(mean) ? text_of("-") : text_of(fabs(mean - round(mean)) < 0.05 ? "%.0f" : "%.1f", mean);
}

static text sectors_text(const double *sectors_and_fewest) {
    return isnan(*sectors_and_fewest)
               ? text_of("-")
               : text_of("%s (%s)", count_text(sectors_and_fewest[0]).s, count_text(sectors_and_fewest[1]).s);
}

static bool touches_memory(const source_line *line) {
    const double *f = line->figures;
    return f[LOAD_REQUESTS] + f[STORE_REQUESTS] + f[SHARED_REQUESTS] + f[ATOMIC_REQUESTS] > 0;
}

static void write_table(const page *out, const profile *p) {
    const double least_share = 0.1;
    grid g = grid_with_header(
        1, "Line,Instructions,Active lanes,Load sectors,Store sectors,Bank ways,Atomic ways");
    for (const source_line *line = p->source_lines; line < p->source_lines + p->source_line_count; line++) {
        const double *f = line->figures;
        const text cells[] = {line->place,
                              text_of("%.0f%%", 100 * f[STEP_SHARE]),
                              count_text(f[ACTIVE_LANES]),
                              sectors_text(f + LOAD_SECTORS),
                              sectors_text(f + STORE_SECTORS),
                              count_text(f[BANK_WAYS]),
                              count_text(f[ATOMIC_WAYS])};
        if (touches_memory(line) || f[STEP_SHARE] >= least_share)
            grid_add_texts(&g, cells, COUNT_OF(cells));
    }
    page_grid(out, &g);
}

static text waste_text(const source_line *line, waste kind) {
    const double *f = line->figures, *sectors = f + (kind == SCATTERED_LOADS ? LOAD_SECTORS : STORE_SECTORS);
    if (kind == BANK_CONFLICTS)
        return text_of("has %s-way bank conflicts, so shared memory serves each request in that many turns. "
                       "Have neighbouring threads touch neighbouring words, or pad each row by one element.",
                       count_text(f[BANK_WAYS]).s);
    if (kind == CONTENDED_ATOMICS)
        return text_of(
            "has %s lanes of a warp update one address, in each of %.0f requests. Unless the compiler "
            "combines them, they take turns. Combine the values within the warp or the block first.",
            count_text(f[ATOMIC_WAYS]).s, f[ATOMIC_REQUESTS]);
    if (kind == IDLE_LANES)
        return text_of(
            "runs with %s of a warp's 32 lanes active, and has %.0f%% of the instructions. Give the "
            "work to neighbouring threads, so that whole warps take a branch or skip it.",
            count_text(f[ACTIVE_LANES]).s, 100 * f[STEP_SHARE]);
    return text_of(
        "has %s that are not coalesced: a request takes %s sectors, where %s would hold its bytes. "
        "Have neighbouring threads, by threadIdx.x, touch neighbouring elements.",
        kind == SCATTERED_LOADS ? "loads" : "stores", count_text(sectors[0]).s, count_text(sectors[1]).s);
}

void write_gpu_lines(const page *out, const profile *p) {
    const double *f = p->figures;
    bool any = false;
    page_paragraph(
        out,
        "The simulator counted these at %s; it gives no time. Sectors are the pieces of 32 bytes that "
        "one request of a warp touches, with the fewest possible in brackets.",
        p->words[COUNTED_SIZE].s);
    write_table(out, p);
    for (waste kind = 0; kind < WASTE_KINDS; kind++) {
        const source_line *line = most_wasteful(p, kind);
        if (line)
            page_paragraph(out, "%s%s%s%s %s", line->place.s, line->source.s[0] ? " (" : "", line->source.s,
                           line->source.s[0] ? ")" : "", waste_text(line, kind).s);
        any = any || line;
    }
    page_paragraph(
        out, "%sIts loads and stores move %s, where the problem needs %s.%s",
        any ? "" : "No line has many scattered accesses, bank conflicts, contended atomics or idle lanes. ",
        bytes_text(f[BYTES_MOVED]).s, bytes_text(f[BYTES_NEEDED]).s,
        reads_data_again(p) ? " The caches may serve the repeats; data that is kept in shared memory or "
                              "in registers need not be asked for again."
                            : "");
}
