; void matvec(size_t m, size_t n, const T *a, const T *x, T *y), 32 bytes of a row at a time in YMM registers.
;
; rdi = rows left, rsi = n, rdx = this row, rcx = x, r8 = its element of y, rax = j,
; r9 = where a row's whole vectors end, ymm0 = a sum in each lane.
;
; From matvec_x86_64.asm: each row is a vector dot product, as in dot_avx2.asm. Its lanes are added up once, at
; the end of the row, and the columns that fill no whole vector follow one at a time.

%include "variant.inc"
%define OPTIONS role=simd, rung=70, about="AVX2: a row at a time, 32 bytes an iteration."

VARIANT matvec, f32, avx2, "avx2 fma", OPTIONS
    mov           r9, rsi
    and           r9, -8                            ; n rounded down to a multiple of 8
    test          rdi, rdi
    jz            .done
.row:
    vxorps        xmm0, xmm0, xmm0                  ; clears all of ymm0
    xor           eax, eax                          ; j = 0
    test          r9, r9
    jz            .tail
align 32
.vector:
    vmovups       ymm1, [rdx + 4*rax]
    vfmadd231ps   ymm0, ymm1, [rcx + 4*rax]         ; sums[0..7] += a[i][j..j+7] * x[j..j+7]
    add           rax, 8
    cmp           rax, r9
    jb            .vector
    vextractf128  xmm1, ymm0, 1                     ; 8 lanes to 4
    vaddps        xmm0, xmm0, xmm1
    vhaddps       xmm0, xmm0, xmm0                  ; to 2
    vhaddps       xmm0, xmm0, xmm0                  ; to 1
.tail:
    cmp           rax, rsi
    jae           .store
    vmovss        xmm1, [rdx + 4*rax]
    vfmadd231ss   xmm0, xmm1, [rcx + 4*rax]
    inc           rax
    jmp           .tail
.store:
    vmovss        [r8], xmm0                        ; y[i] = sum
    add           r8, 4
    lea           rdx, [rdx + 4*rsi]
    dec           rdi
    jnz           .row
.done:
    vzeroupper                                      ; dirty upper halves would slow the caller's SSE code
    ret

VARIANT matvec, f64, avx2, "avx2 fma", OPTIONS
    mov           r9, rsi
    and           r9, -4                            ; n rounded down to a multiple of 4
    test          rdi, rdi
    jz            .done
.row:
    vxorpd        xmm0, xmm0, xmm0
    xor           eax, eax
    test          r9, r9
    jz            .tail
align 32
.vector:
    vmovupd       ymm1, [rdx + 8*rax]
    vfmadd231pd   ymm0, ymm1, [rcx + 8*rax]
    add           rax, 4
    cmp           rax, r9
    jb            .vector
    vextractf128  xmm1, ymm0, 1
    vaddpd        xmm0, xmm0, xmm1
    vhaddpd       xmm0, xmm0, xmm0
.tail:
    cmp           rax, rsi
    jae           .store
    vmovsd        xmm1, [rdx + 8*rax]
    vfmadd231sd   xmm0, xmm1, [rcx + 8*rax]
    inc           rax
    jmp           .tail
.store:
    vmovsd        [r8], xmm0
    add           r8, 8
    lea           rdx, [rdx + 8*rsi]
    dec           rdi
    jnz           .row
.done:
    vzeroupper
    ret
