; void x86_64_call(entry, registers *before, registers *after, int cpu_width, int fill_width)
;
; The body of isa_enter in isa/registers.h. The widths are of vectors, in bytes: 16, 32 or 64.
; No register can be trusted once the kernel returns, so the way back to our own stack is a thread-local.

bits 64
default rel

struc registers
    .general:       resq 32
    .vector:        resq 64
    .sp:            resq 1
    .control:       resq 1
    .flags:         resq 1
    .upper_halves:  resq 2
    .x87:           resw 16
endstruc

struc frame                                 ; what we keep on our own stack
    .before:        resq 1
    .after:         resq 1
    .cpu_width:     resq 1
endstruc

%use altreg                                 ; r0 to r7 are rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi

%macro FOR_EACH 3                           ; one of the instructions below, for each i from %1 to %2
    %assign i %1
    %rep %2 - %1 + 1
        %3(i)
        %assign i i + 1
    %endrep
%endmacro
%define LOAD_GENERAL(i)     mov r %+ i, [r15 + registers.general + 8*i]
%define LOAD_XMM(i)         movups xmm %+ i, [rsi + registers.vector + 16*i]
%define LOAD_YMM(i)         vbroadcastf128 ymm %+ i, [rsi + registers.vector + 16*i]
%define LOAD_ZMM(i)         vbroadcastf32x4 zmm %+ i, [rsi + registers.vector + 16*i]
%define STORE_GENERAL(i)    mov [r11 + registers.general + 8*i], r %+ i
%define STORE_XMM(i)        movups [r11 + registers.vector + 16*i], xmm %+ i
%define OR_INTO_YMM0(i)     vorps ymm0, ymm0, ymm %+ i

section .tbss nobits alloc write tls align=8
global own_stack:data hidden                ; NASM's thread-local addressing takes only global symbols
own_stack: resq 1

section .text
global x86_64_call:function
x86_64_call:
    push    rbx
    push    rbp
    push    r12
    push    r13
    push    r14
    push    r15
    sub     rsp, frame_size
    mov     [rsp + frame.before], rsi
    mov     [rsp + frame.after], rdx
    mov     [rsp + frame.cpu_width], ecx
    mov     rax, [own_stack wrt ..gottpoff]
    mov     [fs:rax], rsp
    stmxcsr [rsi + registers.control]
    fnstcw  [rsi + registers.x87]

    cmp     ecx, 32
    jb      .fill_xmm
    vzeroupper
    cmp     r8d, 32
    ja      .fill_zmm
    je      .fill_ymm
.fill_xmm:
    FOR_EACH 0, 15, LOAD_XMM
    jmp     .call
.fill_ymm:
    FOR_EACH 0, 15, LOAD_YMM
    jmp     .call
.fill_zmm:
    FOR_EACH 0, 31, LOAD_ZMM

.call:
    mov     r15, rsi
    mov     rsp, [r15 + registers.sp]
    mov     [rsp - 16], rdi                 ; below rsp, but within the red zone that signals leave alone
    FOR_EACH 0, 3, LOAD_GENERAL
    FOR_EACH 5, 15, LOAD_GENERAL
    call    [rsp - 16]

    mov     r10, rsp                        ; r10 and r11 mean nothing after a call, in either convention
    mov     r11, [own_stack wrt ..gottpoff]
    mov     rsp, [fs:r11]
    mov     r11, [rsp + frame.after]
    mov     [r11 + registers.sp], r10
    pushfq
    pop     qword [r11 + registers.flags]
    cld
    FOR_EACH 0, 15, STORE_GENERAL
    FOR_EACH 0, 15, STORE_XMM
    stmxcsr [r11 + registers.control]
    fnstenv [r11 + registers.x87]

    cmp     dword [rsp + frame.cpu_width], 32
    jb      .restore
    FOR_EACH 1, 15, OR_INTO_YMM0
    vextractf128 [r11 + registers.upper_halves], ymm0, 1
    vzeroupper

.restore:
    mov     rsi, [rsp + frame.before]
    fninit
    fldcw   [rsi + registers.x87]
    ldmxcsr [rsi + registers.control]
    add     rsp, frame_size
    pop     r15
    pop     r14
    pop     r13
    pop     r12
    pop     rbp
    pop     rbx
    ret
