/* Says what the block size does to each GPU kernel. */
#include "report/prose/prose.h"

#include "findings/effects.h"

/* A kernel gets one sentence, which is written when `line` is its fastest row. */
static bool write_block_effect(const page *out, const section *in, const series *line, size_t n) {
    const extremes x = block_extremes(in, line, n);
    text blocks = {""};
    if (x.best != line || x.best == x.worst)
        return false;
    EACH_SERIES (other, in)
        if (differ_in_block_alone(line, other) && steady_point(other, n))
            text_join(&blocks, ", ", text_of("%zu", other->block).s);
    page_item(out, "%s, at %s, with blocks of %s threads: the fastest, %s, is %s, the slowest.", in->title.s,
              size_name(in, n).s, blocks.s, x.best->label.s, comparison(x.best, x.worst, n).s);
    return true;
}

void write_block_effects(const page *out, const result_set *s) {
    bool has_blocks = false, any = false;
    EACH_SECTION (in, s)
        EACH_SERIES (line, in)
            has_blocks = has_blocks || (line->block && line->number);
    if (!has_blocks)
        return;
    page_heading(out, 2, "The effect of block size");
    EACH_SECTION (in, s) {
        size_t n = largest_timed(in);
        EACH_SERIES (line, in)
            any = write_block_effect(out, in, line, n) || any;
    }
    if (any)
        page_end_list(out);
    else
        page_paragraph(out, "No kernel has undisturbed times at two block sizes. To compare several, run "
                            "with --block 64,256,1024.");
}
