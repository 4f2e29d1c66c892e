; void inc(size_t n, const double *S, double *V, const isalab_tasks *tasks): V[g_i, g_j] += S_t[i, j] for every
; task. isalab/inc.h is the contract, and tasks.inc has the structs.
;
; Arguments:    rdi = n, rsi = S, rdx = V, rcx = tasks.
; Registers:    rbp = the task's number, r8 = the task, r9 and r10 = the start and end of its cuts,
;               r11 = the cut across, r12 = the column, r13 = the cut down.
; If you use ymm or zmm registers, put vzeroupper before the ret.

%include "variant.inc"
%include "tasks.inc"

; The workload, the type, the name, and the CPU flags that the code needs, such as "avx2".
VARIANT inc, f64, your_name, "", about="One element an iteration."
    push    rbp
    push    r12
    push    r13
    push    r14
    push    r15
    mov     rbp, -1
.task:
    inc     rbp
    cmp     rbp, [rcx + tasks.count]
    je      .done
    imul    r8, rbp, task_size
    add     r8, [rcx + tasks.task]
    mov     r9d, [r8 + task.first_cut]
    mov     r10d, [r8 + task.cuts]
    imul    r9, cut_size
    imul    r10, cut_size
    add     r9, [rcx + tasks.cut]
    add     r10, r9
    mov     r11, r9
.across:
    cmp     r11, r10                    ; a task may have no cuts
    je      .task
    mov     r12d, [r11 + cut.big]
.column:
    cmp     r12, [rcx + tasks.first_column]
    jb      .next_column                ; another thread's
    cmp     r12, [rcx + tasks.end_column]
    jae     .task
    mov     r14, r12
    imul    r14, [rcx + tasks.order]
    lea     r14, [rdx + 8*r14]          ; the column in V
    mov     r15d, r12d
    sub     r15d, [r11 + cut.big]
    add     r15d, [r11 + cut.small]     ; j
    mov     eax, [r8 + task.size]
    imul    r15, rax
    add     r15, [r8 + task.first_element]
    lea     r15, [rsi + 8*r15]          ; and in S
    mov     r13, r9
.down:
    mov     eax, [r13 + cut.big]        ; the row
    mov     edi, [r13 + cut.length]     ; never 0

    ; A vector loop along the cut goes here.

.element:
    movsd   xmm0, [r14 + 8*rax]
    addsd   xmm0, [r15]
    movsd   [r14 + 8*rax], xmm0
    add     r15, 8
    inc     eax
    dec     edi
    jnz     .element
    add     r13, cut_size
    cmp     r13, r10
    jb      .down
.next_column:
    inc     r12d
    mov     eax, [r11 + cut.big]
    add     eax, [r11 + cut.length]
    cmp     r12d, eax
    jb      .column
    add     r11, cut_size
    jmp     .across
.done:
    pop     r15
    pop     r14
    pop     r13
    pop     r12
    pop     rbp
    ret
