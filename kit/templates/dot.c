/* The sum of a[i] * b[i], wrapping modulo 2^32.
 *
 * n may be anything, 0 included, and the arrays are aligned to the element and no further. This file is
 * compiled at -O2 for any CPU. To use intrinsics, put __attribute__((target("avx2"))) before the function,
 * and name the same flags on the VARIANT line. */
#include <isalab/dot.h>

static int32_t dot_your_name(size_t n, const int32_t *a, const int32_t *b) {
    uint32_t sum = 0; /* unsigned arithmetic wraps; signed overflow would be undefined */
    for (size_t i = 0; i < n; i++)
        sum += (uint32_t)a[i] * (uint32_t)b[i];
    return (int32_t)sum;
}

/* The workload, the type (i32, f32 or f64), the name, the CPU flags that it needs, and the function. */
VARIANT(dot, i32, your_name, "", dot_your_name, .about = "One element an iteration.");
