; T dot(size_t n, const T *a, const T *b), 16 bytes at a time in XMM registers.
;
; rdi = n, rsi = a, rdx = b, rcx = i, r8 = where the whole vectors end, xmm0 = a sum in each lane.
;
; Every SIMD reduction has these three parts: a vector loop, a reduction that adds the lanes together, and a
; scalar tail for the elements left over. SSE arithmetic faults on a memory operand that is not aligned to
; 16 bytes, so both arrays are read with unaligned moves.

%include "variant.inc"
%define OPTIONS role=step, rung=60, about="SSE: 16 bytes an iteration in XMM registers."

VARIANT dot, i32, sse, "sse4_1", OPTIONS
    pxor        xmm0, xmm0
    xor         ecx, ecx                        ; i = 0
    mov         r8, rdi
    and         r8, -4                          ; n rounded down to a multiple of 4
    jz          .reduce
align 32
.vector:
    movdqu      xmm1, [rsi + 4*rcx]
    movdqu      xmm2, [rdx + 4*rcx]
    pmulld      xmm1, xmm2                      ; the instruction that needs SSE4.1
    paddd       xmm0, xmm1                      ; sums[0..3] += a[i..i+3] * b[i..i+3]
    add         rcx, 4
    cmp         rcx, r8
    jb          .vector
.reduce:
    pshufd      xmm1, xmm0, 0b01_00_11_10       ; swap the halves
    paddd       xmm0, xmm1
    pshufd      xmm1, xmm0, 0b10_11_00_01       ; swap neighbours
    paddd       xmm0, xmm1
    movd        eax, xmm0
.tail:
    cmp         rcx, rdi
    jae         .done
    mov         r9d, [rsi + 4*rcx]
    imul        r9d, [rdx + 4*rcx]
    add         eax, r9d                        ; sum += a[i] * b[i]
    inc         rcx
    jmp         .tail
.done:
    ret

VARIANT dot, f32, sse, "", OPTIONS
    xorps       xmm0, xmm0
    xor         ecx, ecx
    mov         r8, rdi
    and         r8, -4                          ; n rounded down to a multiple of 4
    jz          .reduce
align 32
.vector:
    movups      xmm1, [rsi + 4*rcx]
    movups      xmm2, [rdx + 4*rcx]
    mulps       xmm1, xmm2                      ; ps: packed singles
    addps       xmm0, xmm1
    add         rcx, 4
    cmp         rcx, r8
    jb          .vector
.reduce:
    movhlps     xmm1, xmm0                      ; the high half onto the low
    addps       xmm0, xmm1
    pshufd      xmm1, xmm0, 1                   ; lane 1 onto lane 0
    addss       xmm0, xmm1
.tail:
    cmp         rcx, rdi
    jae         .done
    movss       xmm1, [rsi + 4*rcx]
    mulss       xmm1, [rdx + 4*rcx]
    addss       xmm0, xmm1
    inc         rcx
    jmp         .tail
.done:
    ret

VARIANT dot, f64, sse, "", OPTIONS
    xorpd       xmm0, xmm0
    xor         ecx, ecx
    mov         r8, rdi
    and         r8, -2                          ; n rounded down to a multiple of 2
    jz          .reduce
align 32
.vector:
    movupd      xmm1, [rsi + 8*rcx]
    movupd      xmm2, [rdx + 8*rcx]
    mulpd       xmm1, xmm2                      ; pd: packed doubles
    addpd       xmm0, xmm1
    add         rcx, 2
    cmp         rcx, r8
    jb          .vector
.reduce:
    movhlps     xmm1, xmm0
    addsd       xmm0, xmm1
.tail:
    cmp         rcx, rdi
    jae         .done
    movsd       xmm1, [rsi + 8*rcx]
    mulsd       xmm1, [rdx + 8*rcx]
    addsd       xmm0, xmm1
    inc         rcx
    jmp         .tail
.done:
    ret
