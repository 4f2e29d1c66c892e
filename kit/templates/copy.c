/* dst[i] = src[i]. The arrays do not overlap.
 *
 * n may be anything, 0 included, and the arrays are aligned to the element and no further. This file is
 * compiled at -O2 for any CPU. To use intrinsics, put __attribute__((target("avx2"))) before the function,
 * and name the same flags on the VARIANT line. */
#include <isalab/copy.h>

static void copy_your_name(size_t n, const int32_t *restrict src, int32_t *restrict dst) {
    for (size_t i = 0; i < n; i++)
        dst[i] = src[i];
}

/* The workload, the type (i32, f32 or f64), the name, the CPU flags that it needs, and the function. */
VARIANT(copy, i32, your_name, "", copy_your_name, .about = "One element an iteration.");
