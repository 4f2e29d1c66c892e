; Four elements a step, and nothing for the rest.
global myDot
myDot:
    pxor    xmm0, xmm0
    shr     rcx, 2
    jz      sum
next:
    movdqu  xmm1, [rdx]
    movdqu  xmm2, [r8]
    pmulld  xmm1, xmm2
    paddd   xmm0, xmm1
    add     rdx, 16
    add     r8, 16
    loop    next
sum:
    phaddd  xmm0, xmm0
    phaddd  xmm0, xmm0
    movd    eax, xmm0
    ret
