; void ndcopy(size_t n, const float *src, float *dst, const isalab_shape *shape): dst = src over two strided
; views. isalab/ndcopy.h is the contract, and shape.inc has the structs.
;
; Arguments:    rdi = n, rsi = src, rdx = dst, rcx = shape.
; The planner's walk merges the dimensions and gives each row's start, which leaves you the loop along a row.
; Its macros save rbx and r12 to r15 for you; WALK_ON may change every other register but rbp and rsp.
; If you use ymm or zmm registers, put vzeroupper before it.

%include "variant.inc"
%include "shape.inc"

; The workload, the type, the name, and the CPU flags that the code needs, such as "avx2".
VARIANT ndcopy, f32, your_name, "", about="One element an iteration."
    ENTER_WALK 0
    mov     rbx, rsi
    mov     r12, rdx
    BEGIN_WALK rcx, 0
.row:
    WALK_ON .done
    mov     r10, [rsp + shape.index]    ; or 0
    mov     rdx, [rsp + walk.dst]
    xor     ecx, ecx                    ; i = 0; a row is never empty

    ; A vector loop for rows with strides of 1 and no index goes here.

.element:
    mov     rax, rcx
    test    r10, r10
    jz      .located
    mov     eax, [r10 + 4*rcx]          ; index[0][i]
.located:
    imul    rax, [rsp + shape.src_stride]
    add     rax, [rsp + walk.src]
    mov     eax, [rbx + 4*rax]
    mov     [r12 + 4*rdx], eax
    add     rdx, [rsp + shape.dst_stride]
    inc     rcx
    cmp     rcx, [rsp + shape.extent]
    jb      .element
    jmp     .row
.done:
    LEAVE_WALK
    ret
