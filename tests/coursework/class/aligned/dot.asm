; Right, but for one load that needs an aligned address.
global myDot
myDot:
    xor     eax, eax
    cmp     rcx, 4
    jb      short_array
    movdqa  xmm0, [rdx]
short_array:
    sub     rcx, 1
    jb      done
    mov     r9d, [rdx + 4*rcx]
    imul    r9d, [r8 + 4*rcx]
    add     eax, r9d
    jmp     short_array
done:
    ret
