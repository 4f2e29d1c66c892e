; The tuned axpy in ZMM registers. The code is in axpy_tuned.inc.
;
; The constants are from sweeps on Sapphire Rapids and Zen 4. From memory, two streams are up to a quarter slower.
%include "variant.inc"

%define VECTOR 64
%define STREAMS 8
%define AHEAD 512
%define PREFETCH prefetcht1
%include "axpy_tuned.inc"

%define OPTIONS role=tuned, rung=100, about="ZMM registers; large arrays move as prefetched streams with non-temporal stores."
VARIANT axpy, f32, avx512_tuned, "avx512f", OPTIONS
    AXPY_TUNED f32
VARIANT axpy, f64, avx512_tuned, "avx512f", OPTIONS
    AXPY_TUNED f64
