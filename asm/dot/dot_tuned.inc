; The tuned dot product, for every type and both vector widths.
;
; From dot_avx2.asm:
;   - A sum for each vector of four cache lines, so that no add waits for the one before. With four YMM sums
;     and not eight, arrays in L1 take a quarter longer on Emerald Rapids.
;   - Scalar steps until a is aligned to a cache line, so that no load of it straddles two.
;   - Arrays too large for L3 are read as several streams (streams.inc), with prefetches. In L3, streams cost
;     Sapphire Rapids 5%. Zen 5 does better with one from memory too (cpu_traits.inc).
;   - After each BLOCK the sums move into a total, which is f64 for both float types. An f32 lane thus
;     never grows large enough to swallow what is added to it, which is how long f32 sums go wrong.
;
; rdi = bytes left, rsi = a, rdx = b, rax = bytes left in this sweep, rcx = in this block.
; V(0) = the total, V(1)..V(SUMS) = the sums, xmm10 = the sum of the scalar steps; V(9) and V(11)..V(14) are scratch.
;
; The including file defines VECTOR, and also:
;   STREAMS   how many streams each array is cut into
;   LINES     cache lines read from a stream before moving to the next
;   AHEAD     the prefetch distance in bytes
;   PREFETCH  the prefetch instruction

%include "streams.inc"
%include "cpu_traits.inc"

%define SUMS (4 * LINE / VECTOR)
%define BLOCK 16384                     ; bytes of each array: long enough to hide the cost of the move
%define PAST_L2 (1 << 20)               ; two such arrays fill the largest L2 caches, where prefetches only cost
%define ZEN5_L3_AHEAD 2048              ; bytes. From L3, prefetches gain Zen 5 up to a quarter

; On Zen 5, arrays of these sizes, which just overflow L1, are read at 195 GB/s with ZMM loads. They reach 220 to
; 240 with YMM loads that take two lines of a, and then two of b. Outside the range, ZMM loads are faster.
%define ZEN5_NARROW_FROM (32 << 10)
%define ZEN5_NARROW_TO (176 << 10)

%macro MULTIPLY_ADD 3                   ; %1 += %2 * [%3]
    %ifidn TYPE, i32
        vpmulld     %2, %2, [%3]
        vpaddd      %1, %1, %2
    %elifidn TYPE, f32
        vfmadd231ps %1, %2, [%3]
    %else
        vfmadd231pd %1, %2, [%3]
    %endif
%endmacro

%macro MOVE_SUMS_TO_TOTAL 0
    %if SUMS == 8
        ADD_SUMS    V(1), V(1), V(5)
        ADD_SUMS    V(2), V(2), V(6)
        ADD_SUMS    V(3), V(3), V(7)
        ADD_SUMS    V(4), V(4), V(8)
    %endif
    ADD_SUMS    V(1), V(1), V(2)
    ADD_SUMS    V(3), V(3), V(4)
    ADD_SUMS    V(1), V(1), V(3)
    %ifidn TYPE, f32
        %if VECTOR == 64
            vextractf64x4 ymm2, zmm1, 1
        %else
            vextractf128 xmm2, ymm1, 1
        %endif
        vcvtps2pd   V(1), HALF(1)
        vcvtps2pd   V(2), HALF(2)
        vaddpd      V(1), V(1), V(2)
    %endif
    ADD_TOTALS  V(0), V(0), V(1)
%endmacro

%macro SCALAR_STEP 0                    ; xmm10 += *a++ * *b++
    %ifidn TYPE, i32
        mov         eax, [rsi]
        imul        eax, [rdx]
        vmovd       xmm9, eax
        vpaddd      xmm10, xmm10, xmm9
    %elifidn TYPE, f32
        vcvtss2sd   xmm9, xmm0, [rsi]
        vcvtss2sd   xmm1, xmm0, [rdx]
        vfmadd231sd xmm10, xmm9, xmm1
    %else
        vmovsd      xmm9, [rsi]
        vfmadd231sd xmm10, xmm9, [rdx]
    %endif
    add     rsi, SIZE
    add     rdx, SIZE
    sub     rdi, SIZE
%endmacro

; Adds rax bytes of each of %1 streams to the total, %2 bytes of each an iteration. rax is a multiple of %2.
; It prefetches %3 bytes ahead, unless that is 0, and loads %4 vectors of a before it turns to b.
%macro SWEEP 3-4 1
%%block:
    mov     ecx, (BLOCK / %1) & -%2
    cmp     rcx, rax
    cmova   rcx, rax
    sub     rax, rcx
    %assign %%sum 1
    %rep SUMS
        vpxor   xmm%[%%sum], xmm%[%%sum], xmm%[%%sum]
        %assign %%sum %%sum + 1
    %endrep
align 32
%%step:
    %assign %%load 0
    %rep %1 * %2 / VECTOR / %4
        %assign %%stream %%load * VECTOR / %2
        %assign %%offset %%load * VECTOR % %2
        %xdefine %%at STREAM_ %+ %%stream + %%offset
        %if %3 && %%offset % LINE == 0
            PREFETCH [rsi + %%at + %3]          ; a prefetch past the array's end cannot fault
            PREFETCH [rdx + %%at + %3]
        %endif
        %assign %%held 11
        %rep %4
            vmovups V(%[%%held]), [rsi + %%at + (%%held - 11) * VECTOR]
            %assign %%held %%held + 1
        %endrep
        %assign %%held 11
        %rep %4
            %assign %%sum 1 + %%load % SUMS
            MULTIPLY_ADD V(%[%%sum]), V(%[%%held]), rdx + %%at + (%%held - 11) * VECTOR
            %assign %%held %%held + 1
            %assign %%load %%load + 1
        %endrep
    %endrep
    add     rsi, %2
    add     rdx, %2
    sub     rcx, %2
    jnz     %%step
    MOVE_SUMS_TO_TOTAL
    test    rax, rax
    jnz     %%block
%endmacro

%macro SWEEP_ONE_STREAM 1-3 0, 1        ; takes as many steps of %1 bytes as are left; %2 and %3 are SWEEP's last two
    mov     rax, rdi
    and     rax, -%1
    jz      %%none
    sub     rdi, rax
    SWEEP   1, %1, %2, %3
%%none:
%endmacro

%macro RETURN_TOTAL 0
    %if VECTOR == 64
        vextractf64x4 ymm1, zmm0, 1
        ADD_TOTALS  ymm0, ymm0, ymm1
    %endif
    vextractf128 xmm1, ymm0, 1
    ADD_TOTALS  xmm0, xmm0, xmm1
    ADD_TOTALS  xmm0, xmm0, xmm10
    %ifidn TYPE, i32
        vphaddd     xmm0, xmm0, xmm0
        vphaddd     xmm0, xmm0, xmm0
        vmovd       eax, xmm0
    %else
        vhaddpd     xmm0, xmm0, xmm0
    %endif
    %ifidn TYPE, f32
        vcvtsd2ss   xmm0, xmm0, xmm0
    %endif
    vzeroupper
    ret
%endmacro

%macro DOT_TUNED 1                      ; the function's body, for type %1
    %define TYPE %1
    %ifidn TYPE, i32
        %define SIZE 4
        %define ADD_SUMS vpaddd
        %define ADD_TOTALS vpaddd
    %elifidn TYPE, f32
        %define SIZE 4
        %define ADD_SUMS vaddps
        %define ADD_TOTALS vaddpd
    %else
        %define SIZE 8
        %define ADD_SUMS vaddpd
        %define ADD_TOTALS vaddpd
    %endif

    imul    rdi, rdi, SIZE
    vpxor   xmm0, xmm0, xmm0
    vpxor   xmm10, xmm10, xmm10
    cmp     rdi, LINE
    jb      .tail
.head:
    test    sil, LINE - 1
    jz      .aligned
    SCALAR_STEP
    jmp     .head
.aligned:
    cmp     rdi, ZEN5_NARROW_FROM
    jb      .rest
    cmp     byte [from_zen5], 0
    jne     .zen5
    cmp     rdi, PAST_L2
    jb      .rest
    cmp     rdi, [l3_holds]
    jbe     .rest
    CUT_INTO_STREAMS STREAMS
    SWEEP   STREAMS, (LINES * LINE), AHEAD
    SKIP_OTHER_STREAMS STREAMS
.rest:
    SWEEP_ONE_STREAM (4 * LINE)
    SWEEP_ONE_STREAM VECTOR
.tail:
    test    rdi, rdi
    jz      .done
    SCALAR_STEP
    jmp     .tail
.done:
    RETURN_TOTAL

.zen5:
    cmp     rdi, ZEN5_NARROW_TO
    jb      .zen5_narrow
    cmp     rdi, PAST_L2
    jb      .rest
    lea     rax, [2 * rdi]              ; the prefetches cost as soon as some lines are not in L3
    cmp     rax, [l3_holds]
    ja      .rest
    SWEEP_ONE_STREAM (4 * LINE), ZEN5_L3_AHEAD
    jmp     .rest

.zen5_narrow:                           ; the total is still zero, so YMM adds lose no upper half
    %assign %%widest VECTOR
    USE_VECTORS 32
    SWEEP_ONE_STREAM (4 * LINE), 0, 4
    USE_VECTORS %%widest
    jmp     .rest
%endmacro
