; A right kernel in the Windows convention, and a wrong one.
%include "variant.inc"

VARIANT dot, i32, windows, "", abi=win64    ; rcx = n, rdx = a, r8 = b
    xor     eax, eax
    jrcxz   .done
.next:
    mov     r9d, [rdx + 4*rcx - 4]
    imul    r9d, [r8 + 4*rcx - 4]
    add     eax, r9d
    loop    .next
.done:
    ret

VARIANT copy, i32, does_nothing, ""
    ret
