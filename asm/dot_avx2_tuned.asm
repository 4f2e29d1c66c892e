%include "variant.inc"

%define VECTOR 32
%define STREAMS 3
%define LINES 1
%define AHEAD 256
%define PREFETCH prefetcht0
%include "dot_tuned.inc"

%define OPTIONS role=tuned, rung=90, about="x"
VARIANT dot, i32, avx2_tuned, "avx2 fma", OPTIONS
    DOT_TUNED i32
VARIANT dot, f32, avx2_tuned, "avx2 fma", OPTIONS
    DOT_TUNED f32
VARIANT dot, f64, avx2_tuned, "avx2 fma", OPTIONS
    DOT_TUNED f64
