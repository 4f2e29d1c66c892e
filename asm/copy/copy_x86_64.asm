; void copy(size_t n, const T *src, T *dst), one element at a time.
;
; System V passes n in rdi, src in rsi and dst in rdx. rcx is i.
; A copy only moves bits, so a float goes through an integer register, and f32 shares the body of i32.

%include "variant.inc"
%define OPTIONS role=scalar, rung=40, about="Scalar assembly: one element an iteration."

VARIANT copy, f32, x86_64, "", OPTIONS
VARIANT copy, i32, x86_64, "", OPTIONS
    xor     ecx, ecx                    ; i = 0
    test    rdi, rdi
    jz      .done
align 32                                ; keeps the loop within one block of fetched code
.next:
    mov     eax, [rsi + 4*rcx]
    mov     [rdx + 4*rcx], eax          ; dst[i] = src[i]
    inc     rcx
    cmp     rcx, rdi
    jb      .next
.done:
    ret

VARIANT copy, f64, x86_64, "", OPTIONS
    xor     ecx, ecx
    test    rdi, rdi
    jz      .done
align 32
.next:
    mov     rax, [rsi + 8*rcx]
    mov     [rdx + 8*rcx], rax
    inc     rcx
    cmp     rcx, rdi
    jb      .next
.done:
    ret
