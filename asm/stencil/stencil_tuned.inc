; The tuned stencil, for both types and vector widths. It asks no more of memory than a copy does, and moves its
; arrays as one does (elementwise.inc).
;
; From stencil_avx2.asm, also: a load that straddles two cache lines costs as much as two, and most of the seven
; would. So fewer vectors are loaded, and the others are made from them by shifting across a pair of registers.
;
; rsi = x, rdx = y, V(2) and V(3) = vectors of x, V(4) = scratch.

%include "elementwise.inc"
%include "float_type.inc"

%macro ADD_SHIFTED 4                    ; %1 += the registers %3 and %2 side by side, from element %4 of %2 on
    %if VECTOR == 64
        valignd     zmm4, %3, %2, %4 * SIZE / 4
    %else
        vpalignr    ymm4, %3, %2, %4 * SIZE     ; each 16-byte half by itself, so %3 is only 16 bytes on
    %endif
    PACKED(vadd)    %1, V(4)
%endmacro

%macro COMPUTE_VECTOR 2
    vmovups         V(2), [rsi + %2]
    vmovaps         %1, V(2)
    %if VECTOR == 64
        PACKED(vmovu)   zmm3{k1}{z}, [rsi + %2 + 64]    ; six elements: x may end there
        %assign %%point 1
        %rep 6
            ADD_SHIFTED %1, zmm2, zmm3, %%point
            %assign %%point %%point + 1
        %endrep
    %elif SIZE == 4
        vmovups     ymm3, [rsi + %2 + 16]
        ADD_SHIFTED %1, ymm2, ymm3, 1
        ADD_SHIFTED %1, ymm2, ymm3, 2
        ADD_SHIFTED %1, ymm2, ymm3, 3
        vaddps      %1, ymm3
        vaddps      %1, [rsi + %2 + 20]
        vaddps      %1, [rsi + %2 + 24]
    %else
        %assign %%point 2
        %rep 3
            vmovups     ymm3, [rsi + %2 + %%point * 8]
            ADD_SHIFTED %1, ymm2, ymm3, 1
            vaddpd      %1, ymm3
            vmovaps     ymm2, ymm3
            %assign %%point %%point + 2
        %endrep
    %endif
%endmacro

%macro WRITE_ELEMENT 0
    SCALAR(vmov)    xmm0, [rsi + rdi]
    %assign %%point 1
    %rep 6
        SCALAR(vadd)    xmm0, [rsi + rdi + %%point * SIZE]
        %assign %%point %%point + 1
    %endrep
    SCALAR(vmov)    [rdx + rdi], xmm0
%endmacro

%macro STENCIL_TUNED 1                  ; the function's body, for type %1
    FLOAT_TYPE %1
    %if VECTOR == 64
        mov     eax, 0b111111
        kmovw   k1, eax
    %endif
    ELEMENTWISE SIZE
%endmacro
