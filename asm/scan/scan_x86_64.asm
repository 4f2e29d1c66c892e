; T scan(size_t n, const T *src, T *dst, int exclusive, const T *next, T carry), one element at a time.
;
; System V passes n in rdi, src in rsi, dst in rdx and exclusive in ecx. An i32 carry comes in r9d and goes back
; in eax; an f32 carry comes and goes in xmm0. The hint in r8 is not needed, so r8 is i.

%include "variant.inc"
%define OPTIONS role=scalar, rung=40, about="Scalar assembly: one element an iteration."

VARIANT scan, i32, x86_64, "", OPTIONS
    mov     eax, r9d                    ; sum = carry
    xor     r8d, r8d                    ; i = 0
    test    rdi, rdi
    jz      .done
    test    ecx, ecx
    jnz     .exclusive
align 32                                ; keeps the loop within one block of fetched code
.inclusive:
    add     eax, [rsi + 4*r8]           ; sum += src[i]
    mov     [rdx + 4*r8], eax           ; dst[i] = sum
    inc     r8
    cmp     r8, rdi
    jb      .inclusive
    ret
align 32
.exclusive:
    mov     ecx, [rsi + 4*r8]           ; read first: dst may be src
    mov     [rdx + 4*r8], eax
    add     eax, ecx
    inc     r8
    cmp     r8, rdi
    jb      .exclusive
.done:
    ret

VARIANT scan, f32, x86_64, "", OPTIONS
    xor     r8d, r8d
    test    rdi, rdi
    jz      .done
    test    ecx, ecx
    jnz     .exclusive
align 32
.inclusive:
    addss   xmm0, [rsi + 4*r8]
    movss   [rdx + 4*r8], xmm0
    inc     r8
    cmp     r8, rdi
    jb      .inclusive
    ret
align 32
.exclusive:
    movss   xmm1, [rsi + 4*r8]
    movss   [rdx + 4*r8], xmm0
    addss   xmm0, xmm1
    inc     r8
    cmp     r8, rdi
    jb      .exclusive
.done:
    ret
