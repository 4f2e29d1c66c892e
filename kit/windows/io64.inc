; For coursework that was written in SASM. A kernel has no console, so its macros for one do nothing.
%define CMAIN main
%define CEXTERN extern

%macro do_nothing 1-*
    %rep %0
        %macro %1 0-*
        %endmacro
        %rotate 1
    %endrep
%endmacro

do_nothing PRINT_DEC, PRINT_UDEC, PRINT_HEX, PRINT_CHAR, PRINT_STRING, NEWLINE
do_nothing GET_DEC, GET_UDEC, GET_HEX, GET_CHAR, GET_STRING
