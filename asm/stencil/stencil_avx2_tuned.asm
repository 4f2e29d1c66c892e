; The tuned stencil in YMM registers. The code is in stencil_tuned.inc.
;
; The constants are from sweeps on Sapphire Rapids and Zen 4. On the latter, prefetching into L1 is faster than into L2.
%include "variant.inc"

%define VECTOR 32
%define STREAMS 8
%define AHEAD 512
%define PREFETCH prefetcht0
%include "stencil_tuned.inc"

%define OPTIONS role=tuned, rung=90, about="YMM registers; large arrays move as prefetched streams with non-temporal stores."
VARIANT stencil, f32, avx2_tuned, "avx2", OPTIONS
    STENCIL_TUNED f32
VARIANT stencil, f64, avx2_tuned, "avx2", OPTIONS
    STENCIL_TUNED f64
