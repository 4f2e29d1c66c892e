; The tuned pack. submatrix_strips.inc orders the work, and here the list is a task's index vector g.
;
; Four elements are loaded one by one and stored as a vector. On Zen 5, vgatherdpd took half as long again. When
; S is too large for the cache, every store is non-temporal, even at the ends of a column: the next column
; fills the rest of that line, and an ordinary store would have it read from memory first.
%include "variant.inc"
%define VECTOR 32
%include "streams.inc"                  ; for NON_TEMPORAL_FROM

%define STEP 8
%define LISTS 1

%macro BEGIN_LIST 0
%endmacro

%macro LIST_STEP 0                      ; eight indices, of which the next step overwrites those not wanted
    vmovd   xmm0, edx
    vpbroadcastd ymm0, xmm0
    vpaddd  ymm0, ymm0, [lanes]
    vmovdqu [rdi], ymm0
    lea     rdi, [rdi + 4*rax]
%endmacro

%macro COPY_ONE 1                       ; the store
    mov     eax, [rdi]
    mov     rax, [rsi + 8*rax]
    %1      [rdx], rax
    add     rdi, 4
    add     rdx, 8
%endmacro

%macro COPY_COLUMN 2                    ; the stores of an element and of a vector. rdi = the list, r9 = its end
%%head:
    test    dl, VECTOR - 1
    jz      %%aligned
    COPY_ONE %1
    cmp     rdi, r9
    jb      %%head
%%aligned:
    lea     r8, [r9 - 16]
    cmp     rdi, r8
    ja      %%tail
align 32
%%four:
    mov     eax, [rdi]
    mov     ecx, [rdi + 4]
    vmovsd  xmm0, [rsi + 8*rax]
    vmovhpd xmm0, xmm0, [rsi + 8*rcx]
    mov     eax, [rdi + 8]
    mov     ecx, [rdi + 12]
    vmovsd  xmm1, [rsi + 8*rax]
    vmovhpd xmm1, xmm1, [rsi + 8*rcx]
    vinsertf128 ymm0, ymm0, xmm1, 1
    %2      [rdx], ymm0
    add     rdi, 16
    add     rdx, VECTOR
    cmp     rdi, r8
    jbe     %%four
%%tail:
    cmp     rdi, r9
    jae     %%done
    COPY_ONE %1
    jmp     %%tail
%%done:
%endmacro

%macro COLUMN 0
    mov     rax, [rsp + FIRST_ROW]
    lea     rdx, [rdx + 8*rax]
    lea     rdi, [rsp + LIST]
    mov     r9, [rsp + LIST_END]
    cmp     qword [rsp + SPARE], NON_TEMPORAL_FROM / 8
    jae     %%stream
    COPY_COLUMN mov, vmovapd
    jmp     %%done
%%stream:
    COPY_COLUMN movnti, vmovntpd
%%done:
%endmacro

%include "submatrix_strips.inc"

section .rodata
align 32
lanes:  dd 0, 1, 2, 3, 4, 5, 6, 7

VARIANT pack, f64, avx2_tuned, "avx2", role=tuned, rung=90, about="Strips of the big matrix that stay in cache, cuts expanded to an index vector, and non-temporal stores."
    ENTER_STRIPS rsi, rdx
    mov     [rsp + SPARE], rdi          ; n
    WALK_STRIPS
    sfence
    LEAVE_STRIPS
    ret
