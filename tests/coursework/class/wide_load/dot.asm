; Right in its low 32 bits, but it loads eight bytes, uses rbx, and takes n = 0 for 2^64.
bits 64
default rel
global myDot
myDot:
    xor     eax, eax
next:
    mov     rbx, [rdx]
    imul    rbx, [r8]
    add     rax, rbx
    add     rdx, 4
    add     r8, 4
    loop    next
    ret
