; int32_t dot(size_t n, const int32_t *a, const int32_t *b), counted by the LOOP instruction.
;
; rdi = n, rsi = a, rdx = b, eax = sum, rcx = elements left.
;
; LOOP does `dec rcx` and `jnz` in one instruction, and is often credited when assembly beats C. Fewer
; instructions are not less work: AMD cores run it as cheaply as the pair, and Intel cores decode it into
; several operations. Compare this row with x86_64 to see which kind you have.

%include "variant.inc"

VARIANT dot, i32, x86_64_loop, "", role=step, rung=50, about="Scalar assembly, counted by LOOP."
    xor     eax, eax                    ; sum = 0
    mov     rcx, rdi
    jrcxz   .done                       ; LOOP would take 0 for 2^64
align 32
.next:
    mov     r8d, [rsi]
    imul    r8d, [rdx]
    add     eax, r8d                    ; sum += *a++ * *b++
    add     rsi, 4
    add     rdx, 4
    loop    .next
.done:
    ret
