; void stencil(size_t n, const T *x, T *y), one element at a time.
;
; System V passes n in rdi, x in rsi and y in rdx. rcx is i. The six adds of one element wait for each other,
; but not for those of the element before, so the CPU works on several elements at once.

%include "variant.inc"
%define OPTIONS role=scalar, rung=40, about="Scalar assembly: one element an iteration."

VARIANT stencil, f32, x86_64, "", OPTIONS
    xor     ecx, ecx                    ; i = 0
    test    rdi, rdi
    jz      .done
align 32
.next:
    movss   xmm0, [rsi + 4*rcx]         ; x[i]
    addss   xmm0, [rsi + 4*rcx + 4]     ; + x[i + 1]
    addss   xmm0, [rsi + 4*rcx + 8]
    addss   xmm0, [rsi + 4*rcx + 12]
    addss   xmm0, [rsi + 4*rcx + 16]
    addss   xmm0, [rsi + 4*rcx + 20]
    addss   xmm0, [rsi + 4*rcx + 24]    ; + x[i + 6]
    movss   [rdx + 4*rcx], xmm0
    inc     rcx
    cmp     rcx, rdi
    jb      .next
.done:
    ret

VARIANT stencil, f64, x86_64, "", OPTIONS
    xor     ecx, ecx
    test    rdi, rdi
    jz      .done
align 32
.next:
    movsd   xmm0, [rsi + 8*rcx]
    addsd   xmm0, [rsi + 8*rcx + 8]
    addsd   xmm0, [rsi + 8*rcx + 16]
    addsd   xmm0, [rsi + 8*rcx + 24]
    addsd   xmm0, [rsi + 8*rcx + 32]
    addsd   xmm0, [rsi + 8*rcx + 40]
    addsd   xmm0, [rsi + 8*rcx + 48]
    movsd   [rdx + 8*rcx], xmm0
    inc     rcx
    cmp     rcx, rdi
    jb      .next
.done:
    ret
