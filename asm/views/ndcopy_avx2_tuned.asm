; The tuned ndcopy in YMM registers. The planner merges the dimensions and walks over all but one or two of
; them, and what is left takes one of four paths:
;
;   one run              the tuned copy (copy_tuned.inc)
;   rows that are runs   a cache line at a time
;   a transposed plane   tiles of 16 by 16 (ndcopy_tiles.inc)
;   any other row        an element at a time
;
; rbx = src, r12 = dst, r13 = all ones if dst is too large for the cache, and otherwise 0.
; For each row or plane: rsi and rdx = where it begins in src and dst, rdi = the length of a row.
%include "variant.inc"
%include "shape.inc"

%define VECTOR 32                       ; as in copy_avx2_tuned.asm
%define STREAMS 8
%define L3_STREAMS 4
%define LINES 1
%define AHEAD 512
%define PREFETCH prefetcht1
%include "copy_tuned.inc"
%include "ndcopy_tiles.inc"

%define LONG_ROW 2048                   ; bytes; the ends of a row cannot be non-temporal
%define ROW_AHEAD 2048                  ; the prefetch distance in a long row
%define STEPS_AHEAD 4                   ; of the outermost dimension, for short rows

VARIANT ndcopy, f32, avx2_tuned, "avx2", role=tuned, rung=90, about="Planned from the strides: whole cache lines along rows, or 16 by 16 tiles turned in registers."
    ENTER_WALK TILE_BYTES
    mov     rbx, rsi
    mov     r12, rdx
    cmp     rdi, NON_TEMPORAL_FROM / 4
    sbb     r13, r13
    not     r13
    BEGIN_WALK rcx, TILE

.next:
    vzeroupper
    WALK_ON .done
    mov     rsi, [rsp + walk.src]
    mov     rdx, [rsp + walk.dst]
    lea     rsi, [rbx + 4*rsi]
    lea     rdx, [r12 + 4*rdx]
    mov     rdi, [rsp + shape.extent]
    mov     r8, [rsp + shape.src_stride]
    mov     r9, [rsp + shape.dst_stride]
    mov     r10, [rsp + shape.index]
    cmp     qword [rsp + walk.across], 0
    jne     .plane
    test    r10, r10
    jnz     .gather
    cmp     r8, 1
    jne     .element
    cmp     r9, 1
    jne     .element
    mov     r10, [rsp + shape.rank]
    dec     r10
    jz      .run
    lea     rax, [4*rdi]
    cmp     rax, LONG_ROW
    jb      .short_row
    test    r13, r13
    jnz     .stream
.run:
    call    copy_run
    jmp     .next

.short_row:                             ; too short for the hardware's prefetcher to follow
    imul    r8, [rsp + shape.src_stride + 8*r10], 4 * STEPS_AHEAD
    imul    r9, [rsp + shape.dst_stride + 8*r10], 4 * STEPS_AHEAD
    add     r8, rsi
    add     r9, rdx
    add     rax, LINE - 4
.later_line:
    prefetcht1 [r8 + rax - LINE]
    prefetcht1 [r9 + rax - LINE]
    sub     rax, LINE
    jns     .later_line
    jmp     .run

.stream:                                ; rdi = bytes left
    mov     rdi, rax
    imul    r9, [rsp + shape.dst_stride + 8], 4
    add     r9, rdx                     ; the next row, as a rule: its ends will be read before they are written
    prefetcht1 [r9]
    prefetcht1 [r9 + rdi - 1]
.head:                                  ; up to a line of dst, and no further
    test    dl, LINE - 1
    jz      .line
    mov     eax, [rsi]
    mov     [rdx], eax
    ADVANCE 4
    sub     rdi, 4
    jmp     .head
.line:
    PREFETCH [rsi + ROW_AHEAD]
    MOVE_LINE vmovntps, 0
    ADVANCE LINE
    sub     rdi, LINE
    cmp     rdi, LINE
    jae     .line
    shr     rdi, 2                      ; the tail
    jz      .next
    mov     r9d, 1

.element:
    mov     eax, [rsi]
    mov     [rdx], eax
    lea     rsi, [rsi + 4*r8]
    lea     rdx, [rdx + 4*r9]
    dec     rdi
    jnz     .element
    jmp     .next

.gather:                                ; a row that is read in any order comes faster if it is fetched in order
    xor     eax, eax
    cmp     r8, 1
    jne     .gather_one
.fetch:
    prefetcht1 [rsi + 4*rax]
    add     rax, LINE / 4
    cmp     rax, rdi
    jb      .fetch
align 32
.gather_one:
    mov     eax, [r10]
    imul    rax, r8
    mov     eax, [rsi + 4*rax]
    mov     [rdx], eax
    add     r10, 4
    lea     rdx, [rdx + 4*r9]
    dec     rdi
    jnz     .gather_one
    jmp     .next

.plane:
    TRANSPOSE_PLANE
    jmp     .next

.done:
    sfence
    LEAVE_WALK
    ret

copy_run:
    COPY_TUNED
