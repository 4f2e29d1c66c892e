/* Running sums, wrapping modulo 2^32: dst[i] = carry + src[0] + ... + src[i]. If `exclusive` is 1, src[i]
 * itself is left out. It returns carry plus all of src. `next` is a hint: see isalab/scan.h.
 *
 * n may be anything, 0 included, and the arrays are aligned to the element and no further. dst may be src.
 * This file is compiled at -O2 for any CPU. To use intrinsics, put __attribute__((target("avx2"))) before the
 * function, and name the same flags on the VARIANT line. */
#include <isalab/scan.h>

static int32_t scan_your_name(size_t n, const int32_t *src, int32_t *dst, int exclusive, const int32_t *next,
                              int32_t carry) {
    (void)next;
    uint32_t sum = (uint32_t)carry; /* unsigned arithmetic wraps; signed overflow would be undefined */
    for (size_t i = 0; i < n; i++) {
        uint32_t before = sum;
        sum += (uint32_t)src[i];
        dst[i] = (int32_t)(exclusive ? before : sum);
    }
    return (int32_t)sum;
}

/* The workload, the type (i32 or f32), the name, the CPU flags that it needs, and the function. */
VARIANT(scan, i32, your_name, "", scan_your_name, .about = "One element an iteration.");
