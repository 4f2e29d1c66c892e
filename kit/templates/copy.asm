; void copy(size_t n, const int32_t *src, int32_t *dst): dst[i] = src[i]. The arrays do not overlap.
;
; Arguments:    rdi = n, rsi = src, rdx = dst.
; Free to use:  rax, rcx, rdx, rsi, rdi, r8 to r11, and every vector register. They start as garbage.
; To preserve:  rbx, rbp, r12 to r15, and rsp.
;
; n may be anything, 0 included, and the arrays are aligned to four bytes and no further.
; If you use ymm or zmm registers, end with vzeroupper.

%include "variant.inc"

; The workload, the type, the name, and the CPU flags that the code needs, such as "avx2".
VARIANT copy, i32, your_name, "", about="One element an iteration."
    xor     ecx, ecx                    ; i = 0

    ; A vector loop goes here. Let it leave i at the first element that it did not move.

.tail:
    cmp     rcx, rdi
    jae     .done
    mov     eax, [rsi + 4*rcx]
    mov     [rdx + 4*rcx], eax          ; dst[i] = src[i]
    inc     rcx
    jmp     .tail
.done:
    ret
