; The micro-kernel of c/matmul/matmul_amx.c, which says how six BF16 products make one of f32.
;
; AMX has eight tile registers of 16 rows by 64 bytes. One tdpbf16ps adds 16 by 32 of A times 32 by 16 of B to a tile of
; sums, in 16 cycles. Four tiles hold 32 by 32 sums, two hold a part of A, and two a part of B.
;
; rdi = the struct amx_call, rsi = A's parts, rdx = B's parts, rcx = steps left, rax = words in a tile's row,
; r8, r9 = the rows of C to prefetch and their stride, r10, r11 = the same for the next rows of A.
; A tile's address is a start and a scaled stride. Without the scale, NASM may exchange the two.
%include "variant.inc"

struc call                                          ; as in c/matmul/matmul_amx.c
    .steps:         resq 1
    .a:             resq 1
    .b:             resq 1
    .sums:          resq 1
    .c:             resq 1
    .c_stride:      resq 1
    .ahead:         resq 1
    .ahead_stride:  resq 1
endstruc

%assign ROW 64
%assign TILE 16 * ROW
%assign PART 2 * TILE                               ; a step has three parts, of two tiles each
%assign STEP 3 * PART

; The part of A times the part of B: each of two tiles by each of two.
%macro PRODUCTS 0
    tdpbf16ps       tmm0, tmm4, tmm6
    tdpbf16ps       tmm1, tmm4, tmm7
    tdpbf16ps       tmm2, tmm5, tmm6
    tdpbf16ps       tmm3, tmm5, tmm7
%endmacro

; The same products, after which the part of A at this offset is in place. Tile registers are not renamed, so each is loaded
; as soon as its last product has begun.
%macro THEN_A 1
    tdpbf16ps       tmm0, tmm4, tmm6
    tdpbf16ps       tmm1, tmm4, tmm7
    tileloadd       tmm4, [rsi + 4 * rax + %1]
    tdpbf16ps       tmm2, tmm5, tmm6
    tdpbf16ps       tmm3, tmm5, tmm7
    tileloadd       tmm5, [rsi + 4 * rax + %1 + TILE]
%endmacro

; Likewise for B, which passes through L1 only once: the hint t1 keeps it from pushing A out.
%macro THEN_B 1
    tdpbf16ps       tmm0, tmm4, tmm6
    tdpbf16ps       tmm2, tmm5, tmm6
    tileloaddt1     tmm6, [rdx + 4 * rax + %1]
    tdpbf16ps       tmm1, tmm4, tmm7
    tdpbf16ps       tmm3, tmm5, tmm7
    tileloaddt1     tmm7, [rdx + 4 * rax + %1 + TILE]
%endmacro

; A row of the tile of C is 128 bytes, which may touch three lines. A burst of prefetches would stall the core.
%macro PREFETCH_C 0
    prefetcht1      [r8]
    prefetcht1      [r8 + 64]
    prefetcht1      [r8 + 127]
    add             r8, r9
%endmacro

%macro PREFETCH_A 1
    prefetcht1      [r10 + %1 * r11]
    prefetcht1      [r10 + %1 * r11 + 64]
%endmacro

%macro FUNCTION 1
    global %1:function hidden
    %1:
%endmacro

FUNCTION matmul_amx_tile
    mov             rcx, [rdi + call.steps]
    mov             rsi, [rdi + call.a]
    mov             rdx, [rdi + call.b]
    mov             r8, [rdi + call.c]
    mov             r9, [rdi + call.c_stride]
    mov             r10, [rdi + call.ahead]
    mov             r11, [rdi + call.ahead_stride]
    mov             eax, ROW / 4
    tilezero        tmm0
    tilezero        tmm1
    tilezero        tmm2
    tilezero        tmm3
.step:                                              ; in this order, each product but the first changes one operand
    tileloadd       tmm4, [rsi + 4 * rax + 2 * PART]
    tileloaddt1     tmm6, [rdx + 4 * rax]
    tileloaddt1     tmm7, [rdx + 4 * rax + TILE]
    tileloadd       tmm5, [rsi + 4 * rax + 2 * PART + TILE]
    THEN_A          PART                            ; a2 b0
    PREFETCH_C
    PREFETCH_A      0
    THEN_A          0                               ; a1 b0
    PREFETCH_C
    THEN_B          2 * PART                        ; a0 b0
    PREFETCH_A      1
    THEN_B          PART                            ; a0 b2
    PREFETCH_C
    THEN_A          PART                            ; a0 b1
    PREFETCH_C
    PREFETCH_A      2
    PRODUCTS                                        ; a1 b1
    add             rsi, STEP
    add             rdx, STEP
    sub             r10, -128                       ; the 32 floats of a step
    dec             rcx
    jnz             .step

    mov             rdx, [rdi + call.sums]
    mov             eax, 2 * ROW / 4
    tilestored      [rdx + 4 * rax], tmm0
    tilestored      [rdx + 4 * rax + ROW], tmm1
    tilestored      [rdx + 4 * rax + 2 * TILE], tmm2
    tilestored      [rdx + 4 * rax + 2 * TILE + ROW], tmm3
    ret

; rsi times the 24 products of a step, on four tiles from rdi that are loaded only once: the most that the unit can do.
FUNCTION matmul_amx_bare
    imul            rsi, 6
    mov             eax, ROW / 4
    tileloadd       tmm4, [rdi + 4 * rax]
    tileloadd       tmm5, [rdi + 4 * rax + TILE]
    tileloadd       tmm6, [rdi + 4 * rax + 2 * TILE]
    tileloadd       tmm7, [rdi + 4 * rax + 3 * TILE]
.products:
    PRODUCTS
    dec             rsi
    jnz             .products
    ret

FUNCTION matmul_amx_begin
    ldtilecfg       [shapes]
    ret

; A thread that keeps its tiles has 8 KB more to save at every switch.
FUNCTION matmul_amx_end
    tilerelease
    ret

section .rodata align=64
shapes:
    db              1                               ; the palette: eight tiles
    times 15 db     0
    times 8 dw      ROW                             ; the bytes in each tile's rows
    times 8 dw      0
    times 8 db      16                              ; and its rows
    times 8 db      0
