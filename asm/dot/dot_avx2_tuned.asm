; The tuned dot product in YMM registers. The code is in dot_tuned.inc.
;
; The constants are the best of a sweep on Zen 3, where three streams of each array beat two, four, six and
; eight.
%include "variant.inc"

%define VECTOR 32
%define STREAMS 3
%define LINES 1
%define AHEAD 256
%define PREFETCH prefetcht0
%include "dot_tuned.inc"

%define OPTIONS role=tuned, rung=90, about="YMM registers, eight sums, and several prefetched streams of each array."
VARIANT dot, i32, avx2_tuned, "avx2 fma", OPTIONS
    DOT_TUNED i32
VARIANT dot, f32, avx2_tuned, "avx2 fma", OPTIONS
    DOT_TUNED f32
VARIANT dot, f64, avx2_tuned, "avx2 fma", OPTIONS
    DOT_TUNED f64
