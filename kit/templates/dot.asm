; int32_t dot(size_t n, const int32_t *a, const int32_t *b): the sum of a[i] * b[i], wrapping modulo 2^32.
;
; Arguments:    rdi = n, rsi = a, rdx = b. The result goes in eax (in xmm0 for f32 and f64).
; Free to use:  rax, rcx, rdx, rsi, rdi, r8 to r11, and every vector register. They start as garbage.
; To preserve:  rbx, rbp, r12 to r15, and rsp.
;
; n may be anything, 0 included, and the arrays are aligned to four bytes and no further.
; If you use ymm or zmm registers, end with vzeroupper.

%include "variant.inc"

; The workload, the type, the name, and the CPU flags that the code needs, such as "avx2 fma".
VARIANT dot, i32, your_name, "", about="One element an iteration."
    xor     eax, eax                    ; sum = 0
    xor     ecx, ecx                    ; i = 0

    ; A vector loop goes here. Let it add to eax, and leave i at the first element that it did not take.

.tail:
    cmp     rcx, rdi
    jae     .done
    mov     r8d, [rsi + 4*rcx]
    imul    r8d, [rdx + 4*rcx]
    add     eax, r8d                    ; sum += a[i] * b[i]
    inc     rcx
    jmp     .tail
.done:
    ret
