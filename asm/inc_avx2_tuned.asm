; The tuned inc. submatrix_strips.inc orders the work, and here the list holds pieces of cuts, up to four rows
; each. A piece is one vector add: a masked load of S gives 0 in the lanes past its end, which leaves those
; rows of V as they were. On Zen 5 that is up to 1.4 times as fast as adding through an index vector.
;
; Past the end of a column, those lanes could be another thread's, and writing the old value back could lose
; its update. So the pieces in the last three rows have masked stores, which are slow on some CPUs.
%include "variant.inc"

struc piece
    .big:   resd 1
    .small: resd 1
    .mask:  resb 4                      ; a byte for each lane
endstruc

%define AHEAD 4096                      ; bytes of S, which is read in order within a strip

%define STEP 4
%macro LIST_STEP 0
    mov     [rdi + piece.big], edx
    mov     [rdi + piece.small], esi
    lea     rcx, [masks]
    mov     ecx, [rcx + 4*rax]
    mov     [rdi + piece.mask], ecx
    add     rdi, piece_size
%endmacro

%macro END_LIST 0                       ; SPARE = the end of the pieces that lie wholly in the column
    lea     r8, [rsp + LIST]
%%back:
    mov     eax, [rdi - piece_size + piece.big]
    add     rax, STEP
    cmp     rax, [rbx + tasks.order]
    jbe     %%found
    sub     rdi, piece_size
    cmp     rdi, r8
    ja      %%back
%%found:
    mov     [rsp + SPARE], rdi
%endmacro

%macro LOAD_PIECE 0                     ; rax = its row in V, ymm0 = its part of S, ymm1 = its mask
    mov     eax, [rdi + piece.big]
    mov     ecx, [rdi + piece.small]
    vpmovsxbq ymm1, [rdi + piece.mask]
    vmaskmovpd ymm0, ymm1, [rdx + 8*rcx]
    add     rdi, piece_size
%endmacro

%macro COLUMN 0
    lea     rdi, [rsp + LIST]
    mov     r8, [rsp + SPARE]
    cmp     rdi, r8
    je      %%edge
align 32
%%piece:
    LOAD_PIECE
    prefetcht0 [rdx + 8*rcx + AHEAD]
    vaddpd  ymm0, ymm0, [rsi + 8*rax]
    vmovupd [rsi + 8*rax], ymm0
    cmp     rdi, r8
    jb      %%piece
%%edge:
    cmp     rdi, [rsp + LIST_END]
    jae     %%done
    LOAD_PIECE
    vmaskmovpd ymm2, ymm1, [rsi + 8*rax]
    vaddpd  ymm0, ymm0, ymm2
    vmaskmovpd [rsi + 8*rax], ymm1, ymm0
    jmp     %%edge
%%done:
%endmacro

%include "submatrix_strips.inc"

section .rodata
masks:  dd 0, 0xFF, 0xFFFF, 0xFFFFFF, 0xFFFFFFFF

VARIANT inc, f64, avx2_tuned, "avx2", role=tuned, rung=90, about="Strips of the big matrix that stay in cache, and cuts as a flat list of masked vector adds."
    ENTER_STRIPS rdx, rsi
    WALK_STRIPS
    LEAVE_STRIPS
    ret
