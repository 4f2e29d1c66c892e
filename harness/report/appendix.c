#include "report/appendix.h"

#include "base/files.h"
#include "findings/effects.h"
#include "findings/roofline.h"
#include "report/prose/prose.h"
#include "report/report.h"
#include "report/tables/peers.h"
#include "report/tables/tables.h"
#include "statistics/focus.h"
#include <stdlib.h>

static bool has_role(const result_set *s, role wanted, bool on_gpu) {
    EACH_SECTION (in, s)
        EACH_SERIES (line, in)
            if (line->number && line->kernel->role == wanted && line->kernel->on_gpu == on_gpu)
                return true;
    return false;
}

static void write_reading_notes(const page *out, const result_set *s) {
    page_heading(out, 2, "How to read the numbers");
    page_item(
        out,
        "A speedup is the baseline's mean time divided by the variant's. It is unpaired: the two means are "
        "taken apart. The ratios to the libraries are paired, round by round, which cancels drift.");
    page_item(out,
              "%sThe memory ceiling is the GPU's rated memory bandwidth, or on the CPU the rate of "
              "a loop that moves the same bytes on the same threads and computes nothing.",
              are_memory_bound(s) ? "These workloads do little arithmetic for each byte. Once the arrays "
                                    "outgrow the cache, a wider "
                                    "register gains little, and what counts is how many bytes a kernel keeps "
                                    "in flight from memory. "
                                  : "");
    if (are_memory_bound(s) && has_role(s, ROLE_TUNED, false))
        page_item(
            out,
            "An ordinary store first reads the cache line that it overwrites. Out of cache, that wasted read "
            "holds scalar and SIMD loops that write an array to much the same speed. Non-temporal stores "
            "skip "
            "it, and the tuned variants use them on large arrays.");
    EACH_SOURCE (from, s)
        if (census_of(s, from).set_aside)
            page_item(out, "Runs set aside on %s, after a stall in their round or to test for one: %zu.",
                      from->name.s, census_of(s, from).set_aside);
    page_item(
        out,
        "A debug build keeps every variable in memory. A speedup over it is partly the compiler's, which is "
        "why optimised C stands beside it.");
    if (has_role(s, ROLE_GPU, true) || has_role(s, ROLE_TUNED, true))
        page_item(
            out,
            "Prefetching means two things. Inside a kernel, it asks the GPU's cache for a later tile while "
            "this "
            "one is worked on; the GPU variant that prefetches does that. In the original lab it means "
            "sending "
            "data to the GPU before a kernel needs it, as the memory modes streamed and managed_prefetch "
            "do. "
            "A GPU row that names no mode starts as if that had been done, and does not count the time.");
    page_end_list(out);
}

/* Links to each page that `isalab study` has left under the same root, by the title that the page has. */
static void link_case_studies(const page *out, const char *root) {
    size_t count = 0;
    for (size_t i = 0; workload_at(i); i++) {
        text path = text_of(STUDY_PAGES "/%s.md", workload_at(i)->name);
        char *contents = read_file(root, path.s, NULL), *title = contents ? strstr(contents, "\n# ") : NULL;
        if (title && !count++) {
            page_heading(out, 2, "Case studies");
            page_paragraph(out, "These are separate runs, and each page names its own machine.");
        }
        if (title) {
            title += strlen("\n# ");
            page_link(out, "", strsep(&title, "\r\n"), path.s);
        }
        free(contents);
    }
}

void write_appendix(const page *out, const result_set *s, const figure_list *figures, const char *root) {
    write_reading_notes(out, s);
    if (is_a_benchmark(s)) {
        page_heading(out, 2, "The lab's tables");
        write_lab_tables(out, s);
        write_topic(out, s, &crossover_topic);
    } else {
        write_peer_table(out, s, NULL);
        write_error_table(out, s, NULL);
    }
    write_topic(out, s, &every_crossover_topic);
    write_topic(out, s, &sources_topic);
    write_transfers(out, s);
    write_topic(out, s, &ceilings_topic);
    write_block_effects(out, s);
    link_case_studies(out, root);
    figures_show(out, figures);
    write_every_profile(out, s);
    write_every_cell(out, s);
    EACH_SECTION (in, s)
        write_steps(out, in);
    if (!has_loaded_kernels(s))
        write_hand_in(out, s);
    write_topic(out, s, &rounding_topic);
    write_variants(out, s);
    write_machines(out, s);
}
