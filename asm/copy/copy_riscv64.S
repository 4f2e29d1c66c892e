// void copy(size_t n, const T *src, T *dst), one element at a time, on RISC-V.
//
// a0 = n, then the end of src; a1 = src, a2 = dst.
//
// From copy_aarch64.S: a branch can compare two registers, so the loop runs until src reaches its end, and needs no counter.

#include "variant_riscv64.inc"
#define OPTIONS role=scalar, rung=40, about="Scalar assembly: one element an iteration."

VARIANT copy, f32, riscv64, "", OPTIONS
VARIANT copy, i32, riscv64, "", OPTIONS
    slli    a0, a0, 2
    add     a0, a1, a0                  // end = src + n
    beq     a1, a0, 2f
1:  lw      t0, 0(a1)
    sw      t0, 0(a2)                   // *dst = *src
    addi    a1, a1, 4
    addi    a2, a2, 4
    bne     a1, a0, 1b
2:  ret

VARIANT copy, f64, riscv64, "", OPTIONS
    slli    a0, a0, 3
    add     a0, a1, a0
    beq     a1, a0, 2f
1:  ld      t0, 0(a1)
    sd      t0, 0(a2)
    addi    a1, a1, 8
    addi    a2, a2, 8
    bne     a1, a0, 1b
2:  ret
