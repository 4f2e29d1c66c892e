; void matvec(size_t m, size_t n, const T *a, const T *x, T *y), one element at a time.
;
; System V passes m in rdi, n in rsi, a in rdx, x in rcx and y in r8. rdi counts the rows down, while rdx and r8
; move on by a row and an element. rax is j. This is what a compiler makes of the plain loops at -O2.

%include "variant.inc"
%define OPTIONS role=scalar, rung=40, about="Scalar assembly: one element an iteration."

VARIANT matvec, f32, x86_64, "", OPTIONS
    test    rdi, rdi
    jz      .done
.row:
    xorps   xmm0, xmm0                  ; sum = 0
    xor     eax, eax                    ; j = 0
    test    rsi, rsi
    jz      .store
align 32
.column:
    movss   xmm1, [rdx + 4*rax]
    mulss   xmm1, [rcx + 4*rax]         ; a[i][j] * x[j]
    addss   xmm0, xmm1                  ; waits for the previous add, which sets the loop's pace
    inc     rax
    cmp     rax, rsi
    jb      .column
.store:
    movss   [r8], xmm0                  ; y[i] = sum
    add     r8, 4
    lea     rdx, [rdx + 4*rsi]          ; the next row begins where this one ends
    dec     rdi
    jnz     .row
.done:
    ret

VARIANT matvec, f64, x86_64, "", OPTIONS
    test    rdi, rdi
    jz      .done
.row:
    xorpd   xmm0, xmm0
    xor     eax, eax
    test    rsi, rsi
    jz      .store
align 32
.column:
    movsd   xmm1, [rdx + 8*rax]
    mulsd   xmm1, [rcx + 8*rax]
    addsd   xmm0, xmm1
    inc     rax
    cmp     rax, rsi
    jb      .column
.store:
    movsd   [r8], xmm0
    add     r8, 8
    lea     rdx, [rdx + 8*rsi]
    dec     rdi
    jnz     .row
.done:
    ret
