/* How the problems of a view are parsed, listed and printed. */
#include "permutations.h"
#include "shapes.h"
#include "view.h"
#include "workload/shape.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static bool fits(const workload *w, const char *case_name, const isalab_shape *shape, text *why) {
    const view_form *form = form_of(w, case_name);
    size_t widest = 0;
    for (size_t d = 0; d < shape->rank; d++)
        widest = shape->extent[d] > widest ? shape->extent[d] : widest;
    *why = (text){""};
    if (shape->rank < form->least_rank || shape->rank > form->most_rank)
        *why = form->least_rank == form->most_rank
                   ? text_of("has rank %zu, not %zu", form->least_rank, shape->rank)
                   : text_of("has a rank from %zu to %zu, not %zu", form->least_rank, form->most_rank,
                             shape->rank);
    else if (has_strides(shape) && !form->takes_strides)
        *why = text_of("makes its own strides");
    else if (!has_strides(shape) && form->kind == STRIDED)
        *why = text_of("needs strides, as in 300x200:1x304:1x300");
    else if (is_permutation(form->kind) && !is_permutation_of_kind(form->kind, shape))
        *why = text_of("needs the strides of two dense arrays: %s", form->about);
    else if (form->kind == GATHERED && widest > UINT32_MAX)
        *why = text_of("has indices of 32 bits, which an extent of %zu overflows", widest);
    return !why->s[0];
}

/* The largest of the case's own shapes that has at most n elements, or else their smallest. */
static isalab_shape shape_for_size(const view_form *form, size_t n) {
    if (is_permutation(form->kind))
        return draw_permutation(form->kind, n);
    isalab_shape shape = shape_of_rank(form->rank);
    size_t last = form->rank - 1;
    for (size_t d = 0; d < last; d++)
        shape.extent[d] = form->leading[d] ? form->leading[d] : (size_t)fmax(1, sqrt((double)n));
    size_t slab = isalab_elements(&shape);
    shape.extent[last] = n && n < slab ? 1 : n / slab;
    if (form->kind == STRIDED) { /* every second element of src, in each dimension */
        for (size_t d = 0; d <= last; d++) {
            shape.src_stride[d] = 2 * (d ? shape.src_stride[d - 1] * shape.extent[d - 1] : 1);
            shape.dst_stride[d] = d ? shape.dst_stride[d - 1] * shape.extent[d - 1] : 1;
        }
    }
    return shape;
}

static void choose(problem *p, const problem_choice *choice) {
    p->shape = choice->shape.rank ? choice->shape : shape_for_size(form_of(p->workload, p->case_name), p->n);
    p->n = isalab_elements(&p->shape);
}

static void list(sweep_list *wanted) {
    const problem *like = &wanted->like;
    size_t count = 1;
    isalab_shape *drawn = wanted->given.shape.rank
                              ? NULL
                              : shapes_to_try(form_of(like->workload, like->case_name), like->seed, &count);
    for (size_t i = 0; i < count; i++) {
        const isalab_shape *shape = drawn ? &drawn[i] : &wanted->given.shape;
        sweep_list_add(wanted, (swept_problem){isalab_elements(shape), *shape,
                                               .effort = effort_for_shape(isalab_elements(shape))});
    }
    free(drawn);
}

static text name(const problem *p) {
    return shape_text(&p->shape);
}

static text about_case(const workload *w, const char *case_name) {
    return text_of("%s", form_of(w, case_name)->about);
}

static void print(const problem *p) {
    const view v = view_of(p);
    printf("    extents:src_stride:dst_stride = %s%s\n", shape_text(&v.shape).s,
           v.gathers ? ", with index vectors" : "");
    print_input_arrays(p, v.first);
}

static const char *likely_cause(size_t n, bool on_gpu) {
    (void)on_gpu;
    if (n == 1)
        return NULL;
    return n == 0 ? "an extent may be 0, and then nothing is touched"
                  : "an extent, a stride or an index vector is not what the kernel takes it to be; the call "
                    "below shows them";
}

/* There are no arrays yet, so any index vector stands for the real ones. */
static void shape_for_option(const problem *p, void *shape) {
    static const uint32_t some_index[1];
    view v = view_of(p);
    for (size_t d = 0; d < v.shape.rank && v.gathers; d++)
        v.shape.index[d] = some_index;
    memcpy(shape, &v.shape, sizeof v.shape);
}

const problem_hooks view_problems = {
    .fits = fits,
    .choose = choose,
    .list = list,
    .name = name,
    .about_case = about_case,
    .print = print,
    .likely_cause = likely_cause,
    .shape_for_option = shape_for_option,
};
