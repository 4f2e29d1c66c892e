; Counts the elements instead.
global myDot
myDot:
    mov     eax, ecx
    ret
