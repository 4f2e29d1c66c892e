%include "variant.inc"

%define VECTOR 64
%define STREAMS 8
%define LINES 1
%define AHEAD 512
%define PREFETCH prefetcht1
%include "copy_tuned.inc"

%define OPTIONS role=tuned, rung=100, about="x"
VARIANT copy, f64, avx512_tuned, "avx512f", OPTIONS
    add     rdi, rdi                    ; n doubles are 2n four-byte words
VARIANT copy, f32, avx512_tuned, "avx512f", OPTIONS
VARIANT copy, i32, avx512_tuned, "avx512f", OPTIONS
    COPY_TUNED
