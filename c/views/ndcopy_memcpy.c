/* Peer: the C library's memcpy, once for each row. The dimensions are merged first, so that a dense array is
 * one call. */
#include "libc_version.h"
#include <isalab/ndcopy.h>
#include <isalab/plan.h>
#include <string.h>

static bool has_runs(const isalab_shape *shape) {
    isalab_shape merged = isalab_merge(shape);
    return isalab_has_runs(&merged);
}

static void ndcopy(size_t n, const float *src, float *dst, const isalab_shape *shape) {
    (void)n;
    isalab_walk walk;
    isalab_begin_walk(&walk, shape, 0);
    const isalab_shape *s = &walk.merged;
    size_t run = isalab_has_runs(s) ? s->extent[0] : 1; /* a thread's slice may be one element thick */
    while (isalab_walk_on(&walk))
        for (size_t i = 0; i < s->extent[0]; i += run)
            memcpy(dst + walk.dst + i * s->dst_stride[0], src + walk.src + isalab_src_offset(s, 0, i),
                   run * sizeof *src);
}

VARIANT(ndcopy, f32, memcpy, "", ndcopy, .role = "peer", .library = name_libc, .takes = has_runs,
        .about = "The C library's memcpy for each row, after merging dimensions.");
