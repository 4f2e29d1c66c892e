; The tuned matvec in ZMM registers. The code is in matvec_tuned.inc.
%include "variant.inc"

%define VECTOR 64
%include "matvec_tuned.inc"

%define OPTIONS role=tuned, rung=100, about="ZMM registers; several rows at a time, from bands of the matrix."
VARIANT matvec, f32, avx512_tuned, "avx512f", OPTIONS
    MATVEC_TUNED f32
VARIANT matvec, f64, avx512_tuned, "avx512f", OPTIONS
    MATVEC_TUNED f64
