// int32_t scan(size_t n, const int32_t *src, int32_t *dst, int exclusive, const int32_t *next, int32_t carry)
// dst[i] = carry + src[0] + ... + src[i]. If exclusive is 1, src[i] itself is left out.
// It returns carry plus all of src. next is a hint: see isalab/scan.h.
//
// Arguments:    x0 = n, x1 = src, x2 = dst, w3 = exclusive, x4 = next, w5 = carry. The result: w0.
// Free to use:  x0 to x17, v0 to v7, and v16 to v31. They start as garbage.
// To preserve:  x19 to x29, d8 to d15, and sp.
//
// n may be anything, 0 included, and the arrays are aligned to four bytes and no further. dst may be src.

#include "variant_aarch64.inc"

// The workload, the type, the name, and the CPU flags that the code needs, such as "asimd".
VARIANT scan, i32, your_name, "", about="One element an iteration."
    mov     w4, w5                      // sum = carry
    mov     x5, 0                       // i = 0

    // A vector loop goes here. Let it leave i at the first element that it did not scan, and the sum in w4.

1:  cmp     x5, x0
    b.hs    2f
    ldr     w6, [x1, x5, lsl 2]
    add     w6, w4, w6                  // the inclusive sum; w4 is the exclusive one
    cmp     w3, 0
    csel    w7, w4, w6, ne
    str     w7, [x2, x5, lsl 2]
    mov     w4, w6
    add     x5, x5, 1
    b       1b
2:  mov     w0, w4
    ret
