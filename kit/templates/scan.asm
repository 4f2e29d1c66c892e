; int32_t scan(size_t n, const int32_t *src, int32_t *dst, int exclusive, const int32_t *next, int32_t carry)
; dst[i] = carry + src[0] + ... + src[i]. If exclusive is 1, src[i] itself is left out.
; It returns carry plus all of src. next is a hint: see isalab/scan.h.
;
; Arguments:    rdi = n, rsi = src, rdx = dst, ecx = exclusive, r8 = next, r9d = carry. The result: eax.
; Free to use:  rax, rcx, rdx, rsi, rdi, r8 to r11, and every vector register. They start as garbage.
; To preserve:  rbx, rbp, r12 to r15, and rsp.
;
; n may be anything, 0 included, and the arrays are aligned to four bytes and no further. dst may be src.
; If you use ymm or zmm registers, end with vzeroupper.

%include "variant.inc"

; The workload, the type, the name, and the CPU flags that the code needs, such as "avx2".
VARIANT scan, i32, your_name, "", about="One element an iteration."
    mov     eax, r9d                    ; sum = carry
    xor     r9d, r9d                    ; i = 0

    ; A vector loop goes here. Let it leave i at the first element that it did not scan, and the sum in eax.

.tail:
    cmp     r9, rdi
    jae     .done
    mov     r8d, eax                    ; the exclusive sum
    add     eax, [rsi + 4*r9]
    test    ecx, ecx
    cmovz   r8d, eax                    ; or the inclusive one
    mov     [rdx + 4*r9], r8d
    inc     r9
    jmp     .tail
.done:
    ret
