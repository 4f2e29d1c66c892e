; How a NASM kernel joins the harness. The function's body follows its VARIANT line:
;
;   %include "variant.inc"
;   VARIANT dot, i32, mine, "avx2"           ; workload, type, name, CPU flags ("" for none)
;       ...
;       ret
;
; CPU flags are spelled as in /proc/cpuinfo, with spaces between them. Options follow as key=value:
;
;   role=step       debug, c, scalar, simd, step, gpu, tuned, peer, inexact or user (the default)
;   about="..."     one sentence for the report
;   rung=50         the place in the report's ladder of variants, low numbers first
;   tile=96         elements taken at a time: check also tries the lengths around its multiples
;   abi=win64       arguments arrive in rcx, rdx, r8, r9; the default, sysv, has rdi, rsi, rdx, rcx
;
; The function is named workload_type_name, for a debugger. Two VARIANT lines in a row share one body.
; Each workload's contract is in include/isalab/.

%ifndef VARIANT_INC
%define VARIANT_INC

bits 64
default rel                                 ; [label] is relative to rip, as a PIE needs
%use smartalign                             ; `align` pads with a few long NOPs, not many short ones
alignmode p6
section .note.GNU-stack noalloc noexec nowrite progbits     ; the stack stays non-executable
section .init_array write align=8
section .data.rel.ro write align=8
section .text align=64
times 64 int3                               ; NASM's line numbers cover only the first section to get code

; Inside a macro, __FILE__ would be this file.
%define VARIANT VARIANT_IN __FILE__,

%macro VARIANT_IN 5-*
    %push variant
    %xdefine %$source %1
    %rotate 1
    %xdefine %$function %1_%2_%3
    %defstr %$workload %1
    %defstr %$type %2
    %defstr %$name %3
    %xdefine %$flags %4
    %xdefine %$role "user"
    %xdefine %$about ""
    %xdefine %$rung 0
    %xdefine %$abi "sysv"
    %xdefine %$tile 0
    %ifnstr %4
        %error the CPU flags go in quotes, such as "avx2 fma", or "" for none
    %endif

    %rotate 4
    %rep %0 - 5
        VARIANT_OPTION %1
        %rotate 1
    %endrep

    section .rodata
    %%workload: db %$workload, 0
    %%type:     db %$type, 0
    %%name:     db %$name, 0
    %%flags:    db %$flags, 0
    %%language: db "asm", 0
    %%role:     db %$role, 0
    %%about:    db %$about, 0
    %%abi:      db %$abi, 0
    %%source:   db %$source, 0

    section .data.rel.ro                    ; an isalab_variant: see include/isalab/variant.h
    %%variant:  dq %%workload, %%type, %%name, %%flags, %%language, %$function
                dq %%role, %%about, %$rung, %%abi
                dq 0, 0, 0, 0               ; library, block, scratch, prepare
                dq %$tile
                dq 0, 0, 0, 0, 0, 0, 0      ; takes, side, task_scratch, largest, threads, dimension_scratch, bare
                dq %%source

    section .init_array                     ; the C runtime calls each of these before main
                dq %%register

    section .text.register exec             ; apart from .text, so that one body can run into the next
    extern isalab_register
    %%register: lea rdi, [%%variant]
                jmp isalab_register wrt ..plt

    section .text
    static %$function:function
    %$function:
    %pop
%endmacro

; Sets %$role, %$about, %$rung, %$tile or %$abi from one key=value.
%macro VARIANT_OPTION 1
    %defstr %%option %1
    %substr %%four %%option 1, 4
    %substr %%five %%option 1, 5
    %substr %%six %%option 1, 6
    %ifidn %%four, 'abi='
        %substr %$abi %%option 5, -1
    %elifidn %%five, 'role='
        %substr %$role %%option 6, -1
    %elifidn %%five, 'rung='
        %substr %%value %%option 6, -1
        %deftok %$rung %%value
    %elifidn %%five, 'tile='
        %substr %%value %%option 6, -1
        %deftok %$tile %%value
    %elifidn %%six, 'about='
        %substr %%value %%option 7, -1
        %deftok %$about %%value
    %else
        %error unknown option %1: write role=, about=, rung=, tile= or abi=, with no space around the =
    %endif
%endmacro

%endif
