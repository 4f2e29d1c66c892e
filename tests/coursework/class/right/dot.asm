; Win64: rcx = n, rdx = a, r8 = b. Right, and with no `default rel` or stack note.
section .data
total: dd 0

section .text
global myDot
myDot:
    xor     eax, eax
    jrcxz   done
next:
    mov     r9d, [rdx + 4*rcx - 4]
    imul    r9d, [r8 + 4*rcx - 4]
    add     eax, r9d
    loop    next
done:
    mov     [total], eax
    mov     r9, total
    mov     eax, [r9]
    ret
