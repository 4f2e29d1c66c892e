// T dot(size_t n, const T *a, const T *b), one element at a time, on RISC-V.
//
// a0 = n, a1 = a, a2 = b. An integer is returned in a0, and a float in fa0.
//
// From dot_aarch64.S: an address is only ever a register plus a constant, so moving a pointer takes an instruction of its
// own. There are no flags: a branch compares registers itself. An instruction that ends in w works on 32 bits and
// sign-extends its result, which is the form in which an int is to be returned.

#include "variant_riscv64.inc"
#define OPTIONS role=scalar, rung=40, about="Scalar assembly: one element an iteration."

VARIANT dot, i32, riscv64, "", OPTIONS
    li      t0, 0                       // sum = 0
    beqz    a0, 2f
1:  lw      t1, 0(a1)
    lw      t2, 0(a2)
    mulw    t1, t1, t2
    addw    t0, t0, t1                  // sum += *a * *b
    addi    a1, a1, 4
    addi    a2, a2, 4
    addi    a0, a0, -1
    bnez    a0, 1b
2:  mv      a0, t0
    ret

VARIANT dot, f32, riscv64, "", OPTIONS
    fmv.w.x fa0, zero
    beqz    a0, 2f
1:  flw     ft0, 0(a1)
    flw     ft1, 0(a2)
    fmadd.s fa0, ft0, ft1, fa0
    addi    a1, a1, 4
    addi    a2, a2, 4
    addi    a0, a0, -1
    bnez    a0, 1b
2:  ret

VARIANT dot, f64, riscv64, "", OPTIONS
    fmv.d.x fa0, zero
    beqz    a0, 2f
1:  fld     ft0, 0(a1)
    fld     ft1, 0(a2)
    fmadd.d fa0, ft0, ft1, fa0
    addi    a1, a1, 8
    addi    a2, a2, 8
    addi    a0, a0, -1
    bnez    a0, 1b
2:  ret
