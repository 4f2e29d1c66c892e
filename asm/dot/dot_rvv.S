// T dot(size_t n, const T *a, const T *b), a whole RISC-V vector at a time, however long that is.
//
// a0 = the elements left, a1 = a, a2 = b, v0 = a sum in each lane.
//
// From dot_riscv64.S: vsetvli is told how many elements are left, and answers with how many the next instructions will
// take. So the last step takes the tail, and there is no second loop. The lanes beyond that step's length still hold
// sums, and `tu` leaves them undisturbed. With `ta`, the CPU would be free to spoil them.

#include "variant_riscv64.inc"
#define OPTIONS role=simd, rung=70, about="RISC-V vectors: a whole vector an iteration, whatever its length."

VARIANT dot, i32, rvv, "v", OPTIONS
    vsetvli t0, zero, e32, m1, ta, ma   // all lanes
    vmv.v.i v0, 0
1:  vsetvli t0, a0, e32, m1, tu, ma     // t0 = the elements of this step
    vle32.v v1, (a1)
    vle32.v v2, (a2)
    vmacc.vv v0, v1, v2                 // sums += a[0..t0) * b[0..t0)
    sub     a0, a0, t0
    slli    t0, t0, 2                   // elements to bytes
    add     a1, a1, t0
    add     a2, a2, t0
    bnez    a0, 1b
    vsetvli t0, zero, e32, m1, ta, ma
    vmv.s.x v1, zero
    vredsum.vs v0, v0, v1               // all lanes to 1, from a start of 0
    vmv.x.s a0, v0
    ret

VARIANT dot, f32, rvv, "v", OPTIONS
    vsetvli t0, zero, e32, m1, ta, ma
    vmv.v.i v0, 0
1:  vsetvli t0, a0, e32, m1, tu, ma
    vle32.v v1, (a1)
    vle32.v v2, (a2)
    vfmacc.vv v0, v1, v2
    sub     a0, a0, t0
    slli    t0, t0, 2
    add     a1, a1, t0
    add     a2, a2, t0
    bnez    a0, 1b
    vsetvli t0, zero, e32, m1, ta, ma
    vmv.s.x v1, zero
    vfredusum.vs v0, v0, v1
    vfmv.f.s fa0, v0
    ret

VARIANT dot, f64, rvv, "v", OPTIONS
    vsetvli t0, zero, e64, m1, ta, ma
    vmv.v.i v0, 0
1:  vsetvli t0, a0, e64, m1, tu, ma
    vle64.v v1, (a1)
    vle64.v v2, (a2)
    vfmacc.vv v0, v1, v2
    sub     a0, a0, t0
    slli    t0, t0, 3
    add     a1, a1, t0
    add     a2, a2, t0
    bnez    a0, 1b
    vsetvli t0, zero, e64, m1, ta, ma
    vmv.s.x v1, zero
    vfredusum.vs v0, v0, v1
    vfmv.f.s fa0, v0
    ret
