; void copy(size_t n, const T *src, T *dst), 16 bytes at a time in an XMM register.
;
; rdi = n, rsi = src, rdx = dst, rcx = i, r8 = where the whole vectors end.
;
; A vector loop, then a scalar tail for the elements left over. One body serves every type, since a copy
; only moves bits: n doubles are 2n four-byte words.

%include "variant.inc"
%define OPTIONS role=step, rung=60, about="SSE: 16 bytes an iteration in XMM registers."

VARIANT copy, f64, sse, "", OPTIONS
    add     rdi, rdi                    ; n *= 2, and on into the body below
VARIANT copy, f32, sse, "", OPTIONS
VARIANT copy, i32, sse, "", OPTIONS
    xor     ecx, ecx                    ; i = 0
    mov     r8, rdi
    and     r8, -4                      ; n rounded down to a multiple of 4
    jz      .tail
align 32
.vector:
    movdqu  xmm0, [rsi + 4*rcx]         ; u: the address need not be a multiple of 16
    movdqu  [rdx + 4*rcx], xmm0         ; dst[i..i+3] = src[i..i+3]
    add     rcx, 4
    cmp     rcx, r8
    jb      .vector
.tail:
    cmp     rcx, rdi
    jae     .done
    mov     eax, [rsi + 4*rcx]
    mov     [rdx + 4*rcx], eax          ; dst[i] = src[i]
    inc     rcx
    jmp     .tail
.done:
    ret
