; T dot(size_t n, const T *a, const T *b), 64 bytes at a time in ZMM registers.
;
; rdi = elements left, rsi = a, rdx = b, zmm0 = a sum in each lane, k1 = the lanes of the last vector.
;
; From dot_avx2.asm: twice the lanes again, a whole cache line a load, and no scalar tail. A masked load
; does not touch memory for the lanes that are off, so the last, partial vector cannot fault.

%include "variant.inc"
%define OPTIONS role=step, rung=80, about="AVX-512: 64 bytes an iteration in ZMM registers, with a masked tail."

VARIANT dot, i32, avx512, "avx512f bmi2", OPTIONS
    vpxor         xmm0, xmm0, xmm0                  ; clears all of zmm0
    jmp           .more
align 32
.vector:
    vmovdqu32     zmm1, [rsi]
    vpmulld       zmm1, zmm1, [rdx]
    vpaddd        zmm0, zmm0, zmm1
    add           rsi, 64
    add           rdx, 64
    sub           rdi, 16
.more:
    cmp           rdi, 16
    jae           .vector

    mov           eax, -1
    bzhi          eax, eax, edi                     ; (1 << n) - 1: a bit for each element left
    kmovw         k1, eax
    vmovdqu32     zmm1{k1}{z}, [rsi]                ; the other lanes read as 0
    vmovdqu32     zmm2{k1}{z}, [rdx]
    vpmulld       zmm1, zmm1, zmm2
    vpaddd        zmm0, zmm0, zmm1

    vextracti64x4 ymm1, zmm0, 1                     ; 16 lanes to 8
    vpaddd        ymm0, ymm0, ymm1
    vextracti128  xmm1, ymm0, 1                     ; to 4
    vpaddd        xmm0, xmm0, xmm1
    vphaddd       xmm0, xmm0, xmm0                  ; to 2
    vphaddd       xmm0, xmm0, xmm0                  ; to 1
    vmovd         eax, xmm0
    vzeroupper
    ret

VARIANT dot, f32, avx512, "avx512f bmi2", OPTIONS
    vpxor         xmm0, xmm0, xmm0
    jmp           .more
align 32
.vector:
    vmovups       zmm1, [rsi]
    vfmadd231ps   zmm0, zmm1, [rdx]
    add           rsi, 64
    add           rdx, 64
    sub           rdi, 16
.more:
    cmp           rdi, 16
    jae           .vector

    mov           eax, -1
    bzhi          eax, eax, edi
    kmovw         k1, eax
    vmovups       zmm1{k1}{z}, [rsi]
    vmovups       zmm2{k1}{z}, [rdx]
    vfmadd231ps   zmm0, zmm1, zmm2

    vextractf64x4 ymm1, zmm0, 1
    vaddps        ymm0, ymm0, ymm1
    vextractf128  xmm1, ymm0, 1
    vaddps        xmm0, xmm0, xmm1
    vhaddps       xmm0, xmm0, xmm0
    vhaddps       xmm0, xmm0, xmm0
    vzeroupper
    ret

VARIANT dot, f64, avx512, "avx512f bmi2", OPTIONS
    vpxor         xmm0, xmm0, xmm0
    jmp           .more
align 32
.vector:
    vmovupd       zmm1, [rsi]
    vfmadd231pd   zmm0, zmm1, [rdx]
    add           rsi, 64
    add           rdx, 64
    sub           rdi, 8
.more:
    cmp           rdi, 8
    jae           .vector

    mov           eax, -1
    bzhi          eax, eax, edi
    kmovw         k1, eax
    vmovupd       zmm1{k1}{z}, [rsi]
    vmovupd       zmm2{k1}{z}, [rdx]
    vfmadd231pd   zmm0, zmm1, zmm2

    vextractf64x4 ymm1, zmm0, 1
    vaddpd        ymm0, ymm0, ymm1
    vextractf128  xmm1, ymm0, 1
    vaddpd        xmm0, xmm0, xmm1
    vhaddpd       xmm0, xmm0, xmm0
    vzeroupper
    ret
