// void copy(size_t n, const T *src, T *dst), one element at a time, on AArch64.
//
// x0 = n, x1 = src, x2 = dst. A copy only moves bits, so floats go through the integer registers too.

#include "variant_aarch64.inc"
#define OPTIONS role=scalar, rung=40, about="Scalar assembly: one element an iteration."

VARIANT copy, f32, aarch64, "", OPTIONS
VARIANT copy, i32, aarch64, "", OPTIONS
    cbz     x0, 2f
1:  ldr     w3, [x1], 4
    str     w3, [x2], 4                 // *dst++ = *src++
    subs    x0, x0, 1
    b.ne    1b
2:  ret

VARIANT copy, f64, aarch64, "", OPTIONS
    cbz     x0, 2f
1:  ldr     x3, [x1], 8
    str     x3, [x2], 8
    subs    x0, x0, 1
    b.ne    1b
2:  ret
