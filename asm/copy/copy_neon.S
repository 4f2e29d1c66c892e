// void copy(size_t n, const T *src, T *dst), 16 bytes at a time in a NEON register.
//
// x0 = n, then the words left over; x1 = src, x2 = dst, x3 = whole vectors left.
//
// From copy_aarch64.S: q0 is the whole of v0. It moves four-byte words, and so serves every type.

#include "variant_aarch64.inc"
#define OPTIONS role=simd, rung=70, about="NEON: 16 bytes an iteration."

VARIANT copy, f64, neon, "asimd", OPTIONS
    lsl     x0, x0, 1                   // n doubles are 2n four-byte words
VARIANT copy, f32, neon, "asimd", OPTIONS
VARIANT copy, i32, neon, "asimd", OPTIONS
    lsr     x3, x0, 2                   // n / 4
    cbz     x3, 2f
1:  ldr     q0, [x1], 16
    str     q0, [x2], 16                // dst[0..3] = src[0..3]
    subs    x3, x3, 1
    b.ne    1b
2:  ands    x0, x0, 3                   // n % 4
    b.eq    4f
3:  ldr     w3, [x1], 4
    str     w3, [x2], 4
    subs    x0, x0, 1
    b.ne    3b
4:  ret
