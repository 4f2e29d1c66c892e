// void copy(size_t n, const int32_t *src, int32_t *dst): dst[i] = src[i]. The arrays do not overlap.
//
// Arguments:    x0 = n, x1 = src, x2 = dst.
// Free to use:  x0 to x17, v0 to v7, and v16 to v31. They start as garbage.
// To preserve:  x19 to x29, d8 to d15, and sp.
//
// n may be anything, 0 included, and the arrays are aligned to four bytes and no further.

#include "variant_aarch64.inc"

// The workload, the type, the name, and the CPU flags that the code needs, such as "asimd".
VARIANT copy, i32, your_name, "", about="One element an iteration."
    mov     x4, 0                       // i = 0

    // A vector loop goes here. Let it leave i at the first element that it did not move.

1:  cmp     x4, x0
    b.hs    2f
    ldr     w3, [x1, x4, lsl 2]
    str     w3, [x2, x4, lsl 2]         // dst[i] = src[i]
    add     x4, x4, 1
    b       1b
2:  ret
