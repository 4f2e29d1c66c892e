; The tuned matvec in YMM registers. The code is in matvec_tuned.inc.
%include "variant.inc"

%define VECTOR 32
%include "matvec_tuned.inc"

%define OPTIONS role=tuned, rung=90, about="YMM registers; several rows at a time, from bands of the matrix."
VARIANT matvec, f32, avx2_tuned, "avx2 fma", OPTIONS
    MATVEC_TUNED f32
VARIANT matvec, f64, avx2_tuned, "avx2 fma", OPTIONS
    MATVEC_TUNED f64
