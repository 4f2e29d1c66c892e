// void copy(size_t n, const int32_t *src, int32_t *dst): dst[i] = src[i]. The arrays do not overlap.
//
// Arguments:    a0 = n, a1 = src, a2 = dst.
// Free to use:  t0 to t6, a0 to a7, ft0 to ft11, fa0 to fa7, and every vector register. They start as garbage.
// To preserve:  s0 to s11, fs0 to fs11, gp, tp and sp.
//
// n may be anything, 0 included, and the arrays are aligned to four bytes and no further.

#include "variant_riscv64.inc"

// The workload, the type, the name, and the CPU flags that the code needs, such as "v".
VARIANT copy, i32, your_name, "", about="One element an iteration."
    // A vector loop goes here. Let it leave a0, a1 and a2 at what it did not move.

1:  beqz    a0, 2f
    lw      t0, 0(a1)
    sw      t0, 0(a2)                   // *dst = *src
    addi    a1, a1, 4
    addi    a2, a2, 4
    addi    a0, a0, -1
    j       1b
2:  ret
