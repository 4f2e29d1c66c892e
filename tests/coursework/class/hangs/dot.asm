; Never returns.
global myDot
myDot:
    jmp     myDot
