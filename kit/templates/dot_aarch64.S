// int32_t dot(size_t n, const int32_t *a, const int32_t *b): the sum of a[i] * b[i], wrapping modulo 2^32.
//
// Arguments:    x0 = n, x1 = a, x2 = b. The result goes in w0 (in s0 for f32, and d0 for f64).
// Free to use:  x0 to x17, v0 to v7, and v16 to v31. They start as garbage.
// To preserve:  x19 to x29, d8 to d15, and sp.
//
// n may be anything, 0 included, and the arrays are aligned to four bytes and no further.

#include "variant_aarch64.inc"

// The workload, the type, the name, and the CPU flags that the code needs, such as "asimd".
VARIANT dot, i32, your_name, "", about="One element an iteration."
    mov     w3, 0                       // sum = 0
    mov     x4, 0                       // i = 0

    // A vector loop goes here. Let it add to w3, and leave i at the first element that it did not take.

1:  cmp     x4, x0
    b.hs    2f
    ldr     w5, [x1, x4, lsl 2]
    ldr     w6, [x2, x4, lsl 2]
    madd    w3, w5, w6, w3              // sum += a[i] * b[i]
    add     x4, x4, 1
    b       1b
2:  mov     w0, w3
    ret
