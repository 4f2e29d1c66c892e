; The tuned fusion in YMM registers.
;
; From c/views/fusion_O2.c:
;   - The planner merges the dimensions, so a dense array of any rank is one long row.
;   - A step is a whole cache line of each array. Eight arrays that begin at the same offset in a page compete
;     for one set of the L1 cache, and this way each line is needed only once.
;   - Large outputs use non-temporal stores, which do not first read the line that they overwrite: 8 arrays
;     cross the memory bus, and not 12. That needs all four y equally far from a line's start.
;
; rbx = the list x, r12 = the list y, r13 = formulas, r14 = n.
; In a row: r8..r11 = x1..x4; rsi, rdx, rdi, r15 = y1..y4; rcx = an offset in bytes, rax = the last line's.
%include "variant.inc"
%include "shape.inc"

%define VECTOR 32
%include "streams.inc"
%define AHEAD 1024                      ; bytes
%define LONG_ROW 512                    ; elements; the ends of a row are ordinary stores

; From x1..x4 in registers 0..3 to y1..y4 in registers %4..%4+3. %1 is ps or ss, and %2 is ymm or xmm.
%macro STATEMENTS 4
    %assign %%y1 %4
    %assign %%y2 %4 + 1
    %assign %%y3 %4 + 2
    %assign %%y4 %4 + 3
    %define R(k) %2 %+ k
    %ifidn %3, reads
        vadd%1  R(%%y1), R(0), R(1)                 ; x1 + x2
        vmul%1  R(%%y2), R(0), R(1)                 ; x1 * x2
        vsub%1  R(%%y3), R(%%y1), R(2)
        vadd%1  R(%%y3), R(%%y3), R(3)              ; y3 = x1 + x2 - x3 + x4
        vadd%1  R(%%y1), R(%%y1), R(2)
        vadd%1  R(%%y1), R(%%y1), R(3)              ; y1 = x1 + x2 + x3 + x4
        vmul%1  R(%%y4), R(2), R(3)
        vadd%1  R(%%y4), R(%%y4), R(%%y2)           ; y4 = x1 * x2 + x3 * x4
        vmul%1  R(%%y2), R(%%y2), R(2)
        vmul%1  R(%%y2), R(%%y2), R(3)              ; y2 = x1 * x2 * x3 * x4
    %else
        vadd%1  R(%%y1), R(0), R(2)                 ; y1 = x1 + x3
        vadd%1  R(%%y2), R(1), R(3)                 ; y2 = x2 + x4
        vadd%1  R(%%y3), R(%%y1), R(3)              ; y3 = y1 + x4
        vadd%1  R(%%y4), R(%%y2), R(%%y3)           ; y4 = y2 + y3
    %endif
%endmacro

%macro LOAD_X 3                         ; the instruction, ymm or xmm, the offset
    %1      %{2}0, [r8 + %3]
    %1      %{2}1, [r9 + %3]
    %1      %{2}2, [r10 + %3]
    %1      %{2}3, [r11 + %3]
%endmacro

%macro ONE_LINE 3                       ; the formulas, the store instruction, the offset
    LOAD_X  vmovups, ymm, %3
    STATEMENTS ps, ymm, %1, 4
    LOAD_X  vmovups, ymm, %3 + 32
    STATEMENTS ps, ymm, %1, 8
    %2      [rsi + %3], ymm4
    %2      [rsi + %3 + 32], ymm8
    %2      [rdx + %3], ymm5
    %2      [rdx + %3 + 32], ymm9
    %2      [rdi + %3], ymm6
    %2      [rdi + %3 + 32], ymm10
    %2      [r15 + %3], ymm7
    %2      [r15 + %3 + 32], ymm11
%endmacro

%macro WHOLE_LINES 2                    ; from rcx, while it is at most rax
    jmp     %%test
align 32
%%line:
    prefetcht1 [r8 + rcx + AHEAD]
    prefetcht1 [r9 + rcx + AHEAD]
    prefetcht1 [r10 + rcx + AHEAD]
    prefetcht1 [r11 + rcx + AHEAD]
    ONE_LINE %1, %2, rcx
    add     rcx, LINE
%%test:
    cmp     rcx, rax
    jbe     %%line
%endmacro

; The first and last 16 elements are done however they lie, and overlap the whole lines between them.
%macro ROW 1
    mov     rax, [rsp + shape.extent]
    xor     ecx, ecx
    cmp     rax, LINE / 4
    jb      %%elements
    cmp     qword [rsp + shape.src_stride], 1
    jne     %%elements
    cmp     qword [rsp + shape.dst_stride], 1
    jne     %%elements
    lea     rax, [4*rax - LINE]
    ONE_LINE %1, vmovups, 0
    ONE_LINE %1, vmovups, rax
    mov     ecx, esi
    not     ecx
    and     ecx, LINE - 1
    inc     ecx                         ; bytes to y1's next line
    cmp     byte [rsp + LOCALS], 0
    je      %%ordinary
    WHOLE_LINES %1, vmovntps
    jmp     .next
%%ordinary:
    WHOLE_LINES %1, vmovups
    jmp     .next

%%elements:                             ; rcx and r14 count elements of x and of y
    xor     r14d, r14d
%%element:
    LOAD_X  vmovss, xmm, 4*rcx
    STATEMENTS ss, xmm, %1, 4
    vmovss  [rsi + 4*r14], xmm4
    vmovss  [rdx + 4*r14], xmm5
    vmovss  [rdi + 4*r14], xmm6
    vmovss  [r15 + 4*r14], xmm7
    add     rcx, [rsp + shape.src_stride]
    add     r14, [rsp + shape.dst_stride]
    dec     rax
    jnz     %%element
    jmp     .next
%endmacro

%macro POINT_AT_ROW 6                   ; the list, the row's offset, four registers
    imul    rax, [rsp + %2], 4
    %assign %%k 0
    %xdefine %%list %1
    %rep 4
        mov     %3, [%%list + 8 * %%k]
        add     %3, rax
        %rotate 1
        %assign %%k %%k + 1
    %endrep
%endmacro

VARIANT fusion, f32, avx2_tuned, "avx2", role=tuned, rung=90, about="Fused, with the dimensions merged: a cache line of each array a step, and non-temporal stores."
    ENTER_WALK 64
    mov     r14, rdi
    mov     rbx, rsi
    mov     r12, rdx
    mov     r13d, r8d
    BEGIN_WALK rcx, 0

    xor     ecx, ecx                    ; the byte at LOCALS says whether stores are non-temporal
    %assign k 1
    %rep 3
        mov     eax, [r12 + 8 * k]
        xor     eax, [r12]
        or      ecx, eax
        %assign k k + 1
    %endrep
    test    cl, LINE - 1
    setz    al
    cmp     r14, NON_TEMPORAL_FROM / 16
    setae   cl
    and     al, cl
    cmp     qword [rsp + shape.extent], LONG_ROW
    setae   cl
    and     al, cl
    mov     [rsp + LOCALS], al

.next:
    vzeroupper
    WALK_ON .done
    POINT_AT_ROW rbx, walk.src, r8, r9, r10, r11
    POINT_AT_ROW r12, walk.dst, rsi, rdx, rdi, r15
    test    r13d, r13d
    jnz     .writes
    ROW     reads
.writes:
    ROW     writes

.done:
    sfence
    LEAVE_WALK
    ret
