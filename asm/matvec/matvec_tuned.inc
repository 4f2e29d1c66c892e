; The tuned matrix-vector product, for both types and vector widths.
;
; From matvec_avx2.asm:
;   - Several rows advance together. Each has a sum of its own, so no add waits for the one before, and one
;     load of x serves them all.
;   - Those rows are not neighbours. The matrix is cut into equal bands, and each band gives one. A band is one
;     run of addresses, and so a stream (streams.inc): the prefetches at a row's end fetch the next row.
;   - The columns that fill no whole vector are one masked step.
;
; rdi = rows left, rsi = bytes in a row, rdx = the first band's place in a, rcx = x, rbp = its element of y,
; rbx = rows left in a band, r12 = bytes of y in a band, rax = the offset in x, r13 = where its whole vectors end.
; V(0)..V(7) = the sums, V(8) = a vector of x, V(9) = scratch; the mask is k1 or ymm10.
;
; The including file defines VECTOR.

%include "streams.inc"
%include "cpu_traits.inc"
%include "float_type.inc"

; In bytes, from sweeps on Emerald Rapids and Zen 4. Eight bands are fastest up to L2, where prefetches only cost.
; Four, with prefetches, are fastest while a large L3 may help. Beyond that it is eight.
; Past its L3, Zen 5 does best with four and no prefetches (cpu_traits.inc).
%define L3_FROM (2 << 20)
%define MEMORY_FROM (512 << 20)
%define AHEAD 512
%define LONG_BAND 64                    ; rows

%if VECTOR == 32
    section .rodata
    ones_then_zeros:
        times 32 db -1
        times 32 db 0
    section .text
%endif

%macro SET_MASK 0                       ; to the rax bytes of a row that follow its whole vectors
    %if VECTOR == 64
        shr     eax, SIZE / 4 + 1
        xor     ebx, ebx
        bts     ebx, eax
        dec     ebx
        kmovw   k1, ebx
    %else
        lea     rbx, [ones_then_zeros + 32]
        sub     rbx, rax
        vmovups ymm10, [rbx]
    %endif
%endmacro

%macro LOAD_MASKED 2                    ; the other lanes become zero, and their memory is not touched
    %if VECTOR == 64
        PACKED(vmovu)       %1{k1}{z}, [%2]
    %else
        PACKED(vmaskmov)    %1, ymm10, [%2]
    %endif
%endmacro

%macro MULTIPLY_VECTORS 2               ; one of each of %1 bands, with the prefetch %2, or none
    vmovups V(8), [rcx + rax]
    %assign %%band 0
    %rep %1
        %xdefine %%at rdx + STREAM_ %+ %%band
        %ifnidn %2, none
            %2 [%%at + AHEAD]           ; a prefetch past the array's end cannot fault
        %endif
        PACKED(vfmadd231) V(%[%%band]), V(8), [%%at]
        %assign %%band %%band + 1
    %endrep
    add     rdx, VECTOR
    add     rax, VECTOR
%endmacro

%macro STORE_SUM 1                      ; [rax] = the sum of the lanes of register number %1
    %if VECTOR == 64
        vextractf64x4   ymm9, zmm%1, 1
        PACKED(vadd)    ymm%1, ymm9
    %endif
    vextractf128    xmm9, ymm%1, 1
    PACKED(vadd)    xmm%1, xmm9
    vmovhlps        xmm9, xmm%1, xmm%1
    PACKED(vadd)    xmm%1, xmm9
    %if SIZE == 4
        vmovshdup       xmm9, xmm%1
        vaddss          xmm%1, xmm9
    %endif
    SCALAR(vmov)    [rax], xmm%1
%endmacro

; Cuts the rows that are left into %1 bands, and does them. Fewer than twice %1 rows remain. %2 is as above.
%macro MULTIPLY_BANDS 2
    mov     rbx, rdi
    shr     rbx, __?ilog2e?__(%1)
    test    rbx, rbx
    jz      %%done
    lea     rax, [rbx - 1]              ; bands that are a large power of two apart compete for the same sets of
    or      rax, 1                      ; the caches, which costs 8% from memory. So a long one has an odd count
    cmp     rbx, LONG_BAND
    cmovae  rbx, rax
    imul    rax, rbx, %1
    sub     rdi, rax
    imul    r12, rbx, SIZE
    mov     r8, rbx
    imul    r8, rsi
    SET_STREAM_DISTANCES
%%row:
    %assign %%band 0
    %rep %1
        vxorps  xmm%[%%band], xmm%[%%band]
        %assign %%band %%band + 1
    %endrep
    xor     eax, eax
    test    r13, r13
    jz      %%rest
align 32
%%line:
    MULTIPLY_VECTORS %1, %2
    %if VECTOR == 32
        cmp     rax, r13
        jae     %%rest
        MULTIPLY_VECTORS %1, none       ; the other half of the line
    %endif
    cmp     rax, r13
    jb      %%line
%%rest:
    cmp     rax, rsi
    je      %%store
    LOAD_MASKED V(8), rcx + rax
    %assign %%band 0
    %rep %1
        LOAD_MASKED V(9), rdx + STREAM_ %+ %%band
        PACKED(vfmadd231) V(%[%%band]), V(8), V(9)
        %assign %%band %%band + 1
    %endrep
    add     rdx, rsi
    sub     rdx, r13
%%store:
    mov     rax, rbp
    %assign %%band 0
    %rep %1
        STORE_SUM %[%%band]
        add     rax, r12
        %assign %%band %%band + 1
    %endrep
    add     rbp, SIZE
    dec     rbx
    jnz     %%row

    imul    r8, r8, %1 - 1              ; from the first band's end to the last one's
    add     rdx, r8
    imul    r12, r12, %1 - 1
    add     rbp, r12
%%done:
%endmacro

%macro MATVEC_TUNED 1                   ; the function's body, for type %1
    FLOAT_TYPE %1
    push    rbx
    push    rbp
    push    r12
    push    r13
    mov     rbp, r8
    imul    rsi, rsi, SIZE
    mov     r13, rsi
    and     r13, -VECTOR
    mov     eax, esi
    and     eax, VECTOR - 1
    SET_MASK

    mov     rax, rdi
    imul    rax, rsi                    ; the matrix's bytes
    cmp     byte [from_zen5], 0
    je      .by_size
    cmp     rax, [l3_holds]
    jbe     .by_size
    MULTIPLY_BANDS 4, none
    jmp     .four
.by_size:
    cmp     rax, MEMORY_FROM
    jae     .from_memory
    cmp     rax, L3_FROM
    jae     .four
    MULTIPLY_BANDS 8, none
    jmp     .four
.from_memory:
    MULTIPLY_BANDS 8, prefetcht0
.four:
    MULTIPLY_BANDS 4, prefetcht0        ; these also take the rows that remain
    MULTIPLY_BANDS 2, none
    MULTIPLY_BANDS 1, none
    pop     r13
    pop     r12
    pop     rbp
    pop     rbx
    vzeroupper
    ret
%endmacro
