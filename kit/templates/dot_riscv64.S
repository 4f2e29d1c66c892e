// int32_t dot(size_t n, const int32_t *a, const int32_t *b): the sum of a[i] * b[i], wrapping modulo 2^32.
//
// Arguments:    a0 = n, a1 = a, a2 = b. The result goes in a0, sign-extended (in fa0 for f32 and f64).
// Free to use:  t0 to t6, a0 to a7, ft0 to ft11, fa0 to fa7, and every vector register. They start as garbage.
// To preserve:  s0 to s11, fs0 to fs11, gp, tp and sp.
//
// n may be anything, 0 included, and the arrays are aligned to four bytes and no further.

#include "variant_riscv64.inc"

// The workload, the type, the name, and the CPU flags that the code needs, such as "v".
VARIANT dot, i32, your_name, "", about="One element an iteration."
    li      t0, 0                       // sum = 0

    // A vector loop goes here. Let it add to t0, and leave a0, a1 and a2 at what it did not take.

1:  beqz    a0, 2f
    lw      t1, 0(a1)
    lw      t2, 0(a2)
    mulw    t1, t1, t2
    addw    t0, t0, t1                  // sum += *a * *b
    addi    a1, a1, 4
    addi    a2, a2, 4
    addi    a0, a0, -1
    j       1b
2:  mv      a0, t0
    ret
