// T dot(size_t n, const T *a, const T *b), one element at a time, on AArch64.
//
// x0 = n, x1 = a, x2 = b. An integer is returned in w0, and a float in s0 or d0.
// Arithmetic takes no memory operands here. A load written [x1], 4 moves the pointer on afterwards.

#include "variant_aarch64.inc"
#define OPTIONS role=scalar, rung=40, about="Scalar assembly: one element an iteration."

VARIANT dot, i32, aarch64, "", OPTIONS
    mov     w3, 0                       // sum = 0
    cbz     x0, 2f
1:  ldr     w4, [x1], 4
    ldr     w5, [x2], 4
    madd    w3, w4, w5, w3              // sum += *a++ * *b++
    subs    x0, x0, 1
    b.ne    1b
2:  mov     w0, w3
    ret

VARIANT dot, f32, aarch64, "", OPTIONS
    movi    d0, 0
    cbz     x0, 2f
1:  ldr     s1, [x1], 4
    ldr     s2, [x2], 4
    fmadd   s0, s1, s2, s0              // waits for the previous sum, which sets the loop's pace
    subs    x0, x0, 1
    b.ne    1b
2:  ret

VARIANT dot, f64, aarch64, "", OPTIONS
    movi    d0, 0
    cbz     x0, 2f
1:  ldr     d1, [x1], 8
    ldr     d2, [x2], 8
    fmadd   d0, d1, d2, d0
    subs    x0, x0, 1
    b.ne    1b
2:  ret
