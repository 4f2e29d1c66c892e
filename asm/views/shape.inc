; The structs of isalab/shape.h and isalab/plan.h, and the planner's walk, for NASM kernels.

%ifndef SHAPE_INC
%define SHAPE_INC

struc shape
    .rank:          resq 1
    .extent:        resq 5
    .src_stride:    resq 5              ; in elements, not bytes
    .dst_stride:    resq 5
    .index:         resq 5
endstruc

struc walk
    .merged:        resb shape_size
    .across:        resq 1
    .src:           resq 1
    .dst:           resq 1
    .private:       resq 6
endstruc

extern isalab_begin_walk, isalab_walk_on

; A walk calls C, so what must last goes in the registers that C preserves. ENTER_WALK saves them, and makes
; room for a walk at rsp and for %1 more bytes, a multiple of 64, at rsp + LOCALS. rsp is then on a cache line.
%define LOCALS 256
%macro ENTER_WALK 1
    push    rbp
    mov     rbp, rsp
    push    rbx
    push    r12
    push    r13
    push    r14
    push    r15
    sub     rsp, LOCALS + %1
    and     rsp, -64
%endmacro

%macro BEGIN_WALK 2                     ; the shape; a tile's side, or 0 for rows alone
    mov     rsi, %1
    mov     edx, %2
    mov     rdi, rsp
    call    isalab_begin_walk wrt ..plt
%endmacro

%macro WALK_ON 1                        ; jumps to %1 if no row or plane is left
    mov     rdi, rsp
    call    isalab_walk_on wrt ..plt
    test    al, al
    jz      %1
%endmacro

%macro LEAVE_WALK 0
    lea     rsp, [rbp - 40]
    pop     r15
    pop     r14
    pop     r13
    pop     r12
    pop     rbx
    pop     rbp
%endmacro

%endif
