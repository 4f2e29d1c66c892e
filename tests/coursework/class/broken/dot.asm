; Does not assemble.
global myDot
myDot:
    mov     eax, rcx
    ret
