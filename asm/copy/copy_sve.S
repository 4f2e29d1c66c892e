// void copy(size_t n, const T *src, T *dst), a whole SVE vector at a time, however long that is.
//
// x0 = n, x1 = src, x2 = dst, x3 = i, p0 = the lanes that lie within the arrays.
//
// From copy_neon.S: a lane that is off neither loads nor stores, so the last step takes the tail. dot_sve.S explains
// whilelo and incw.

#include "variant_aarch64.inc"
#define OPTIONS role=step, rung=80, about="SVE: a whole vector an iteration, whatever its length."
.arch_extension sve

VARIANT copy, f64, sve, "sve", OPTIONS
    lsl     x0, x0, 1                   // n doubles are 2n four-byte words
VARIANT copy, f32, sve, "sve", OPTIONS
VARIANT copy, i32, sve, "sve", OPTIONS
    mov     x3, 0
    b       2f
1:  ld1w    z0.s, p0/z, [x1, x3, lsl 2]
    st1w    z0.s, p0, [x2, x3, lsl 2]   // dst[i..] = src[i..]
    incw    x3
2:  whilelo p0.s, x3, x0
    b.any   1b
    ret
