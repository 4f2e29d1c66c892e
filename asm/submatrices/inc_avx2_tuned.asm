; The tuned inc. submatrix_strips.inc orders the work, and here a task's cuts become pieces of one to four rows.
; Each width has its own list, and a loop with exactly the instructions for that width.
;
; One list of masked four-row adds is shorter to write. But where a gap is small, a load then overlaps part of
; the last store, and must wait for it: on Zen 1 that form was slower than C on the case `small`.
%include "variant.inc"

struc piece                             ; its first row in each matrix
    .big:   resd 1
    .small: resd 1
endstruc

%define AHEAD 4096                      ; bytes of S, which is read in order within a strip

%define STEP 4
%define LISTS STEP
%define START_OF(width) rsp + LIST + (width - 1)*LIST_ROOM
%define END_OF(width) rsp + SPARE + 8*(width - 1)

%macro BEGIN_LIST 0
    %assign width 1
    %rep LISTS
    lea     rcx, [START_OF(width)]
    mov     [END_OF(width)], rcx
    %assign width width + 1
    %endrep
%endmacro

%macro LIST_STEP 0                      ; rdi only counts the bytes of all four lists
    mov     rcx, [END_OF(rax)]
    mov     [rcx + piece.big], edx
    mov     [rcx + piece.small], esi
    add     rcx, piece_size
    mov     [END_OF(rax)], rcx
    add     rdi, piece_size
%endmacro

%macro ADD_ROWS 4                       ; the move, the add, a register, and the first row within the piece
    %1      %3, [rdx + 8*rcx + 8*%4]
    %2      %3, %3, [rsi + 8*rax + 8*%4]
    %1      [rsi + 8*rax + 8*%4], %3
%endmacro

%macro ADD_PIECES 1                     ; the width
    lea     rdi, [START_OF(%1)]
    mov     r8, [END_OF(%1)]
    cmp     rdi, r8
    je      %%done
align 16
%%piece:
    mov     eax, [rdi + piece.big]
    mov     ecx, [rdi + piece.small]
    %if %1 == 4
    prefetcht0 [rdx + 8*rcx + AHEAD]    ; the narrow pieces would mostly ask for the same lines again
    ADD_ROWS vmovupd, vaddpd, ymm0, 0
    %endif
    %if %1 & 2
    ADD_ROWS vmovupd, vaddpd, xmm0, 0
    %endif
    %if %1 & 1
    ADD_ROWS vmovsd, vaddsd, xmm0, (%1 - 1)
    %endif
    add     rdi, piece_size
    cmp     rdi, r8
    jb      %%piece
%%done:
%endmacro

%macro COLUMN 0
    ADD_PIECES 4
    ADD_PIECES 3
    ADD_PIECES 2
    ADD_PIECES 1
%endmacro

%include "submatrix_strips.inc"

VARIANT inc, f64, avx2_tuned, "avx2", role=tuned, rung=90, about="Strips of the big matrix that stay in cache, and cuts as flat lists of pieces, one list for each width."
    ENTER_STRIPS rdx, rsi
    WALK_STRIPS
    LEAVE_STRIPS
    ret
