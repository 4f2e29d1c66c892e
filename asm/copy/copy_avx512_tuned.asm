; The tuned copy in ZMM registers. The code is in copy_tuned.inc.
;
; The constants are the best of a sweep on Emerald Rapids, where four to eight streams are within a few percent
; of each other, and prefetching into L2 beats prefetching into L1.
%include "variant.inc"

%define VECTOR 64
%define STREAMS 8
%define AHEAD 512
%define PREFETCH prefetcht1
%include "copy_tuned.inc"

%define OPTIONS role=tuned, rung=100, about="ZMM registers; large arrays move as prefetched streams with non-temporal stores."
VARIANT copy, f64, avx512_tuned, "avx512f", OPTIONS
    add     rdi, rdi                    ; n doubles are 2n four-byte words
VARIANT copy, f32, avx512_tuned, "avx512f", OPTIONS
VARIANT copy, i32, avx512_tuned, "avx512f", OPTIONS
    COPY_TUNED
