; The tuned loop of any kernel whose output's elements do not depend on each other: copy, axpy and stencil.
;
; From their plain AVX2 forms:
;   - Stores are aligned to cache lines. The ragged ends are one unaligned line each, overlapping the middle.
;   - An ordinary store must first read the line that it is about to overwrite. Past L1, that line is prefetched.
;   - Large arrays use non-temporal stores, which write whole lines to memory unread: a copy then moves two
;     arrays and not three. The price is that the output is not left in the cache for whoever reads it next.
;   - Large arrays move as several streams (streams.inc), with the inputs prefetched. Zen 5 does better with three,
;     and no prefetches (cpu_traits.inc).
;
; rdi = bytes of output left, rsi and THIRD_ARRAY = the inputs, rdx = the output, rax = bytes left in each stream.
; V(0) = a vector of output.
;
; The including file defines what streams.inc asks for, and also:
;   STREAMS         how many streams each array is cut into
;   AHEAD           the prefetch distance in bytes
;   PREFETCH        the prefetch instruction
;   COMPUTE_VECTOR  a macro that computes into its first argument the output at the offset in its second
;   WRITE_ELEMENT   a macro that computes and stores the element at the offset rdi
; and it may define:
;   ZEN5_IN_CACHE   a macro that writes all that is left on Zen 5, if that is past L1 and still fits the caches

%include "streams.inc"
%include "cpu_traits.inc"

; Two arrays of this size fill the largest L1 caches. On Sapphire Rapids, prefetching for the stores costs a fifth
; below it and gains 5 to 15% above it. A longer distance loses on Zen 4.
%define PAST_L1 (24 << 10)
%define STORES_AHEAD 384

%macro MOVE_LINE 2                      ; one cache line at offset %2, stored by instruction %1
    COMPUTE_VECTOR V(0), %2
    %1      [rdx + %2], V(0)
    %if VECTOR == 32
        COMPUTE_VECTOR V(0), %2 + 32
        %1      [rdx + %2 + 32], V(0)
    %endif
%endmacro

%macro MOVE_STREAMS 2                   ; most of what is left, as %1 streams, prefetching %2 ahead unless that is 0
    CUT_INTO_STREAMS %1
align 32
%%streams:
    %assign %%stream 0
    %rep %1
        %xdefine %%at STREAM_ %+ %%stream
        %if %2
            PREFETCH [rsi + %%at + %2]  ; a prefetch past the array's end cannot fault
            %ifdef THIRD_ARRAY
                PREFETCH [THIRD_ARRAY + %%at + %2]
            %endif
        %endif
        MOVE_LINE vmovntps, %%at
        %assign %%stream %%stream + 1
    %endrep
    ADVANCE LINE
    sub     rax, LINE
    jnz     %%streams
    sfence                              ; non-temporal stores are not ordered with later ones until this
    SKIP_OTHER_STREAMS %1
%endmacro

%macro ELEMENTWISE 1                    ; the function's body, for n in rdi and elements of %1 bytes
    imul    rdi, rdi, %1
    cmp     rdi, LINE
    jb      .elements
    mov     eax, edx
    or      eax, edi
    test    al, LINE - 1
    jnz     .ragged
.aligned:
    cmp     rdi, PAST_L1
    ja      .past_l1
.rest:
    sub     rdi, 4 * LINE
    jb      .last_lines
align 32
.four_lines:                            ; with two, a copy of 2 KiB takes a third longer on Emerald Rapids
    MOVE_LINE vmovaps, 0
    MOVE_LINE vmovaps, LINE
    MOVE_LINE vmovaps, 2 * LINE
    MOVE_LINE vmovaps, 3 * LINE
    ADVANCE 4 * LINE
    sub     rdi, 4 * LINE
    jae     .four_lines
.last_lines:
    and     edi, 3 * LINE               ; the subtraction left the low eight bits alone
    jnz     .last_line
.done:
    vzeroupper
    ret

.last_line:
    MOVE_LINE vmovaps, 0
    ADVANCE LINE
    sub     edi, LINE
    jnz     .last_line
    jmp     .done

.ragged:
    MOVE_LINE vmovups, 0                ; the first and last 64 bytes, however they lie
    MOVE_LINE vmovups, rdi - LINE
    mov     eax, edx
    neg     eax
    and     eax, LINE - 1               ; bytes to the output's next line
    ADVANCE rax
    sub     rdi, rax
    jmp     .aligned

.past_l1:
    cmp     rdi, NON_TEMPORAL_FROM
    jb      .in_cache
    cmp     rdi, [fast_l3_holds]
    jbe     .in_cache
    cmp     byte [from_zen5], 0
    jne     .zen5_streams
    MOVE_STREAMS STREAMS, AHEAD
    jmp     .rest
.zen5_streams:
    MOVE_STREAMS 3, 0                   ; with two, the AVX2 stencil loses a quarter at some powers of two
    jmp     .rest
.in_cache:
    %ifmacro ZEN5_IN_CACHE
        cmp     byte [from_zen5], 0
        je      .one_line
        ZEN5_IN_CACHE
        jmp     .done
    %endif
align 32
.one_line:
    prefetchw [rdx + STORES_AHEAD]
    MOVE_LINE vmovaps, 0
    ADVANCE LINE
    sub     rdi, LINE
    cmp     rdi, STORES_AHEAD           ; the lines past the end may be another thread's
    ja      .one_line
    jmp     .rest

.element:                               ; fewer than 64 bytes in all
    WRITE_ELEMENT
.elements:
    sub     rdi, %1
    jae     .element
    jmp     .done
%endmacro
