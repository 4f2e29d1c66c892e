/* What a GPU kernel's indices cost: the time to prepare them, and their size. */
#include "studies/pages/case_page.h"

static text time_to_prepare(const section *in, const series *line, const point *p) {
    (void)in, (void)line;
    return p->prepare_seconds > 0
               ? text_of("%s + %s%s", seconds_text(p->prepare_seconds).s, seconds_text(typical_seconds(p)).s,
                         disturbed_mark(p->time.disturbed))
               : (text){""};
}

static text index_share(const section *in, const series *line, const point *p) {
    (void)in, (void)line;
    double share = (p->scratch_bytes + (double)p->index_bytes) / p->bytes;
    return isnan(share) ? (text){""} : text_of("%.2f%%", 100 * share);
}

void write_preparation(const page *out, const result_set *own) {
    bool on_gpu = false;
    EACH_SECTION (in, own)
        on_gpu = on_gpu || fullest_size(in, GPU_KERNEL);
    page_heading(out, 2, "What the indices cost");
    page_paragraph(out, "%s %s", benchmark_of(own->sections->built_in)->study->about_indices,
                   on_gpu
                       ? "Preparation is in no other table. It is timed once, by the host's clock, from the "
                         "first launch to the end of the wait."
                       : "The GPU kernels were not timed.");
    write_by_case(out, own, GPU_KERNEL, "Preparation + the median call", time_to_prepare);
    write_by_case(out, own, GPU_KERNEL, "Index data, as a share of the bytes that count", index_share);
}
