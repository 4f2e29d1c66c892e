; The tuned copy, for both vector widths. It moves four-byte words, and so serves every type.
;
; From copy_avx2.asm:
;   - Stores are aligned to cache lines. The ragged ends are one unaligned line each, overlapping the middle.
;   - Large arrays use non-temporal stores. An ordinary store first reads the line that it is about to
;     overwrite, so a copy moves three bytes for every two that count; these write whole lines to memory
;     unread. The price is that dst is not left in the cache for whoever reads it next.
;   - Large arrays move as several streams (streams.inc), with src prefetched.
;
; rdi = n, then bytes left; rsi = src, rdx = dst, rax = bytes left in each stream.
;
; The including file defines VECTOR and STREAMS, and also:
;   LINES     cache lines moved in a stream before going to the next
;   AHEAD     the prefetch distance in bytes
;   PREFETCH  the prefetch instruction
; It may define L3_STREAMS. Then large arrays that stay in a fast L3 (fast_l3.inc) move as that many streams,
; with ordinary stores.

%include "streams.inc"
%ifdef L3_STREAMS
    %include "fast_l3.inc"
%endif

%macro MOVE_LINE 2                      ; one cache line at offset %2, stored by instruction %1
    vmovups V(0), [rsi + %2]
    %if VECTOR == 32
        vmovups V(1), [rsi + %2 + 32]
    %endif
    %1      [rdx + %2], V(0)
    %if VECTOR == 32
        %1      [rdx + %2 + 32], V(1)
    %endif
%endmacro

%macro MOVE_STREAMS 2                   ; most of what is left, as %1 streams, stored by instruction %2
    CUT_INTO_STREAMS %1
align 32
%%streams:
    %assign %%line 0
    %rep %1 * LINES
        %assign %%stream %%line / LINES
        %assign %%offset %%line % LINES * LINE
        %xdefine %%at STREAM_ %+ %%stream + %%offset
        PREFETCH [rsi + %%at + AHEAD]   ; a prefetch past the array's end cannot fault
        %ifidn %2, vmovaps
            prefetchw [rdx + %%at + AHEAD]      ; an ordinary store must read its line first
        %endif
        MOVE_LINE %2, %%at
        %assign %%line %%line + 1
    %endrep
    ADVANCE LINES * LINE
    sub     rax, LINES * LINE
    jnz     %%streams
    %ifidn %2, vmovntps
        sfence                          ; non-temporal stores are not ordered with later ones until this
    %endif
    SKIP_OTHER_STREAMS %1
%endmacro

%macro COPY_TUNED 0                     ; the function's body
    shl     rdi, 2
    cmp     rdi, LINE
    jb      .words

    MOVE_LINE vmovups, 0                ; the first and last 64 bytes, however they lie
    MOVE_LINE vmovups, rdi - LINE
    mov     eax, edx
    neg     eax
    and     eax, LINE - 1               ; bytes to dst's next line
    ADVANCE rax
    sub     rdi, rax
    cmp     rdi, NON_TEMPORAL_FROM
    jb      .rest
    %ifdef L3_STREAMS
        cmp     rdi, [fast_l3_below]
        jae     .past_l3
        MOVE_STREAMS L3_STREAMS, vmovaps
        jmp     .rest
    %endif
.past_l3:
    MOVE_STREAMS STREAMS, vmovntps

.rest:
    sub     rdi, 2 * LINE
    jb      .last_line
align 32
.two_lines:
    MOVE_LINE vmovaps, 0
    MOVE_LINE vmovaps, LINE
    ADVANCE 2 * LINE
    sub     rdi, 2 * LINE
    jae     .two_lines
.last_line:
    test    edi, LINE                   ; the subtraction left the low seven bits alone
    jz      .done
    MOVE_LINE vmovaps, 0
.done:
    vzeroupper
    ret

.word:                                  ; fewer than 64 bytes in all
    mov     eax, [rsi + rdi]
    mov     [rdx + rdi], eax
.words:
    sub     rdi, 4
    jae     .word
    ret
%endmacro
