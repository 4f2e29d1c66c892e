; The general path of ndcopy_avx2_tuned.asm: the planner's blocks (isalab/blocks.h), a row at a time. While one
; block is copied, the next is prefetched, since the hardware cannot follow so many short runs.
;
; rbx = src, r12 = dst, r13 = the row's number, r14 = the next entry of src_lines to prefetch,
; r15 = where the next block begins in src. The rest are as in ndcopy_rows.inc.
%include "blocks.inc"

; On the stack.
%define BUFFER rsp + LOCALS
%define ORIGIN BUFFER + 4 * MOST_BUFFERED           ; where this block is read from: in src, or the buffer
%define PLAN ORIGIN + 8
%define NOW PLAN + blocks.now
%define NEXT PLAN + blocks.next
%define BLOCKS_BYTES (4 * MOST_BUFFERED + 8 + blocks_size + LINE - 1) / LINE * LINE

; Sets ORIGIN, and fills the buffer if the planner asks for that.
; r8 = the span's number, r9 = the block's start in src, r10 = elements from there to src's end, r11 = a span's length.
%macro FIND_ORIGIN 0
    mov     r8, [NOW + block.src]
    lea     r9, [rbx + 4*r8]
    mov     [ORIGIN], r9
    cmp     qword [PLAN + blocks.buffering + buffering.count], 0
    je      %%done
    lea     rdx, [BUFFER]
    mov     [ORIGIN], rdx
    mov     r10, [PLAN + blocks.buffering + buffering.src_end]
    sub     r10, r8
    mov     r11, [PLAN + blocks.buffering + buffering.length]
    xor     r8d, r8d
%%span:
    mov     eax, [PLAN + blocks.buffering + buffering.at + 4*r8]
    lea     rsi, [r9 + 4*rax]
    mov     rdi, r10
    sub     rdi, rax
    jbe     %%next                      ; all of it is past the end
    cmp     rdi, r11
    cmova   rdi, r11
    xor     ecx, ecx
    STORE_ROW RUN
%%next:
    lea     rdx, [rdx + 4*r11]
    inc     r8
    cmp     r8, [PLAN + blocks.buffering + buffering.count]
    jb      %%span
%%done:
%endmacro

%macro SET_STEPS_OR_TABLE 1             ; r8 to r11, for this kind of row
    %if KIND_%1 == KIND_LISTED
        lea     r8, [PLAN + blocks.src_at]
    %elif KIND_%1 == KIND_STRIDED
        imul    r8, [PLAN + blocks.src_step], 4
        SET_STREAM_DISTANCES
    %endif
%endmacro

%macro FETCH_SRC_LINE 0
    mov     eax, [PLAN + blocks.src_lines + lines.at + 4*r14]
    prefetcht1 [r15 + 4*rax]
    inc     r14
%endmacro

; After r13 rows: prefetches what is left of their share of the next block, in both arrays.
%macro FETCH_SHARE 0
    mov     rdi, [PLAN + blocks.src_lines + lines.a_row]
    imul    rdi, r13
    cmp     r14, rdi
    jae     %%dst
%%src_line:
    FETCH_SRC_LINE
    cmp     r14, rdi
    jb      %%src_line
%%dst:
    mov     rcx, [PLAN + blocks.dst_lines + lines.a_row]
    neg     rcx                         ; it counts up to 0, from the end of the share at rdi
    jz      %%done
    mov     rdi, r13
    imul    rdi, [PLAN + blocks.dst_lines + lines.a_row]
    lea     rdi, [PLAN + blocks.dst_lines + lines.at + 4*rdi]
    mov     rdx, [NEXT + block.dst]
    lea     rdx, [r12 + 4*rdx]
%%dst_line:
    mov     eax, [rdi + 4*rcx]
    prefetcht1 [rdx + 4*rax]
    inc     rcx
    jnz     %%dst_line
%%done:
%endmacro

%macro FETCH_ENDS 0                     ; of this row in the next block, if ordinary stores will write them
    mov     eax, [PLAN + blocks.row_dst + 4*r13]
    add     rax, [NEXT + block.dst]
    cmp     qword [NEXT + block.before], 0
    jne     %%no_start
    prefetcht1 [r12 + 4*rax]
%%no_start:
    cmp     qword [NEXT + block.after], 0
    jne     %%no_end
    add     rax, [NEXT + block.length]
    prefetcht1 [r12 + 4*rax - 4]
%%no_end:
%endmacro

; Non-temporal stores must fill whole lines, and a row may begin anywhere. So each piece of a long row writes
; the lines that begin in it, and reaches into the next piece to finish its last. Only the two ends of the long
; row are left for ordinary stores.
%macro STREAM_ROW 1
    FETCH_ENDS
    cmp     qword [NOW + block.before], 0
    jne     %%lines
    TO_FIRST_LINE rdi
    STORE_ROW %1
%%lines:
    TO_FIRST_LINE rcx
    mov     rdi, [NOW + block.after]
    mov     eax, LINE / 4 - 1
    cmp     rdi, rax
    cmova   rdi, rax
    add     rdi, [NOW + block.length]
    sub     rdi, LINE / 4               ; the last element that may begin a whole line; it may be negative
    jmp     %%any_line
align 32
%%line:
    FETCH_SRC_LINE
    LOAD_8_%1
    vmovaps ymm2, ymm0
    add     rcx, 8
    LOAD_8_%1
    vmovntps [rdx + 4*rcx - 32], ymm2
    vmovntps [rdx + 4*rcx], ymm0
    add     rcx, 8
%%any_line:
    cmp     rcx, rdi
    jle     %%line
    cmp     rcx, [NOW + block.length]
    jae     %%done
    add     rdi, LINE / 4               ; the long row ends within this line
    STORE_ROW %1
%%done:
%endmacro

; If the rows are of this kind, and stream or not as %2 says, copies every block and goes to .done.
%macro IF_ROWS_ARE 3+                   ; %3 is the macro that copies one
    cmp     qword [PLAN + blocks.kind], KIND_%1
    jne     %%other
    cmp     qword [PLAN + blocks.streams], %2
    jne     %%other
%%block:
    vzeroupper
    lea     rdi, [PLAN]
    call    isalab_next_block wrt ..plt
    test    al, al
    jz      .done
    FIND_ORIGIN
    SET_STEPS_OR_TABLE %1
    mov     r15, [NEXT + block.src]
    lea     r15, [rbx + 4*r15]
    xor     r13d, r13d
    xor     r14d, r14d
%%row:
    mov     esi, [PLAN + blocks.row_src + 4*r13]
    shl     rsi, 2
    add     rsi, [ORIGIN]
    mov     edx, [PLAN + blocks.row_dst + 4*r13]
    add     rdx, [NOW + block.dst]
    lea     rdx, [r12 + 4*rdx]
    xor     ecx, ecx
    mov     rdi, [NOW + block.length]
    %3
    inc     r13
    FETCH_SHARE
    cmp     r13, [NOW + block.rows]
    jb      %%row
    jmp     %%block
%%other:
%endmacro

%macro COPY_IN_BLOCKS 1                 ; the merged shape at rsp; goes to %1 if the planner has no blocks for it
    lea     rdi, [PLAN]
    mov     rsi, rsp
    mov     edx, r13d
    and     edx, 1
    call    isalab_begin_blocks wrt ..plt
    test    al, al
    jz      %1
    IF_ROWS_ARE RUN, 0, STORE_ROW RUN
    IF_ROWS_ARE RUN, 1, STREAM_ROW RUN
    IF_ROWS_ARE STRIDED, 0, STORE_ROW STRIDED
    IF_ROWS_ARE STRIDED, 1, STREAM_ROW STRIDED
    IF_ROWS_ARE LISTED, 0, STORE_ROW LISTED
    IF_ROWS_ARE LISTED, 1, STREAM_ROW LISTED
%endmacro
