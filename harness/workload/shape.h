/* Shapes as text: the value of --shape, and of `shape` in a result's params.
 *
 *     300x200                 extents; commas may stand for the x
 *     300x200:1x304:1x300     extents, src's strides and dst's strides
 *
 * A shape that was given no strides has 0 for all of dst's. */
#pragma once

#include "base/error.h"
#include "base/text.h"
#include <isalab/shape.h>

static inline bool has_strides(const isalab_shape *s) {
    return s->dst_stride[0] != 0;
}

/* With `rank` extents of 1. */
isalab_shape shape_of_rank(size_t rank);

bool shape_parse(isalab_shape *s, const char *value, error *e);
text shape_text(const isalab_shape *s);

/* From a view's first element to one past its last; SIZE_MAX if that is more than any array may hold. */
size_t shape_reach(const isalab_shape *s, const size_t stride[]);
/* The dimensions by rising stride in dst. Those of extent 1 come last. */
void order_by_dst(const isalab_shape *s, size_t order[ISALAB_MAX_RANK]);
