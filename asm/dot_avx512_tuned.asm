%include "variant.inc"

%define VECTOR 64
%define STREAMS 4
%define LINES 2
%define AHEAD 512
%define PREFETCH prefetcht0
%include "dot_tuned.inc"

%define OPTIONS role=tuned, rung=100, about="x"
VARIANT dot, i32, avx512_tuned, "avx512f", OPTIONS
    DOT_TUNED i32
VARIANT dot, f32, avx512_tuned, "avx512f", OPTIONS
    DOT_TUNED f32
VARIANT dot, f64, avx512_tuned, "avx512f", OPTIONS
    DOT_TUNED f64
