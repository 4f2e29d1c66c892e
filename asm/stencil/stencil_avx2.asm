; void stencil(size_t n, const T *x, T *y), 32 bytes at a time in YMM registers.
;
; rdi = n, rsi = x, rdx = y, rcx = i, r8 = where the whole vectors end.
;
; From stencil_x86_64.asm: each lane has an element of y to itself, so nothing is added across lanes. The seven
; loads overlap, each one element further on than the last. Most are unaligned, which AVX allows.

%include "variant.inc"
%define OPTIONS role=simd, rung=70, about="AVX2: seven overlapping loads for 32 bytes of y."

VARIANT stencil, f32, avx2, "avx2", OPTIONS
    xor     ecx, ecx                    ; i = 0
    mov     r8, rdi
    and     r8, -8                      ; n rounded down to a multiple of 8
    jz      .tail
align 32
.vector:
    vmovups ymm0, [rsi + 4*rcx]         ; x[i..i+7]
    vaddps  ymm0, [rsi + 4*rcx + 4]     ; + x[i+1..i+8]
    vaddps  ymm0, [rsi + 4*rcx + 8]
    vaddps  ymm0, [rsi + 4*rcx + 12]
    vaddps  ymm0, [rsi + 4*rcx + 16]
    vaddps  ymm0, [rsi + 4*rcx + 20]
    vaddps  ymm0, [rsi + 4*rcx + 24]    ; + x[i+6..i+13]
    vmovups [rdx + 4*rcx], ymm0
    add     rcx, 8
    cmp     rcx, r8
    jb      .vector
.tail:
    cmp     rcx, rdi
    jae     .done
    vmovss  xmm0, [rsi + 4*rcx]
    vaddss  xmm0, [rsi + 4*rcx + 4]
    vaddss  xmm0, [rsi + 4*rcx + 8]
    vaddss  xmm0, [rsi + 4*rcx + 12]
    vaddss  xmm0, [rsi + 4*rcx + 16]
    vaddss  xmm0, [rsi + 4*rcx + 20]
    vaddss  xmm0, [rsi + 4*rcx + 24]
    vmovss  [rdx + 4*rcx], xmm0
    inc     rcx
    jmp     .tail
.done:
    vzeroupper                          ; dirty upper halves would slow the caller's SSE code
    ret

VARIANT stencil, f64, avx2, "avx2", OPTIONS
    xor     ecx, ecx
    mov     r8, rdi
    and     r8, -4                      ; n rounded down to a multiple of 4
    jz      .tail
align 32
.vector:
    vmovupd ymm0, [rsi + 8*rcx]
    vaddpd  ymm0, [rsi + 8*rcx + 8]
    vaddpd  ymm0, [rsi + 8*rcx + 16]
    vaddpd  ymm0, [rsi + 8*rcx + 24]
    vaddpd  ymm0, [rsi + 8*rcx + 32]
    vaddpd  ymm0, [rsi + 8*rcx + 40]
    vaddpd  ymm0, [rsi + 8*rcx + 48]
    vmovupd [rdx + 8*rcx], ymm0
    add     rcx, 4
    cmp     rcx, r8
    jb      .vector
.tail:
    cmp     rcx, rdi
    jae     .done
    vmovsd  xmm0, [rsi + 8*rcx]
    vaddsd  xmm0, [rsi + 8*rcx + 8]
    vaddsd  xmm0, [rsi + 8*rcx + 16]
    vaddsd  xmm0, [rsi + 8*rcx + 24]
    vaddsd  xmm0, [rsi + 8*rcx + 32]
    vaddsd  xmm0, [rsi + 8*rcx + 40]
    vaddsd  xmm0, [rsi + 8*rcx + 48]
    vmovsd  [rdx + 8*rcx], xmm0
    inc     rcx
    jmp     .tail
.done:
    vzeroupper
    ret
