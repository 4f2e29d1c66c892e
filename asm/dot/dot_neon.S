// T dot(size_t n, const T *a, const T *b), 16 bytes at a time in NEON registers.
//
// x0 = n, then the elements left over; x1 = a, x2 = b, x3 = whole vectors left, v0 = a sum in each lane.
//
// From dot_aarch64.S: a register's suffix names its lanes, such as .4s for four of 32 bits. Loads need no
// alignment. Linux calls NEON "asimd".

#include "variant_aarch64.inc"
#define OPTIONS role=simd, rung=70, about="NEON: 16 bytes an iteration."

VARIANT dot, i32, neon, "asimd", OPTIONS
    movi    v0.4s, 0
    lsr     x3, x0, 2                   // n / 4
    cbz     x3, 2f
1:  ldr     q1, [x1], 16
    ldr     q2, [x2], 16
    mla     v0.4s, v1.4s, v2.4s         // sums[0..3] += a[0..3] * b[0..3]
    subs    x3, x3, 1
    b.ne    1b
2:  addv    s0, v0.4s                   // 4 lanes to 1
    fmov    w3, s0
    ands    x0, x0, 3                   // n % 4
    b.eq    4f
3:  ldr     w4, [x1], 4
    ldr     w5, [x2], 4
    madd    w3, w4, w5, w3
    subs    x0, x0, 1
    b.ne    3b
4:  mov     w0, w3
    ret

VARIANT dot, f32, neon, "asimd", OPTIONS
    movi    v0.4s, 0
    lsr     x3, x0, 2
    cbz     x3, 2f
1:  ldr     q1, [x1], 16
    ldr     q2, [x2], 16
    fmla    v0.4s, v1.4s, v2.4s         // a fused multiply-add in each lane
    subs    x3, x3, 1
    b.ne    1b
2:  faddp   v0.4s, v0.4s, v0.4s         // adds neighbours: 4 lanes to 2
    faddp   s0, v0.2s                   // to 1
    ands    x0, x0, 3
    b.eq    4f
3:  ldr     s1, [x1], 4
    ldr     s2, [x2], 4
    fmadd   s0, s1, s2, s0
    subs    x0, x0, 1
    b.ne    3b
4:  ret

VARIANT dot, f64, neon, "asimd", OPTIONS
    movi    v0.2d, 0
    lsr     x3, x0, 1                   // n / 2
    cbz     x3, 2f
1:  ldr     q1, [x1], 16
    ldr     q2, [x2], 16
    fmla    v0.2d, v1.2d, v2.2d
    subs    x3, x3, 1
    b.ne    1b
2:  faddp   d0, v0.2d
    tbz     x0, 0, 3f                   // if n is odd, one element is left
    ldr     d1, [x1]
    ldr     d2, [x2]
    fmadd   d0, d1, d2, d0
3:  ret
