; T dot(size_t n, const T *a, const T *b), one element at a time.
;
; System V passes n in rdi, a in rsi and b in rdx, and returns an integer in eax and a float in xmm0.
; rcx is i. This is what a compiler makes of the plain loop at -O2, so expect the speed of `c`.

%include "variant.inc"
%define OPTIONS role=scalar, rung=40, about="Scalar assembly: one element an iteration."

VARIANT dot, i32, x86_64, "", OPTIONS
    xor     eax, eax                    ; sum = 0
    xor     ecx, ecx                    ; i = 0
    test    rdi, rdi
    jz      .done
align 32                                ; keeps the loop within one block of fetched code
.next:
    mov     r8d, [rsi + 4*rcx]
    imul    r8d, [rdx + 4*rcx]          ; the low 32 bits of a[i] * b[i]
    add     eax, r8d
    inc     rcx
    cmp     rcx, rdi
    jb      .next
.done:
    ret

VARIANT dot, f32, x86_64, "", OPTIONS
    xorps   xmm0, xmm0                  ; sum = 0
    xor     ecx, ecx
    test    rdi, rdi
    jz      .done
align 32
.next:
    movss   xmm1, [rsi + 4*rcx]         ; ss: scalar single, the low lane alone
    mulss   xmm1, [rdx + 4*rcx]
    addss   xmm0, xmm1                  ; waits for the previous add, which sets the loop's pace
    inc     rcx
    cmp     rcx, rdi
    jb      .next
.done:
    ret

VARIANT dot, f64, x86_64, "", OPTIONS
    xorpd   xmm0, xmm0
    xor     ecx, ecx
    test    rdi, rdi
    jz      .done
align 32
.next:
    movsd   xmm1, [rsi + 8*rcx]         ; sd: scalar double
    mulsd   xmm1, [rdx + 8*rcx]
    addsd   xmm0, xmm1
    inc     rcx
    cmp     rcx, rdi
    jb      .next
.done:
    ret
