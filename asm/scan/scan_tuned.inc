; The tuned scan, for both types and both vector widths.
;
; From scan_x86_64.asm:
;   - A vector is scanned inside its register, by adding it to shifted copies of itself. Only one add a vector
;     waits for the vector before: the one that brings the carry up to date.
;   - Long arrays use non-temporal stores, as in copy_tuned.inc. In place they do not: the line that a store
;     overwrites has just been read anyway.
;   - One core reads memory fastest as several streams (streams.inc), but a scan must go in order. So while
;     one block is scanned from the cache, the next is prefetched as STREAMS streams. Given the hint
;     `next`, it prefetches from there instead.
;
; rdi = n, then bytes left; rsi = src, rdx = dst; rax = where to prefetch. Every lane of V(0) holds the carry.
;
; The including file defines VECTOR, and the macro SCAN_VECTOR, which scans the lanes of V(1) and leaves their
; total in every lane of V(2). It may use V(4), and V(3) holds zeros.

; A block is STREAMS streams of STRIDE bytes. On Sapphire Rapids, four to sixteen streams are half as fast
; again as one. On Zen 3, streams of one page are a fifth slower than these.
%define STREAMS 8
%define STRIDE (4 * PAGE + PAGE / STREAMS)
%include "streams.inc"

; In all of these, %1 adds and %2 is 1 for an exclusive scan. %3 stores.

%macro SCAN_ELEMENT 2
    vmovd   xmm1, [rsi]
    %if %2
        vmovd   [rdx], xmm0
    %endif
    %1      xmm0, xmm0, xmm1
    %if !%2
        vmovd   [rdx], xmm0
    %endif
    ADVANCE 4
    sub     rdi, 4
%endmacro

%macro SCAN_LINE 4                      ; one cache line at offset %4
    %assign %%at %4
    %rep LINE / VECTOR
        vmovups V(1), [rsi + %%at]
        SCAN_VECTOR %1, %2
        %1      V(1), V(1), V(0)
        %1      V(0), V(0), V(2)
        %3      [rdx + %%at], V(1)
        %assign %%at %%at + VECTOR
    %endrep
%endmacro

%macro SCAN_LINES 3                     ; all the whole lines that are left
%%block:
    mov     r8, rdi
    shr     r8, 3
    and     r8, -LINE                   ; each stream's share of what is left,
    jz      %%any_line
    mov     ecx, STRIDE
    cmp     r8, rcx
    cmova   r8, rcx                     ; or less
    SET_STREAM_DISTANCES
    lea     rcx, [rax + r8]             ; the end of the first stream
align 32
%%row:
    %assign %%stream 0
    %rep STREAMS
        prefetcht1 [rax + STREAM_ %+ %%stream]      ; a prefetch past the array's end cannot fault
        SCAN_LINE %1, %2, %3, %%stream * LINE
        %assign %%stream %%stream + 1
    %endrep
    ADVANCE STREAMS * LINE
    sub     rdi, STREAMS * LINE
    add     rax, LINE
    cmp     rax, rcx
    jb      %%row
    add     rax, r11                    ; past the other seven streams
    jmp     %%block
align 32
%%line:
    SCAN_LINE %1, %2, %3, 0
    ADVANCE LINE
    sub     rdi, LINE
%%any_line:
    cmp     rdi, LINE
    jae     %%line
%endmacro

%macro SCAN_ARRAY 2
    jmp     %%is_aligned
%%head:                                 ; single elements, up to dst's next cache line
    SCAN_ELEMENT %1, %2
%%is_aligned:
    test    rdi, rdi
    jz      .done
    test    dl, LINE - 1
    jnz     %%head

    vpbroadcastd V(0), xmm0
    mov     rax, r8
    test    rax, rax
    jnz     %%long
    mov     rax, rsi                    ; a short array has no block to look ahead to
    cmp     rdi, NON_TEMPORAL_FROM
    jb      %%through_cache
    add     rax, STREAMS * STRIDE
%%long:
    cmp     rsi, rdx
    je      %%through_cache
    SCAN_LINES %1, %2, vmovntps
    sfence                              ; non-temporal stores are not ordered with later ones until this
    jmp     %%tail
%%through_cache:
    SCAN_LINES %1, %2, vmovaps

%%tail:
    test    rdi, rdi
    jz      .done
    SCAN_ELEMENT %1, %2
    jmp     %%tail
%endmacro

%macro SCAN_TUNED 1                     ; the function's body, with the carry in xmm0
    vpxor   xmm3, xmm3, xmm3
    shl     rdi, 2
    test    ecx, ecx
    jnz     .exclusive
    SCAN_ARRAY %1, 0
.exclusive:
    SCAN_ARRAY %1, 1
.done:
    vmovd   eax, xmm0                   ; an i32 goes back in eax, and an f32 in xmm0
    vzeroupper
    ret
%endmacro
