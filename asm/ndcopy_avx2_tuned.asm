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
%define LINES 1
%define AHEAD 512
%define PREFETCH prefetcht1
%include "copy_tuned.inc"
%include "ndcopy_tiles.inc"

; Bytes. The ends of a row are ordinary stores, and mixing the two kinds in a line is slow.
%define LONG_ROW 2048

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
    cmp     qword [rsp + shape.rank], 1
    je      .cached
    lea     rax, [4*rdi]
    and     rax, r13
    cmp     rax, LONG_ROW
    jae     .stream
.cached:                                ; or so long that the copy will stream it by itself
    call    copy_run
    jmp     .next

.stream:                                ; rcx = the offset of a whole line of dst
    shl     rdi, 2
    mov     ecx, edx
    neg     ecx
    and     ecx, LINE - 1
    jz      .aligned
    MOVE_LINE vmovups, 0
.aligned:
    sub     rdi, LINE
.line:
    PREFETCH [rsi + rcx + 4 * AHEAD]
    MOVE_LINE vmovntps, rcx
    add     rcx, LINE
    cmp     rcx, rdi
    jbe     .line
    sub     rcx, LINE
    cmp     rcx, rdi
    je      .next
    MOVE_LINE vmovups, rdi
    jmp     .next

.element:
    mov     eax, [rsi]
    mov     [rdx], eax
    lea     rsi, [rsi + 4*r8]
    lea     rdx, [rdx + 4*r9]
    dec     rdi
    jnz     .element
    jmp     .next

.gather:
    mov     eax, [r10]
    imul    rax, r8
    mov     eax, [rsi + 4*rax]
    mov     [rdx], eax
    add     r10, 4
    lea     rdx, [rdx + 4*r9]
    dec     rdi
    jnz     .gather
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
