; void axpy(size_t n, T a, const T *x, const T *y, T *z), one element at a time.
;
; System V counts integers and floats apart: n is in rdi, x in rsi, y in rdx and z in rcx, and a, the first
; float, is in xmm0. rax is i. This is what a compiler makes of the plain loop at -O2.

%include "variant.inc"
%define OPTIONS role=scalar, rung=40, about="Scalar assembly: one element an iteration."

VARIANT axpy, f32, x86_64, "", OPTIONS
    xor     eax, eax                    ; i = 0
    test    rdi, rdi
    jz      .done
align 32                                ; keeps the loop within one block of fetched code
.next:
    movss   xmm1, [rsi + 4*rax]         ; ss: scalar single, the low lane alone
    mulss   xmm1, xmm0
    addss   xmm1, [rdx + 4*rax]
    movss   [rcx + 4*rax], xmm1         ; z[i] = a * x[i] + y[i]
    inc     rax
    cmp     rax, rdi
    jb      .next
.done:
    ret

VARIANT axpy, f64, x86_64, "", OPTIONS
    xor     eax, eax
    test    rdi, rdi
    jz      .done
align 32
.next:
    movsd   xmm1, [rsi + 8*rax]         ; sd: scalar double
    mulsd   xmm1, xmm0
    addsd   xmm1, [rdx + 8*rax]
    movsd   [rcx + 8*rax], xmm1
    inc     rax
    cmp     rax, rdi
    jb      .next
.done:
    ret
