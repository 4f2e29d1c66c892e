/* Says where a speedup comes from: the compiler, SIMD, threads and the GPU. */
#include "report/prose/prose.h"

static void write_ladder(const page *out, const section *in) {
    const ladder l = ladder_of(in);
    page_heading(out, 3, "%s, at %s", in->title.s, size_name(in, l.n).s);
    for (const struct rung *r = l.rungs + 1; r < l.rungs + l.count; r++)
        page_item(out, "%s: %s is %s.", source_names[r->source], r->line->label.s,
                  comparison(r->line, r[-1].line, l.n).s);
    page_end_list(out);
    if (l.count == 2 || !l.fastest || l.any_disturbed)
        return;
    const series *first = l.rungs[0].line, *fastest = l.rungs[l.fastest].line,
                 *last = l.rungs[l.count - 1].line;
    text said = text_of("In all, %s is %s.", fastest->label.s, comparison(fastest, first, l.n).s);
    if (is_end_to_end(last->mode) && fastest != last)
        text_append(&said, " With transfers, the GPU is %s.", comparison(last, first, l.n).s);
    if (!within_noise(gain_between(&l, l.greatest - 1, l.greatest)))
        text_append(&said, " The largest single step is: %s.", source_names[l.rungs[l.greatest].source]);
    page_paragraph(out, "%s", said.s);
}

const topic sources_topic = {"Where the speedup comes from", NULL, has_sources, write_ladder};
