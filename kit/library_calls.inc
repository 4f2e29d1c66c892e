; Added to NASM coursework by kit/link-objects: each of its calls of C goes through one of these.
; They need no `wrt ..plt` in the caller, and turn a Win64 call into a System V one.
default rel

section .bss
global isalab_is_win64:data
isalab_is_win64: resb 1                 ; set by the harness

section .text

%macro begin_wrapper 1
    extern %1
    global isalab_wrap_%1:function hidden
isalab_wrap_%1:
    cmp     byte [isalab_is_win64], 0
    jne     %%win64
    jmp     %1 wrt ..plt
%%win64:
    push    rbp
    mov     rbp, rsp
    push    rsi                         ; Win64 keeps rsi, rdi and xmm6 to xmm15, and System V does not
    push    rdi
    sub     rsp, 192                    ; those ten, and a va_list
    and     rsp, -16
    %assign i 6
    %rep 10
        movaps [rsp + 16 * (i - 6)], xmm%[i]
        %assign i i + 1
    %endrep
    mov     rdi, rcx
    mov     rsi, rdx
%endmacro

%macro end_wrapper 0
    %assign i 6
    %rep 10
        movaps xmm%[i], [rsp + 16 * (i - 6)]
        %assign i i + 1
    %endrep
    mov     rsi, [rbp - 8]
    mov     rdi, [rbp - 16]
    leave
    ret
%endmacro

; For a function of up to four integers, or of floats alone, as nearly all of the C library's are.
%macro wrap 1
    begin_wrapper %1
    mov     rdx, r8
    mov     rcx, r9
    call    %1 wrt ..plt
    end_wrapper
%endmacro

; For printf and its kind: the name, how many arguments come before the variable ones, and System V's register
; for the next. With the registers in their home space, all of a Win64 call's arguments lie in a row on the
; stack, which is where a System V va_list looks once it has used up its registers.
%macro wrap_formatted 3
    extern v%1
    begin_wrapper %1
    mov     [rbp + 24], rdx
    mov     [rbp + 32], r8
    mov     [rbp + 40], r9
    mov     dword [rsp + 160], 48       ; no integer register is left,
    mov     dword [rsp + 164], 176      ; and no vector one
    lea     rax, [rbp + 16 + 8 * %2]
    mov     [rsp + 168], rax
    mov     rdx, r8
    lea     %3, [rsp + 160]
    call    v%1 wrt ..plt
    end_wrapper
%endmacro
