; void axpy(size_t n, T a, const T *x, const T *y, T *z), 32 bytes at a time in YMM registers.
;
; rdi = n, rsi = x, rdx = y, rcx = z, rax = i, r8 = where the whole vectors end, ymm0 = a in every lane.
;
; From axpy_x86_64.asm: a is broadcast to all the lanes, and one fused multiply-add does the work of a vector.
; The elements that fill no whole vector go one at a time.

%include "variant.inc"
%define OPTIONS role=simd, rung=70, about="AVX2: 32 bytes an iteration in YMM registers."

VARIANT axpy, f32, avx2, "avx2 fma", OPTIONS
    vbroadcastss  ymm0, xmm0
    xor           eax, eax                          ; i = 0
    mov           r8, rdi
    and           r8, -8                            ; n rounded down to a multiple of 8
    jz            .tail
align 32
.vector:
    vmovups       ymm1, [rdx + 4*rax]
    vfmadd231ps   ymm1, ymm0, [rsi + 4*rax]         ; ymm1 += a * x[i..i+7], rounded once
    vmovups       [rcx + 4*rax], ymm1
    add           rax, 8
    cmp           rax, r8
    jb            .vector
.tail:
    cmp           rax, rdi
    jae           .done
    vmovss        xmm1, [rdx + 4*rax]
    vfmadd231ss   xmm1, xmm0, [rsi + 4*rax]
    vmovss        [rcx + 4*rax], xmm1
    inc           rax
    jmp           .tail
.done:
    vzeroupper                                      ; dirty upper halves would slow the caller's SSE code
    ret

VARIANT axpy, f64, avx2, "avx2 fma", OPTIONS
    vbroadcastsd  ymm0, xmm0
    xor           eax, eax
    mov           r8, rdi
    and           r8, -4                            ; n rounded down to a multiple of 4
    jz            .tail
align 32
.vector:
    vmovupd       ymm1, [rdx + 8*rax]
    vfmadd231pd   ymm1, ymm0, [rsi + 8*rax]
    vmovupd       [rcx + 8*rax], ymm1
    add           rax, 4
    cmp           rax, r8
    jb            .vector
.tail:
    cmp           rax, rdi
    jae           .done
    vmovsd        xmm1, [rdx + 8*rax]
    vfmadd231sd   xmm1, xmm0, [rsi + 8*rax]
    vmovsd        [rcx + 8*rax], xmm1
    inc           rax
    jmp           .tail
.done:
    vzeroupper
    ret
