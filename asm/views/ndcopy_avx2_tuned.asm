; The tuned ndcopy in YMM registers. The planner merges the dimensions, and what is left takes one of four paths:
;
;   long runs                    the tuned copy (copy_tuned.inc), or a cache line at a time
;   transposed planes            tiles of 16 by 16, turned in registers (ndcopy_tiles.inc)
;   dst can take vectors         blocks that fit in the L1 cache, copied by tables (ndcopy_blocks.inc)
;   the rest, and small views    a loop for each dimension (ndcopy_loops.inc)
;
; rbx = src, r12 = dst, r13 = all ones if dst is too large for the cache, and otherwise 0; r14 = n; r15 = the shape.
%include "variant.inc"
%include "shape.inc"

%define VECTOR 32                       ; as in copy_avx2_tuned.asm
%define STREAMS 8
%define AHEAD 512
%define PREFETCH prefetcht1
%include "copy_tuned.inc"
%include "ndcopy_rows.inc"
%include "ndcopy_tiles.inc"
%include "ndcopy_blocks.inc"
%include "ndcopy_loops.inc"

; In elements. Smaller views did not repay each step of planning, among random ones on a Zen 4.
%define MERGE_FROM 1024
%define BLOCKS_FROM 32768
%define SHORT_ROW_BLOCKS_FROM 4096      ; where the loops would be slow, with rows shorter than a vector
%define LONG_ROW 32                     ; the loops' work between rows is then a small part
%define LONG_RUN 512                    ; the ends of a run cannot be non-temporal
%define RUN_AHEAD 2048                  ; bytes: the prefetch distance in a long run

; Sets rsi and rdx to where it begins in src and dst, and rdi to the length of a row.
%macro NEXT_ROW_OR_PLANE 0
    vzeroupper
    WALK_ON .done
    mov     rsi, [rsp + walk.src]
    mov     rdx, [rsp + walk.dst]
    lea     rsi, [rbx + 4*rsi]
    lea     rdx, [r12 + 4*rdx]
    mov     rdi, [rsp + shape.extent]
%endmacro

%macro STREAM_RUN 0                     ; with non-temporal stores for all but its ends; r8 = its length
    imul    r9, [rsp + shape.dst_stride + 8], 4
    add     r9, rdx                     ; the next run, as a rule: its ends will be read before they are written
    prefetcht1 [r9]
    prefetcht1 [r9 + 4*rdi - 1]
    mov     r8, rdi
    xor     ecx, ecx
    TO_FIRST_LINE rdi
    STORE_ROW RUN
    TO_FIRST_LINE rcx
    lea     rdi, [r8 - LINE / 4]
%%line:
    PREFETCH [rsi + 4*rcx + RUN_AHEAD]
    MOVE_LINE vmovntps, 4*rcx
    add     rcx, LINE / 4
    cmp     rcx, rdi
    jbe     %%line
    mov     rdi, r8
    STORE_ROW RUN
%endmacro

VARIANT ndcopy, f32, avx2_tuned, "avx2", role=tuned, rung=90, about="Planned from the strides: whole cache lines along rows, tiles turned in registers, or blocks copied by tables."
    ENTER_WALK BLOCKS_BYTES             ; the other paths need less
    mov     rbx, rsi
    mov     r12, rdx
    mov     r14, rdi
    mov     r15, rcx
    test    r14, r14
    jz      .done
    cmp     r14, MERGE_FROM
    jb      .loops
    cmp     r14, NON_TEMPORAL_FROM / 4
    sbb     r13, r13
    not     r13
    BEGIN_WALK r15, TILE
    mov     rax, [rsp + walk.across]
    test    rax, rax
    jnz     .has_planes
    cmp     qword [rsp + shape.src_stride], 1
    jne     .blocks
    cmp     qword [rsp + shape.dst_stride], 1
    jne     .blocks
    cmp     qword [rsp + shape.index], 0
    jne     .loops
    cmp     qword [rsp + shape.extent], LONG_RUN
    jb      .blocks

.run:
    NEXT_ROW_OR_PLANE
    cmp     qword [rsp + shape.rank], 1
    je      .copy
    test    r13, r13
    jz      .copy
    STREAM_RUN
    jmp     .run
.copy:
    call    copy_run
    jmp     .run

.has_planes:                            ; tiles can stream only rows that begin on a line, and blocks any
    imul    rax, [rsp + shape.dst_stride + 8*rax], 4
    or      rax, r12
    and     rax, r13
    test    al, LINE - 1
    jnz     .blocks
.plane:
    NEXT_ROW_OR_PLANE
    mov     r8, [rsp + shape.src_stride]
    TRANSPOSE_PLANE
    jmp     .plane

.blocks:
    mov     eax, BLOCKS_FROM
    mov     ecx, SHORT_ROW_BLOCKS_FROM
    cmp     qword [r15 + shape.extent], 8
    cmovb   eax, ecx
    cmp     r14, rax
    jb      .either_order
    COPY_IN_BLOCKS .either_order

.either_order:                          ; the merged shape's, if its rows are long, and denser in src
    mov     rax, [rsp + shape.src_stride]
    cmp     rax, [r15 + shape.src_stride]
    jae     .loops
    cmp     qword [rsp + shape.extent], LONG_ROW
    cmovae  r15, rsp
.loops:
    COPY_IN_LOOPS

.done:
    sfence
    vzeroupper
    LEAVE_WALK
    ret

copy_run:
    COPY_TUNED
