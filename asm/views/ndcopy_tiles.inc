; The transposing path of ndcopy_avx2_tuned.asm.
;
; A tile is 16 by 16 elements: 16 cache lines of src become 16 of dst. It is turned round into a buffer on the
; stack, and goes out from there a whole line at a time, so that no line of either array is visited twice. That
; matters most when a stride is a power of two, and the 16 lines compete for one set of the cache.
;
; A strip is 16 rows of src, which are read from end to end as 16 streams. The last tile of a strip, and the last
; strip, step back to overlap the one before, so there are no ragged edges.

%define TILE 16

; Eight rows of four columns, at rax + %1 and r10 + %1, become four rows of eight, at %2 in the buffer.
; r8 is a row's stride, r11 three times that, and r10 is four rows on from rax.
%macro TURN_8_BY_4 2
    vmovups     xmm0, [rax + %1]
    vmovups     xmm1, [rax + r8 + %1]
    vmovups     xmm2, [rax + 2*r8 + %1]
    vmovups     xmm3, [rax + r11 + %1]
    vinsertf128 ymm0, ymm0, [r10 + %1], 1           ; a0 a1 a2 a3 | e0 e1 e2 e3
    vinsertf128 ymm1, ymm1, [r10 + r8 + %1], 1      ; b           | f
    vinsertf128 ymm2, ymm2, [r10 + 2*r8 + %1], 1    ; c           | g
    vinsertf128 ymm3, ymm3, [r10 + r11 + %1], 1     ; d           | h
    vunpcklps   ymm4, ymm0, ymm1                    ; a0 b0 a1 b1 | e0 f0 e1 f1
    vunpckhps   ymm5, ymm0, ymm1
    vunpcklps   ymm6, ymm2, ymm3                    ; c0 d0 c1 d1 | g0 h0 g1 h1
    vunpckhps   ymm7, ymm2, ymm3
    vunpcklpd   ymm0, ymm4, ymm6                    ; a0 b0 c0 d0 | e0 f0 g0 h0
    vunpckhpd   ymm1, ymm4, ymm6
    vunpcklpd   ymm2, ymm5, ymm7
    vunpckhpd   ymm3, ymm5, ymm7
    %assign %%row 0
    %rep 4
        vmovaps [rsp + LOCALS + %2 + %%row * LINE], V(%%row)
        %assign %%row %%row + 1
    %endrep
%endmacro

%macro TURN_8_BY_16 1                   ; eight rows from rax, into the half of each buffered line at %1
    lea     r10, [rax + 4*r8]
    %assign %%quarter 0
    %rep 4
        TURN_8_BY_4 16 * %%quarter, %1 + 4 * LINE * %%quarter
        %assign %%quarter %%quarter + 1
    %endrep
%endmacro

%macro STORE_TILE 1-2                   ; to rax, with this instruction; %2 prefetches the next tile's lines
    %assign %%row 0
    %rep TILE
        vmovaps ymm0, [rsp + LOCALS + %%row * LINE]
        vmovaps ymm1, [rsp + LOCALS + %%row * LINE + 32]
        %if %0 == 2
            %2  [rax + r10 + LINE - 1]
        %endif
        %1      [rax], ymm0
        %1      [rax + 32], ymm1
        add     rax, r9
        %assign %%row %%row + 1
    %endrep
%endmacro

; rsi, rdx = the strip's start in src and dst; rdi = rows of src after the strip; r14 = the last tile's column.
; rcx = this tile's column; r8, r9 = the bytes from one row to the next in src and in dst.
%macro TRANSPOSE_PLANE 0
    mov     rax, [rsp + walk.across]
    mov     r14, [rsp + shape.extent + 8*rax]
    mov     r9, [rsp + shape.dst_stride + 8*rax]
    shl     r8, 2
    shl     r9, 2
    lea     r11, [r8 + 2*r8]
    sub     r14, TILE
    sub     rdi, TILE
%%strip:
    xor     ecx, ecx
    mov     r15, rdx                    ; non-temporal if dst is large, and every line of the strip is whole
    or      r15, r9
    test    r15b, LINE - 1
    mov     r15d, 0
    cmovz   r15, r13
%%tile:
    lea     rax, [rsi + 4*rcx]
    TURN_8_BY_16 0
    lea     rax, [rax + 8*r8]
    TURN_8_BY_16 32
    mov     rax, rcx
    imul    rax, r9
    add     rax, rdx
    test    r15, r15
    jz      %%ordinary
    STORE_TILE vmovntps
    jmp     %%stored
%%ordinary:
    imul    r10, r9, TILE
    STORE_TILE vmovups, prefetcht1
%%stored:
    cmp     rcx, r14
    je      %%strip_done
    add     rcx, TILE
    cmp     rcx, r14
    cmova   rcx, r14
    jmp     %%tile

%%strip_done:                           ; on to dst's next line boundary, or to the last strip
    mov     ecx, edx
    not     ecx
    and     ecx, LINE - 1
    shr     ecx, 2
    inc     ecx
    cmp     rcx, rdi
    cmova   rcx, rdi
    sub     rdi, rcx
    lea     rdx, [rdx + 4*rcx]
    imul    rcx, r8
    add     rsi, rcx
    test    rcx, rcx
    jnz     %%strip
%endmacro
