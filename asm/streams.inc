; Shared by the tuned kernels: vector registers of either width, and walking an array as several streams.
;
; One core's memory bandwidth is the number of cache lines that it has in flight, divided by the latency. The
; hardware prefetcher keeps only so many lines in flight for one run of addresses, and starts again at every
; 4 KiB page. So a tuned kernel cuts each array into up to 8 equal parts and advances through all at once.
;
; The including file defines VECTOR (32 or 64 bytes). The arrays are in rsi and rdx, and in the register
; THIRD_ARRAY if that is defined. r8 holds the distance from one stream to the next, and r9, r10 and r11 hold
; 3, 5 and 7 times that, so any stream is one addressing mode.

%define LINE 64
%define PAGE 4096

; Bytes of each array. In one sweep on Zen 3, ordinary stores won up to 2 MiB and lost from 4 MiB.
; Arrays that repeated calls keep in a fast L3 do better with a later switch: see cpu_traits.inc.
%define NON_TEMPORAL_FROM (3 << 20)

%macro USE_VECTORS 1                    ; of %1 bytes, from here on
    %assign VECTOR %1
    %if VECTOR == 64
        %define V(k) zmm %+ k
        %define HALF(k) ymm %+ k
    %else
        %define V(k) ymm %+ k
        %define HALF(k) xmm %+ k
    %endif
%endmacro
USE_VECTORS VECTOR

%define STREAM_0 0
%define STREAM_1 r8
%define STREAM_2 2*r8
%define STREAM_3 r9
%define STREAM_4 4*r8
%define STREAM_5 r10
%define STREAM_6 2*r9
%define STREAM_7 r11

%macro ADVANCE 1
    add     rsi, %1
    add     rdx, %1
    %ifdef THIRD_ARRAY
        add     THIRD_ARRAY, %1
    %endif
%endmacro

%macro SET_STREAM_DISTANCES 0           ; from r8
    lea     r9, [r8 + 2*r8]
    lea     r10, [r8 + 4*r8]
    lea     r11, [r9 + 4*r8]
%endmacro

; Cuts the rdi bytes ahead into %1 streams. Sets r8..r11, and rax to the bytes in each stream; takes them off
; rdi. The distance is whole pages plus an odd share of one: streams a multiple of a page apart would all
; compete for one set of the L1 cache. The skew is a multiple of 256 bytes, and so of every loop's step.
%macro CUT_INTO_STREAMS 1
    mov     r9, rdx
    mov     rax, rdi
    xor     edx, edx
    mov     r8d, %1 * PAGE
    div     r8                          ; whole pages a stream
    mov     rdx, r9
    dec     rax
    imul    rax, rax, PAGE
    add     rax, (PAGE / %1) & -256
    mov     r8, rax
    imul    r9, r8, %1
    sub     rdi, r9
    SET_STREAM_DISTANCES
%endmacro

; The arrays' registers have reached the end of the first of %1 streams: moves them past the last.
%macro SKIP_OTHER_STREAMS 1
    imul    r8, r8, %1 - 1
    ADVANCE r8
%endmacro
