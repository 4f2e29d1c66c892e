; Shared by the tuned pack and inc: the order of the work. It differs from the plain loops in two ways.
;
;   - The big matrix is taken a strip of columns at a time, and every task does its part of a strip before the
;     next is begun. So the big matrix comes from memory once, and not once for each task that overlaps it.
;   - A task's cuts are turned into a flat list once for each strip. Every column is then one loop over that
;     list, with no short inner loop whose end must be predicted.
;
; The including file defines:
;
;   STEP         the most rows of a cut that one LIST_STEP takes
;   LISTS        how many lists the frame must hold, LIST_ROOM bytes apart
;   BEGIN_LIST   before the first LIST_STEP. It may change rcx.
;   LIST_STEP    adds rows to the list at rdi, and advances it by at most a cache line. edx = the first row in
;                the big matrix, esi = the same in the small one, eax = how many, up to STEP. It may change rcx.
;   COLUMN       one column: rsi = its start in the big matrix, rdx = in the small one. A single list runs from
;                rsp + LIST to [rsp + LIST_END]. It may change rax, rcx, rdx, rsi, rdi, r8 and r9.
;
; rbx = tasks, r12 = the task, r15 = the end of its cuts, r13 and r14 = the strip's first and end columns.
%include "tasks.inc"

; Columns. On Zen 5, 32 made the lists too often, and 1,024 columns of a large matrix did not stay in the cache.
%define STRIP 128
%define LIST_BYTES 4096                 ; a small part of the L1 cache; a longer task is listed in parts
%define LIST_ROOM (LIST_BYTES + 64)     ; the last step may pass the end

%define BIG 0                           ; the frame
%define SMALL 8
%define TASKS_END 16
%define ACROSS 24                       ; the first cut with a column in the strip
%define DOWN 32                         ; the next cut to list,
%define DOWN_DONE 40                    ; and how many of its rows are listed
%define FIRST_ROW 48                    ; of the list, in the small matrix
%define LIST_END 56
%define SPARE 64                        ; 64 bytes for the including file
%define LIST 128

%macro ENTER_STRIPS 2                   ; the big matrix, S
    push    rbx
    push    r12
    push    r13
    push    r14
    push    r15
    sub     rsp, LIST + LISTS*LIST_ROOM
    mov     [rsp + BIG], %1
    mov     [rsp + SMALL], %2
    mov     rbx, rcx
%endmacro

%macro LEAVE_STRIPS 0
    add     rsp, LIST + LISTS*LIST_ROOM
    pop     r15
    pop     r14
    pop     r13
    pop     r12
    pop     rbx
    vzeroupper
%endmacro

%macro CUT_END 2                        ; %1 = big + length of the cut at %2
    mov     %1, [%2 + cut.big]
    add     %1, [%2 + cut.length]
%endmacro

%macro WALK_STRIPS 0
    imul    rax, [rbx + tasks.count], task_size
    add     rax, [rbx + tasks.task]
    mov     [rsp + TASKS_END], rax
    mov     r14, [rbx + tasks.first_column]
.strip:
    mov     r13, r14
    add     r14, STRIP
    cmp     r14, [rbx + tasks.end_column]
    cmova   r14, [rbx + tasks.end_column]
    cmp     r13, r14
    jae     .done
    mov     r12, [rbx + tasks.task]
    sub     r12, task_size

.task:                                  ; the next with a column in this strip
    add     r12, task_size
    cmp     r12, [rsp + TASKS_END]
    je      .strip
    mov     r10d, [r12 + task.first_cut]
    mov     r15d, [r12 + task.cuts]
    test    r15d, r15d
    jz      .task
    imul    r10, cut_size
    add     r10, [rbx + tasks.cut]
    imul    r15, cut_size
    add     r15, r10
    CUT_END eax, r15 - cut_size
    cmp     eax, r13d
    jbe     .task
    mov     [rsp + DOWN], r10
    mov     dword [rsp + DOWN_DONE], 0
    sub     r10, cut_size
.seek:
    add     r10, cut_size
    CUT_END eax, r10
    cmp     eax, r13d
    jbe     .seek
    cmp     [r10 + cut.big], r14d
    jae     .task
    mov     [rsp + ACROSS], r10

.list:                                  ; r8 = the cut, r9d = its rows so far, r10 = where the list is full
    mov     r8, [rsp + DOWN]
    mov     r9d, [rsp + DOWN_DONE]
    lea     rdi, [rsp + LIST]
    lea     r10, [rdi + LIST_BYTES]
    mov     eax, [r8 + cut.small]
    add     eax, r9d
    mov     [rsp + FIRST_ROW], rax
    mov     r11d, STEP
    BEGIN_LIST
.step:
    mov     edx, [r8 + cut.big]
    mov     esi, [r8 + cut.small]
    mov     eax, [r8 + cut.length]
    add     edx, r9d
    add     esi, r9d
    sub     eax, r9d
    cmp     eax, r11d
    cmova   eax, r11d
    add     r9d, eax
    LIST_STEP
    cmp     r9d, [r8 + cut.length]
    jb      .has_room
    xor     r9d, r9d
    add     r8, cut_size
    cmp     r8, r15
    je      .listed
.has_room:
    cmp     rdi, r10
    jb      .step
.listed:
    mov     [rsp + DOWN], r8
    mov     [rsp + DOWN_DONE], r9d
    mov     [rsp + LIST_END], rdi

    mov     r10, [rsp + ACROSS]         ; r10 = the cut, r11 = the column
.across:
    mov     r11d, [r10 + cut.big]
    cmp     r11, r13
    cmovb   r11, r13
.column:
    cmp     r11, r14
    jae     .more_rows
    mov     rsi, r11
    imul    rsi, [rbx + tasks.order]
    shl     rsi, 3
    add     rsi, [rsp + BIG]
    mov     edx, r11d
    sub     edx, [r10 + cut.big]
    add     edx, [r10 + cut.small]
    mov     eax, [r12 + task.size]
    imul    rdx, rax
    add     rdx, [r12 + task.first_element]
    shl     rdx, 3
    add     rdx, [rsp + SMALL]
    COLUMN
    inc     r11
    CUT_END eax, r10
    cmp     r11, rax
    jb      .column
    add     r10, cut_size
    cmp     r10, r15
    jb      .across
.more_rows:
    cmp     [rsp + DOWN], r15
    jb      .list
    jmp     .task
.done:
%endmacro
