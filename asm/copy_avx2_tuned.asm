%include "variant.inc"

%define VECTOR 32
%define STREAMS 8
%define LINES 1
%define AHEAD 512
%define PREFETCH prefetcht1
%include "copy_tuned.inc"

%define OPTIONS role=tuned, rung=90, about="x"
VARIANT copy, f64, avx2_tuned, "avx2", OPTIONS
    add     rdi, rdi                    ; n doubles are 2n four-byte words
VARIANT copy, f32, avx2_tuned, "avx2", OPTIONS
VARIANT copy, i32, avx2_tuned, "avx2", OPTIONS
    COPY_TUNED
