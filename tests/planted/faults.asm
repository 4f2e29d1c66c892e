; Kernels with one fault each, of the kinds that only assembly can have.
%include "variant.inc"

%macro DOT 3                                ; eax = the dot product of %1 elements at %2 and %3
    xor     eax, eax
    jmp     %%test
%%next:
    mov     r9d, [%2 + 4*%1]
    imul    r9d, [%3 + 4*%1]
    add     eax, r9d
%%test:
    sub     %1, 1
    jae     %%next
%endmacro
%define SYSV rdi, rsi, rdx
%define WIN64 rcx, rdx, r8

%macro CLOBBERS 2                           ; convention, register
    VARIANT dot, i32, %1_%2, "", abi=%1
    %ifidn %1, win64
        DOT WIN64
    %else
        DOT SYSV
    %endif
    %ifidn %2, xmm6
        pxor %2, %2
    %elifidn %2, xmm15
        movlhps %2, xmm0                    ; the high half alone
    %else
        mov %2, rax
    %endif
    ret
%endmacro
CLOBBERS sysv, rbx
CLOBBERS sysv, rbp
CLOBBERS sysv, r12
CLOBBERS sysv, r15
CLOBBERS win64, rsi
CLOBBERS win64, rdi
CLOBBERS win64, xmm6
CLOBBERS win64, xmm15

VARIANT dot, i32, pops_in_order, ""
    push    rbx
    push    r12
    DOT     SYSV
    pop     rbx
    pop     r12
    ret

VARIANT dot, i32, lacks_pop, ""
    push    rbx
    DOT     SYSV
    ret

VARIANT dot, i32, pops_too_much, ""
    DOT     SYSV
    ret     8

VARIANT dot, i32, smashes_return, ""
    mov     [rsp], rdi
    DOT     SYSV
    ret

VARIANT dot, i32, smashes_caller, ""
    mov     [rsp + 16], rdi
    DOT     SYSV
    ret

VARIANT dot, i32, overflows_stack, ""
.again:
    push    rdi
    jmp     .again

VARIANT dot, i32, flushes_to_zero, ""
    stmxcsr [rsp - 4]
    or      dword [rsp - 4], 0x8000
    ldmxcsr [rsp - 4]
    DOT     SYSV
    ret

VARIANT dot, i32, leaves_direction, ""
    DOT     SYSV
    std
    ret

VARIANT dot, i32, rounds_x87, ""
    mov     word [rsp - 2], 0x0F7F
    fldcw   [rsp - 2]
    DOT     SYSV
    ret

VARIANT dot, i32, lacks_emms, ""
    DOT     SYSV
    movd    mm0, eax
    ret

VARIANT dot, i32, lacks_vzeroupper, "avx2"
    vpcmpeqd ymm1, ymm1, ymm1
    vpaddd  xmm1, xmm1, xmm1                ; the upper half is zero again, as after a sum across the lanes
    DOT     SYSV
    ret

VARIANT dot, i32, needs_no_vzeroupper, "avx2"
    vpcmpeqd xmm1, xmm1, xmm1
    DOT     SYSV
    ret

VARIANT dot, i32, counts_on_zero, ""
    DOT     SYSV
    movd    r8d, xmm3
    add     eax, r8d
    ret

VARIANT dot, i32, counts_on_upper_zero, "avx2"
    pxor    xmm4, xmm4                      ; SSE leaves the upper half of ymm4 as it was
    DOT     SYSV
    vextracti128 xmm4, ymm4, 1
    vmovd   r8d, xmm4
    add     eax, r8d
    vzeroupper
    ret

VARIANT dot, i32, needs_alignment, ""
    cmp     rdi, 4
    jb      .short
    movdqa  xmm0, [rdx]
.short:
    DOT     SYSV
    ret

VARIANT dot, i32, loops_from_zero, ""
    xor     eax, eax
    mov     rcx, rdi
.next:
    mov     r9d, [rsi]
    imul    r9d, [rdx]
    add     eax, r9d
    add     rsi, 4
    add     rdx, 4
    loop    .next
    ret

VARIANT dot, i32, spins, ""
.again:
    cmp     rdi, 5
    je      .again
    DOT     SYSV
    ret

VARIANT dot, i32, illegal, ""
    ud2

VARIANT dot, f32, really_i32, ""
VARIANT dot, i32, late_rbx, ""
    cmp     rdi, 1 << 21                    ; longer than any length that check tries
    cmovae  rbx, rdi
    DOT     SYSV
    ret

VARIANT copy, i32, does_nothing, ""
VARIANT dot, i32, returns_nothing, ""
    ret

; Right in the Windows convention, using all that it allows; and so wrong as System V.
VARIANT dot, i32, windows, "", abi=win64
    mov     [rsp + 32], r8                  ; the caller leaves 32 bytes here for the callee
    pxor    xmm5, xmm5
VARIANT dot, i32, windows_undeclared, ""
    DOT     WIN64
    ret

VARIANT dot, i32, lacks_ret, ""             ; this one stays last
    DOT     SYSV
