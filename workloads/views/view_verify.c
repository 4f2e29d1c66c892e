#include "view_verify.h"

#include "view.h"
#include "workload/shape.h"

typedef struct {
    const problem *problem;
    size_t array;
    view_slice whole;
    size_t order[ISALAB_MAX_RANK];
    size_t at[ISALAB_MAX_RANK]; /* coordinates */
} walker;

static void go_to(walker *w, size_t number) {
    for (size_t i = 0; i < ISALAB_MAX_RANK; i++) {
        w->at[w->order[i]] = number % w->whole.shape.extent[w->order[i]];
        number /= w->whole.shape.extent[w->order[i]];
    }
}

static void go_to_next_row(walker *w) {
    w->at[w->order[0]] = 0;
    for (size_t i = 1; i < ISALAB_MAX_RANK && ++w->at[w->order[i]] == w->whole.shape.extent[w->order[i]]; i++)
        w->at[w->order[i]] = 0;
}

/* From the walker's coordinates to the end of their row. */
static view_row rest_of_row(const walker *w) {
    const isalab_shape *s = &w->whole.shape;
    size_t along = w->order[0];
    view_row row = {s->extent[along] - w->at[along],
                    w->whole.src_first,
                    s->src_stride[along],
                    w->whole.dst_first,
                    s->dst_stride[along],
                    NULL};
    for (size_t d = 0; d < ISALAB_MAX_RANK; d++) {
        row.dst += w->at[d] * s->dst_stride[d];
        if (d == along && s->index[d])
            row.index = s->index[d] + w->at[d];
        else
            row.src += isalab_src_offset(s, d, w->at[d]);
    }
    return row;
}

static bool is_untouched(const walker *w, size_t from, size_t to, text *why) {
    const uint32_t *words = w->problem->arrays[w->array];
    while (from < to && words[from] == POISONED_WORD)
        from++;
    if (from < to)
        *why = text_of("wrote to %s[%ld], which is padding and no element of the view",
                       w->problem->workload->arrays[w->array].name, (long)from - (long)w->whole.dst_first);
    return from >= to;
}

static bool row_is_right(const walker *w, const view_row *row, row_judge *judge, text *why) {
    const problem *p = w->problem;
    size_t wrong = judge(p, w->array, row, why);
    if (wrong == row->count)
        return true;
    text coordinates = {""};
    for (size_t d = 0; d < w->whole.shape.rank; d++)
        text_append(&coordinates, "%s%zu", d ? ", " : "", w->at[d] + (d == w->order[0] ? wrong : 0));
    bool is_poisoned =
        ((const uint32_t *)p->arrays[w->array])[row->dst + wrong * row->dst_step] == POISONED_WORD;
    *why = text_of("%s(%s) %s", p->workload->arrays[w->array].name, coordinates.s,
                   is_poisoned ? "was never written" : why->s);
    return false;
}

/* A span answers for the padding before each of its elements, and the last for what follows too. */
bool view_verify(const problem *p, size_t array, span s, const uint32_t *index, row_judge *judge, text *why) {
    walker w = {p, array, .whole = view_slice_of(p, (span){0, p->n}, index)};
    size_t checked = 0;
    order_by_dst(&w.whole.shape, w.order);
    if (s.count == 0)
        return p->n || is_untouched(&w, 0, length_of(p, array), why);
    if (s.first) {
        go_to(&w, s.first - 1);
        checked = rest_of_row(&w).dst + 1;
    }
    go_to(&w, s.first);
    for (size_t left = s.count; left; go_to_next_row(&w)) {
        view_row row = rest_of_row(&w);
        row.count = row.count < left ? row.count : left;
        if (!row_is_right(&w, &row, judge, why))
            return false;
        for (size_t i = 0; i < (row.dst_step == 1 ? 1 : row.count); i++) {
            if (!is_untouched(&w, checked, row.dst + i * row.dst_step, why))
                return false;
            checked = row.dst + i * row.dst_step + 1;
        }
        checked = row.dst + (row.count - 1) * row.dst_step + 1;
        left -= row.count;
    }
    return s.first + s.count < p->n || is_untouched(&w, checked, length_of(p, array), why);
}
