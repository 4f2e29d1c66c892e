; void copy(size_t n, const T *src, T *dst), 32 bytes at a time in a YMM register.
;
; rdi = n, rsi = src, rdx = dst, rcx = i, r8 = where the whole vectors end.
;
; From copy_sse.asm: twice the width, which shows while the data is in cache and hardly at all once memory
; sets the pace. vzeroupper clears the registers' upper halves, which would otherwise slow the caller's SSE
; code.

%include "variant.inc"
%define OPTIONS role=simd, rung=70, about="AVX2: 32 bytes an iteration in YMM registers."

VARIANT copy, f64, avx2, "avx2", OPTIONS
    add     rdi, rdi                    ; n doubles are 2n four-byte words
VARIANT copy, f32, avx2, "avx2", OPTIONS
VARIANT copy, i32, avx2, "avx2", OPTIONS
    xor     ecx, ecx                    ; i = 0
    mov     r8, rdi
    and     r8, -8                      ; n rounded down to a multiple of 8
    jz      .tail
align 32
.vector:
    vmovdqu ymm0, [rsi + 4*rcx]
    vmovdqu [rdx + 4*rcx], ymm0         ; dst[i..i+7] = src[i..i+7]
    add     rcx, 8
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
    vzeroupper
    ret
