/* The slow form on the CPU: one loop over the elements, which finds each one's coordinates by division. */
#include "view_loops.h"
#include <isalab/ndcopy.h>

static void ndcopy(size_t n, const float *restrict src, float *restrict dst, const isalab_shape *shape) {
    for (size_t i = 0; i < n; i++) {
        offsets at = divide_out(shape, i);
        dst[at.dst] = src[at.src];
    }
}

VARIANT(ndcopy, f32, c_divide, "", ndcopy, .role = "step", .rung = 10,
        .about = "One loop, which divides to find each element's coordinates.");
