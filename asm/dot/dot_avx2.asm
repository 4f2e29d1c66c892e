; T dot(size_t n, const T *a, const T *b), 32 bytes at a time in YMM registers.
;
; rdi = n, rsi = a, rdx = b, rcx = i, r8 = where the whole vectors end, ymm0 = a sum in each lane.
;
; From dot_sse.asm: twice the lanes, memory operands that need no alignment, and a fused multiply-add for
; floats. vzeroupper clears the registers' upper halves, which would otherwise slow the caller's SSE code.

%include "variant.inc"
%define OPTIONS role=simd, rung=70, about="AVX2: 32 bytes an iteration in YMM registers."

VARIANT dot, i32, avx2, "avx2", OPTIONS
    vpxor         xmm0, xmm0, xmm0                  ; clears all of ymm0
    xor           ecx, ecx                          ; i = 0
    mov           r8, rdi
    and           r8, -8                            ; n rounded down to a multiple of 8
    jz            .reduce
align 32
.vector:
    vmovdqu       ymm1, [rsi + 4*rcx]
    vpmulld       ymm1, ymm1, [rdx + 4*rcx]
    vpaddd        ymm0, ymm0, ymm1                  ; sums[0..7] += a[i..i+7] * b[i..i+7]
    add           rcx, 8
    cmp           rcx, r8
    jb            .vector
.reduce:
    vextracti128  xmm1, ymm0, 1                     ; 8 lanes to 4
    vpaddd        xmm0, xmm0, xmm1
    vphaddd       xmm0, xmm0, xmm0                  ; to 2
    vphaddd       xmm0, xmm0, xmm0                  ; to 1
    vmovd         eax, xmm0
.tail:
    cmp           rcx, rdi
    jae           .done
    mov           r9d, [rsi + 4*rcx]
    imul          r9d, [rdx + 4*rcx]
    add           eax, r9d                          ; sum += a[i] * b[i]
    inc           rcx
    jmp           .tail
.done:
    vzeroupper
    ret

VARIANT dot, f32, avx2, "avx2 fma", OPTIONS
    vxorps        xmm0, xmm0, xmm0
    xor           ecx, ecx
    mov           r8, rdi
    and           r8, -8                            ; n rounded down to a multiple of 8
    jz            .reduce
align 32
.vector:
    vmovups       ymm1, [rsi + 4*rcx]
    vfmadd231ps   ymm0, ymm1, [rdx + 4*rcx]         ; ymm0 += ymm1 * memory, rounded once
    add           rcx, 8
    cmp           rcx, r8
    jb            .vector
.reduce:
    vextractf128  xmm1, ymm0, 1
    vaddps        xmm0, xmm0, xmm1
    vhaddps       xmm0, xmm0, xmm0
    vhaddps       xmm0, xmm0, xmm0
.tail:
    cmp           rcx, rdi
    jae           .done
    vmovss        xmm1, [rsi + 4*rcx]
    vfmadd231ss   xmm0, xmm1, [rdx + 4*rcx]
    inc           rcx
    jmp           .tail
.done:
    vzeroupper
    ret

VARIANT dot, f64, avx2, "avx2 fma", OPTIONS
    vxorpd        xmm0, xmm0, xmm0
    xor           ecx, ecx
    mov           r8, rdi
    and           r8, -4                            ; n rounded down to a multiple of 4
    jz            .reduce
align 32
.vector:
    vmovupd       ymm1, [rsi + 8*rcx]
    vfmadd231pd   ymm0, ymm1, [rdx + 8*rcx]
    add           rcx, 4
    cmp           rcx, r8
    jb            .vector
.reduce:
    vextractf128  xmm1, ymm0, 1
    vaddpd        xmm0, xmm0, xmm1
    vhaddpd       xmm0, xmm0, xmm0
.tail:
    cmp           rcx, rdi
    jae           .done
    vmovsd        xmm1, [rsi + 8*rcx]
    vfmadd231sd   xmm0, xmm1, [rdx + 8*rcx]
    inc           rcx
    jmp           .tail
.done:
    vzeroupper
    ret
