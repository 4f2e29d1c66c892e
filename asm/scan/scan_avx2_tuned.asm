; The tuned scan in YMM registers: how eight lanes are scanned. The rest is in scan_tuned.inc.
%include "variant.inc"

%define VECTOR 32
%include "scan_tuned.inc"

; AVX2 shifts only within each half of a register, and moves between the halves are slow. So the halves are
; scanned apart, and one swap joins them. %1 adds, and %2 is 1 for an exclusive scan.
%macro SCAN_VECTOR 2                    ; a    b    c    d    | e    f    g    h
    vpslldq ymm2, ymm1, 4
    %1      ymm1, ymm1, ymm2            ; a    a+b  b+c  c+d  | e    e+f  f+g  g+h
    vpslldq ymm2, ymm1, 8
    %1      ymm1, ymm1, ymm2            ; a    a+b  a..c a..d | e    e+f  e..g e..h
    vpshufd ymm2, ymm1, 0xFF            ; a..d, four times    | e..h, four times
    vperm2i128 ymm4, ymm2, ymm2, 1      ; e..h, four times    | a..d, four times
    %1      ymm2, ymm2, ymm4            ; a..h in every lane
    vpblendd ymm4, ymm3, ymm4, 0xF0     ; 0    0    0    0    | a..d, four times
    %if %2
        vpslldq ymm1, ymm1, 4           ; 0    a    a+b  a..c | 0    e    e+f  e..g
    %endif
    %1      ymm1, ymm1, ymm4
%endmacro

%define OPTIONS role=tuned, rung=90, about="Eight lanes scanned inside a YMM register, with the next block prefetched and non-temporal stores."
VARIANT scan, i32, avx2_tuned, "avx2", OPTIONS
    vmovd   xmm0, r9d
    SCAN_TUNED vpaddd

VARIANT scan, f32, avx2_tuned, "avx2", OPTIONS
    SCAN_TUNED vaddps
