; void fusion(size_t n, const float *const x[4], float *const y[4], const isalab_shape *shape, int formulas):
; four statements from four arrays into four. isalab/fusion.h is the contract, and shape.inc has the structs.
;
; Arguments:    rdi = n, rsi = x, rdx = y, rcx = shape, r8d = formulas (0 for reads, 1 for writes).
; The planner's walk merges the dimensions and gives each row's start, which leaves you the loop along a row.
; Its macros save rbx and r12 to r15 for you; WALK_ON may change every other register but rbp and rsp.
; If you use ymm or zmm registers, put vzeroupper before it.

%include "variant.inc"
%include "shape.inc"

; The workload, the type, the name, and the CPU flags that the code needs.
VARIANT fusion, f32, your_name, "avx", about="One element an iteration."
    ENTER_WALK 0
    mov     rbx, rsi
    mov     r12, rdx
    mov     r13d, r8d
    BEGIN_WALK rcx, 0
.row:
    WALK_ON .done
    mov     rsi, [rsp + walk.src]
    mov     rdx, [rsp + walk.dst]
    mov     rcx, [rsp + shape.extent]   ; a row is never empty

    ; A vector loop for rows with strides of 1 goes here.

.element:
    %assign k 0
    %rep 4                              ; xmm0 to xmm3 = x1 to x4
        mov     rax, [rbx + 8*k]
        vmovss  xmm %+ k, [rax + 4*rsi]
        %assign k k + 1
    %endrep
    test    r13d, r13d
    jnz     .writes
    vaddss  xmm4, xmm0, xmm1
    vaddss  xmm4, xmm4, xmm3
    vsubss  xmm6, xmm4, xmm2            ; y3 = x1 + x2 + x4 - x3
    vaddss  xmm4, xmm4, xmm2            ; y1 = x1 + x2 + x4 + x3
    vmulss  xmm0, xmm0, xmm1
    vmulss  xmm2, xmm2, xmm3
    vmulss  xmm5, xmm0, xmm2            ; y2 = x1 * x2 * x3 * x4
    vaddss  xmm7, xmm0, xmm2            ; y4 = x1 * x2 + x3 * x4
    jmp     .store
.writes:
    vaddss  xmm4, xmm0, xmm2            ; y1 = x1 + x3
    vaddss  xmm5, xmm1, xmm3            ; y2 = x2 + x4
    vaddss  xmm6, xmm4, xmm3            ; y3 = y1 + x4
    vaddss  xmm7, xmm5, xmm6            ; y4 = y2 + y3
.store:
    %rep 4                              ; k goes on from 4
        mov     rax, [r12 + 8*(k - 4)]
        vmovss  [rax + 4*rdx], xmm %+ k
        %assign k k + 1
    %endrep
    add     rsi, [rsp + shape.src_stride]
    add     rdx, [rsp + shape.dst_stride]
    dec     rcx
    jnz     .element
    jmp     .row
.done:
    LEAVE_WALK
    ret
