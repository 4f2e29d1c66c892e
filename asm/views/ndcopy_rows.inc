; How ndcopy_avx2_tuned.asm copies one row, of each kind in isalab/blocks.h.
;
; rsi, rdx = the row's start in src and dst; rcx = the element to copy next; rdi = the element to stop at.
; r8 = a table of places in src, or src's stride in bytes; r9, r10 and r11 are then 3, 5 and 7 times that.

; Each kind has two macros. LOAD_1 loads element rcx into eax, and LOAD_8 loads eight, from rcx on, into ymm0.
%macro LOAD_1_RUN 0
    mov     eax, [rsi + 4*rcx]
%endmacro

%macro LOAD_8_RUN 0
    vmovups ymm0, [rsi + 4*rcx]
%endmacro

%macro LOAD_1_STRIDED 0
    mov     rax, rcx
    imul    rax, r8
    mov     eax, [rsi + rax]
%endmacro

; A broadcast from memory is a plain load, and a blend can use any vector unit. So eight of each take fewer
; cycles than eight stores would, and give a whole vector for a non-temporal store. vgatherdps would do the same
; in one instruction, but its speed differs too much from one CPU to the next.
%macro LOAD_LANE 2                      ; of ymm0; from this address
    %if %1 == 0
        vbroadcastss ymm0, %2
    %else
        vbroadcastss ymm1, %2
        vblendps ymm0, ymm0, ymm1, 1 << %1
    %endif
%endmacro

%macro LOAD_8_STRIDED 0
    mov     rax, rcx
    imul    rax, r8
    add     rax, rsi
    %assign %%lane 0
    %rep 8
        LOAD_LANE %%lane, [rax + STREAM_ %+ %%lane]
        %assign %%lane %%lane + 1
    %endrep
%endmacro

%macro LOAD_1_LISTED 0
    mov     eax, [r8 + 4*rcx]
    mov     eax, [rsi + 4*rax]
%endmacro

%macro LOAD_8_LISTED 0                  ; two places a load, since loads are what limits it
    %assign %%lane 0
    %rep 4
        mov     rax, [r8 + 4*rcx + 4*%%lane]
        mov     r9d, eax
        shr     rax, 32
        LOAD_LANE %%lane, [rsi + 4*r9]
        LOAD_LANE (%%lane + 1), [rsi + 4*rax]
        %assign %%lane %%lane + 2
    %endrep
%endmacro

%macro TO_FIRST_LINE 1                  ; sets this register to the number of elements before dst's next line
    mov     %1, rdx
    neg     %1
    and     %1, LINE - 1
    shr     %1, 2
%endmacro

; A row of this kind, with ordinary stores. The last vector steps back to overlap the one before.
%macro STORE_ROW 1
    sub     rdi, 8
    cmp     rcx, rdi
    jl      %%vector
    je      %%last
    add     rdi, 8
    jmp     %%any_left
%%element:
    LOAD_1_%1
    mov     [rdx + 4*rcx], eax
    inc     rcx
%%any_left:
    cmp     rcx, rdi
    jb      %%element
    jmp     %%done
align 32
%%vector:
    LOAD_8_%1
    vmovups [rdx + 4*rcx], ymm0
    add     rcx, 8
    cmp     rcx, rdi
    jb      %%vector
    mov     rcx, rdi
%%last:
    LOAD_8_%1
    vmovups [rdx + 4*rcx], ymm0
%%done:
%endmacro
