#include "view.h"

#include "base/hash.h"
#include "workload/shape.h"

const view_form *form_of(const workload *w, const char *case_name) {
    const view_form *form = w->own;
    for (const char *const *name = w->cases; name[1] && !same(*name, case_name); name++)
        form++;
    return form;
}

static void lay_out_densely(view *v, view_kind kind) {
    isalab_shape *s = &v->shape;
    size_t length = 1;
    for (size_t d = 0; d < s->rank; d++) {
        size_t border = kind == INTERIOR && d < 3;
        s->dst_stride[d] = length;
        s->src_stride[d] = kind == BROADCAST && d > 0 ? 0 : length;
        v->first += border * length;
        length *= s->extent[d] + 2 * border;
    }
    v->dst_length = length;
    v->src_length = kind == BROADCAST ? s->extent[0] : length;
    for (size_t d = s->rank, stride = 1; kind == REVERSED && d-- > 0; stride *= s->extent[d])
        s->src_stride[d] = stride;
}

view view_of(const problem *p) {
    view_kind kind = form_of(p->workload, p->case_name)->kind;
    view v = {p->shape, .gathers = kind == GATHERED};
    if (has_strides(&v.shape)) {
        v.src_length = shape_reach(&v.shape, v.shape.src_stride);
        v.dst_length = shape_reach(&v.shape, v.shape.dst_stride);
    } else {
        lay_out_densely(&v, kind);
    }
    return v;
}

/* The index vectors lie one after another. */
static size_t index_start(const view *v, size_t dimension) {
    size_t start = 0;
    for (size_t d = 0; d < dimension && v->gathers; d++)
        start += v->shape.extent[d];
    return start;
}

/* The GPU allocates no empty array, so the index array always has one word to spare. */
size_t view_length(const problem *p, size_t array) {
    const view v = view_of(p);
    if (p->workload->arrays[array].is_index)
        return index_start(&v, v.shape.rank) + 1;
    return p->workload->arrays[array].is_output ? v.dst_length : v.src_length;
}

/* Each is a shuffle, so every element of src is read once. */
void view_fill_index(const problem *p, uint32_t index[]) {
    const view v = view_of(p);
    for (size_t d = 0; d < v.shape.rank && v.gathers; d++) {
        uint32_t *vector = index + index_start(&v, d);
        for (size_t i = 0; i < v.shape.extent[d]; i++) {
            size_t other = hash_index(hash_index(p->seed, d), i) % (i + 1);
            vector[i] = other == i ? 0 : vector[other];
            vector[other] = (uint32_t)i;
        }
    }
    index[index_start(&v, v.shape.rank)] = 0;
}

/* dst's outermost dimension, unless that is too short to share out evenly and another is longer. */
static size_t sliced_dimension(const isalab_shape *s) {
    enum { LONG_ENOUGH = 256 };
    size_t order[ISALAB_MAX_RANK];
    order_by_dst(s, order);
    size_t best = order[0];
    for (size_t i = 1; i < ISALAB_MAX_RANK; i++)
        if (s->extent[order[i]] >= LONG_ENOUGH || s->extent[order[i]] > s->extent[best])
            best = order[i];
    return best;
}

/* Long dimensions are cut at multiples of 16: a cache line, if either view runs along them. */
span view_split(const problem *p, size_t part, size_t parts) {
    if (p->n == 0)
        return (span){0, 0};
    const isalab_shape shape = view_of(p).shape;
    size_t extent = shape.extent[sliced_dimension(&shape)], slab = p->n / extent;
    span slices = split_in_units(extent, extent / parts >= 256 ? 16 : 1, part, parts);
    return (span){slices.first * slab, slices.count * slab};
}

view_slice view_slice_of(const problem *p, span s, const uint32_t *index) {
    const view v = view_of(p);
    view_slice slice = {v.shape, v.first, v.first};
    for (size_t d = 0; d < v.shape.rank && v.gathers; d++)
        slice.shape.index[d] = index + index_start(&v, d);
    if (s.count == p->n)
        return slice;
    size_t d = sliced_dimension(&v.shape), slab = p->n / v.shape.extent[d], first = s.first / slab;
    slice.shape.extent[d] = s.count / slab;
    slice.dst_first += first * v.shape.dst_stride[d];
    if (v.gathers)
        slice.shape.index[d] += first;
    else
        slice.src_first += first * v.shape.src_stride[d];
    return slice;
}
