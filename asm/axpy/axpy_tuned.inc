; The tuned axpy, for both types and vector widths. Memory sets its speed, so all the tuning is in
; elementwise.inc: without the read that comes before an ordinary store, three arrays cross the bus, not four.
;
; rsi = x, rcx = y, rdx = z, V(2) = a in every lane.

%define THIRD_ARRAY rcx
%include "elementwise.inc"
%include "float_type.inc"

%macro COMPUTE_VECTOR 2
    vmovups             %1, [rcx + %2]
    PACKED(vfmadd231)   %1, V(2), [rsi + %2]
%endmacro

%macro WRITE_ELEMENT 0
    SCALAR(vmov)        xmm0, [rcx + rdi]
    SCALAR(vfmadd231)   xmm0, xmm2, [rsi + rdi]
    SCALAR(vmov)        [rdx + rdi], xmm0
%endmacro

%macro AXPY_TUNED 1                     ; the function's body, for type %1
    FLOAT_TYPE %1
    SCALAR(vbroadcast)  V(2), xmm0
    xchg                rdx, rcx        ; y arrives in rdx, and z in rcx
    ELEMENTWISE SIZE
%endmacro
