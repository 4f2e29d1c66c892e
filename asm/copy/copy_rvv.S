// void copy(size_t n, const T *src, T *dst), eight RISC-V vectors at a time, however long they are.
//
// a0 = the words left, a1 = src, a2 = dst.
//
// From dot_rvv.S: m8 joins v0 to v7 into one long register, which unrolls the loop eight times for nothing. It moves
// four-byte words, and so serves every type.

#include "variant_riscv64.inc"
#define OPTIONS role=simd, rung=70, about="RISC-V vectors: eight an iteration, whatever their length."

VARIANT copy, f64, rvv, "v", OPTIONS
    slli    a0, a0, 1                   // n doubles are 2n four-byte words
VARIANT copy, f32, rvv, "v", OPTIONS
VARIANT copy, i32, rvv, "v", OPTIONS
1:  vsetvli t0, a0, e32, m8, ta, ma     // t0 = the words of this step
    vle32.v v0, (a1)
    vse32.v v0, (a2)                    // dst[0..t0) = src[0..t0)
    sub     a0, a0, t0
    slli    t0, t0, 2                   // words to bytes
    add     a1, a1, t0
    add     a2, a2, t0
    bnez    a0, 1b
    ret
