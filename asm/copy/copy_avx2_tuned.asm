; The tuned copy in YMM registers. The code is in copy_tuned.inc.
;
; The constants are the best of a sweep on Zen 3, where eight streams are a quarter faster than one from memory.
%include "variant.inc"

%define VECTOR 32
%define STREAMS 8
%define AHEAD 512
%define PREFETCH prefetcht1
%include "copy_tuned.inc"

%define OPTIONS role=tuned, rung=90, about="YMM registers; large arrays move as prefetched streams with non-temporal stores."
VARIANT copy, f64, avx2_tuned, "avx2", OPTIONS
    add     rdi, rdi                    ; n doubles are 2n four-byte words
VARIANT copy, f32, avx2_tuned, "avx2", OPTIONS
VARIANT copy, i32, avx2_tuned, "avx2", OPTIONS
    COPY_TUNED
