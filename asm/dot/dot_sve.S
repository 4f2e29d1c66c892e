// T dot(size_t n, const T *a, const T *b), a whole SVE vector at a time, however long that is.
//
// x0 = n, x1 = a, x2 = b, x3 = i, z0 = a sum in each lane, p0 = the lanes that lie within the arrays.
//
// From dot_neon.S: an SVE vector has from 128 to 2048 bits, and the code does not know how many. incw adds the
// number of its 32-bit lanes, and whilelo switches on those with i + lane < n. So the last step takes the tail, and
// there is no second loop. A lane that is off loads nothing, and /m leaves its sum as it was.

#include "variant_aarch64.inc"
#define OPTIONS role=step, rung=80, about="SVE: a whole vector an iteration, whatever its length."
.arch_extension sve

VARIANT dot, i32, sve, "sve", OPTIONS
    mov     x3, 0
    mov     z0.s, 0
    b       2f
1:  ld1w    z1.s, p0/z, [x1, x3, lsl 2]
    ld1w    z2.s, p0/z, [x2, x3, lsl 2]
    mla     z0.s, p0/m, z1.s, z2.s      // sums += a[i..] * b[i..]
    incw    x3
2:  whilelo p0.s, x3, x0
    b.any   1b                          // while any lane is on
    ptrue   p0.s
    uaddv   d0, p0, z0.s                // all lanes to 1
    fmov    w0, s0
    ret

VARIANT dot, f32, sve, "sve", OPTIONS
    mov     x3, 0
    mov     z0.s, 0
    b       2f
1:  ld1w    z1.s, p0/z, [x1, x3, lsl 2]
    ld1w    z2.s, p0/z, [x2, x3, lsl 2]
    fmla    z0.s, p0/m, z1.s, z2.s
    incw    x3
2:  whilelo p0.s, x3, x0
    b.any   1b
    ptrue   p0.s
    faddv   s0, p0, z0.s
    ret

VARIANT dot, f64, sve, "sve", OPTIONS
    mov     x3, 0
    mov     z0.d, 0
    b       2f
1:  ld1d    z1.d, p0/z, [x1, x3, lsl 3]
    ld1d    z2.d, p0/z, [x2, x3, lsl 3]
    fmla    z0.d, p0/m, z1.d, z2.d
    incd    x3
2:  whilelo p0.d, x3, x0
    b.any   1b
    ptrue   p0.d
    faddv   d0, p0, z0.d
    ret
