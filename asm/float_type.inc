; Lets one macro serve f32 and f64. After `FLOAT_TYPE f32`, SIZE is 4, PACKED(vadd) is vaddps and SCALAR(vadd) is
; vaddss; after `FLOAT_TYPE f64` they are 8, vaddpd and vaddsd.

%macro FLOAT_TYPE 1
    %ifidn %1, f32
        %define SIZE 4
        %define PACKED(instruction) instruction %+ ps
        %define SCALAR(instruction) instruction %+ ss
    %else
        %define SIZE 8
        %define PACKED(instruction) instruction %+ pd
        %define SCALAR(instruction) instruction %+ sd
    %endif
%endmacro
