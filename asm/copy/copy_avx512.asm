; void copy(size_t n, const T *src, T *dst), 64 bytes at a time in a ZMM register.
;
; rdi = words left, rsi = src, rdx = dst, k1 = the lanes of the last vector.
;
; From copy_avx2.asm: a whole cache line a move, and no scalar tail. A masked load or store does not touch
; memory for the lanes that are off.

%include "variant.inc"
%define OPTIONS role=step, rung=80, about="AVX-512: 64 bytes an iteration in ZMM registers, with a masked tail."

VARIANT copy, f64, avx512, "avx512f bmi2", OPTIONS
    add       rdi, rdi                  ; n doubles are 2n four-byte words
VARIANT copy, f32, avx512, "avx512f bmi2", OPTIONS
VARIANT copy, i32, avx512, "avx512f bmi2", OPTIONS
    jmp       .more
align 32
.vector:
    vmovdqu32 zmm0, [rsi]
    vmovdqu32 [rdx], zmm0               ; dst[0..15] = src[0..15]
    add       rsi, 64
    add       rdx, 64
    sub       rdi, 16
.more:
    cmp       rdi, 16
    jae       .vector

    mov       eax, -1
    bzhi      eax, eax, edi             ; (1 << n) - 1: a bit for each word left
    kmovw     k1, eax
    vmovdqu32 zmm0{k1}{z}, [rsi]
    vmovdqu32 [rdx]{k1}, zmm0
    vzeroupper
    ret
