// AArch64 kernels with one fault each.
#include "variant_aarch64.inc"

.macro DOT
    mov     w3, 0
    cbz     x0, 2f
1:  ldr     w4, [x1], 4
    ldr     w5, [x2], 4
    madd    w3, w4, w5, w3
    subs    x0, x0, 1
    b.ne    1b
2:  mov     w0, w3
.endm

VARIANT dot, i32, uses_x19, ""
    mov     x19, x0
    DOT
    ret

VARIANT dot, i32, uses_d8, ""
    movi    d8, 0
    DOT
    ret

VARIANT dot, i32, uses_top_of_v8, ""        // allowed: only the low half is the caller's
    mov     v8.d[1], x0
    DOT
    ret

VARIANT dot, i32, keeps_stack, ""
    sub     sp, sp, 16
    DOT
    ret

VARIANT dot, i32, flushes_to_zero, ""
    mov     x9, 1 << 24
    msr     fpcr, x9
    DOT
    ret

VARIANT dot, i32, reads_past, ""
    ldr     w9, [x2, x0, lsl 2]
    DOT
    ret
