/* Random permutations of a dense array, for the cases whose kind is TO_PIXELS or later. dst is dense in the
 * shape's order, and src in another. */
#pragma once

#include "view.h"

static inline bool is_permutation(view_kind kind) {
    return kind >= TO_PIXELS;
}

/* One with exactly n elements, and strides. It depends on the kind and n alone, so that a size in a target or
 * a result names one view. */
isalab_shape draw_permutation(view_kind kind, size_t n);

/* Whether draw_permutation might have given a shape like this. */
bool is_permutation_of_kind(view_kind kind, const isalab_shape *shape);
