; The tuned scan in ZMM registers: how sixteen lanes are scanned. The rest is in scan_tuned.inc.
%include "variant.inc"

%define VECTOR 64
%include "scan_tuned.inc"

section .rodata align=64
last_lane: times 16 dd 15

; valignd takes 16 lanes from two registers laid end to end: here, some zeros and then the start of zmm1.
; %1 adds, and %2 is 1 for an exclusive scan.
%macro SCAN_VECTOR 2
    %assign %%shift 1
    %rep 4                              ; each lane holds the sum of 2 lanes, then of 4, 8 and 16
        valignd zmm2, zmm1, zmm3, 16 - %%shift
        %1      zmm1, zmm1, zmm2
        %assign %%shift 2 * %%shift
    %endrep
    vmovups zmm4, [last_lane]
    vpermd  zmm2, zmm4, zmm1
    %if %2
        valignd zmm1, zmm1, zmm3, 15
    %endif
%endmacro

%define OPTIONS role=tuned, rung=100, about="Sixteen lanes scanned inside a ZMM register, with the next block prefetched and non-temporal stores."
VARIANT scan, i32, avx512_tuned, "avx512f", OPTIONS
    vmovd   xmm0, r9d
    SCAN_TUNED vpaddd

VARIANT scan, f32, avx512_tuned, "avx512f", OPTIONS
    SCAN_TUNED vaddps
