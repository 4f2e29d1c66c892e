; The tuned dot product in ZMM registers. The code is in dot_tuned.inc.
;
; The constants are the best of a sweep on Emerald Rapids. From memory, each added stream helped, up to the
; eight that streams.inc can address.
%include "variant.inc"

%define VECTOR 64
%define STREAMS 8
%define LINES 1
%define AHEAD 512
%define PREFETCH prefetcht0
%include "dot_tuned.inc"

%define OPTIONS role=tuned, rung=100, about="ZMM registers, four sums, and several prefetched streams of each array."
VARIANT dot, i32, avx512_tuned, "avx512f", OPTIONS
    DOT_TUNED i32
VARIANT dot, f32, avx512_tuned, "avx512f", OPTIONS
    DOT_TUNED f32
VARIANT dot, f64, avx512_tuned, "avx512f", OPTIONS
    DOT_TUNED f64
