; The path of ndcopy_avx2_tuned.asm that needs no plan: a loop for each dimension. It takes views too small to
; repay planning; gathers, whose places no table of one block can describe; and views whose dst has too many gaps
; for vectors, where tables only add loads.
;
; r15 = the shape; r13 = the row's coordinate in dimension 1; r14 = where its plane begins in src; r12 = where it
; begins in dst; rbx = dst's stride from row to row. Each outer loop keeps its coordinate and its start on the stack.

; The gathered rows that are prefetched: from two cache lines, to an eighth of a small L2.
%define SHORTEST_FETCHED 32
%define LONGEST_FETCHED 16384

struc outer
    .at:            resq 1
    .src:           resq 1
    .dst:           resq 1
endstruc

; Sets %1 to %4 plus the bytes that coordinate %3 of dimension %2 adds to a place in src.
%macro SRC_ADDRESS 4
    mov     rax, [r15 + shape.index + 8*%2]
    mov     %1, %3
    test    rax, rax
    jz      %%direct
    mov     eax, [rax + 4*%1]
    mov     %1, rax
%%direct:
    imul    %1, [r15 + shape.src_stride + 8*%2]
    lea     %1, [%4 + 4*%1]
%endmacro

%macro EACH_ROW 1+                      ; of the plane at r14 and r12; the macro that copies one
    xor     r13d, r13d
    mov     rbx, [r15 + shape.dst_stride + 8]
%%row:
    SRC_ADDRESS rsi, 1, r13, r14
    mov     rdx, r12
    mov     rdi, [r15 + shape.extent]
    xor     ecx, ecx
    %1
    lea     r12, [r12 + 4*rbx]
    inc     r13
    cmp     r13, [r15 + shape.extent + 8]
    jb      %%row
%endmacro

%define OUTER(d) rsp + LOCALS + (d - 2) * outer_size

%macro BEGIN_LOOP 1                     ; over this dimension
    mov     [OUTER(%1) + outer.src], r14
    mov     [OUTER(%1) + outer.dst], r12
    xor     ecx, ecx
%$dimension_%1:
    mov     [OUTER(%1) + outer.at], rcx
    mov     rdx, [OUTER(%1) + outer.src]
    SRC_ADDRESS r14, %1, rcx, rdx
%endmacro

%macro END_LOOP 1
    mov     rcx, [OUTER(%1) + outer.at]
    inc     rcx
    mov     r12, [r15 + shape.dst_stride + 8*%1]
    imul    r12, rcx
    shl     r12, 2
    add     r12, [OUTER(%1) + outer.dst]
    cmp     rcx, [r15 + shape.extent + 8*%1]
    jb      %$dimension_%1
%endmacro

%macro NESTED_LOOPS 1+                  ; the macro that copies a row; ends at .done
    %push loops
    BEGIN_LOOP 4
    BEGIN_LOOP 3
    BEGIN_LOOP 2
    EACH_ROW %1
    END_LOOP 2
    END_LOOP 3
    END_LOOP 4
    jmp     .done
    %pop
%endmacro

%macro ELEMENT_ROW 0                    ; r8, r9 = the strides of src and dst in bytes
    shr     rdi, 1
    jnc     %%pair
    mov     eax, [rsi]
    mov     [rdx], eax
    jz      %%done
    add     rsi, r8
    add     rdx, r9
%%pair:
    mov     eax, [rsi]
    mov     ecx, [rsi + r8]
    mov     [rdx], eax
    mov     [rdx + r9], ecx
    lea     rsi, [rsi + 2*r8]
    lea     rdx, [rdx + 2*r9]
    dec     rdi
    jnz     %%pair
%%done:
%endmacro

%macro GATHER_ROW 0                     ; r8 = the index vector; r9, r10 = the strides of dst and src in bytes
align 32
%%element:
    mov     eax, [r8 + 4*rcx]
    imul    rax, r10
    mov     eax, [rsi + rax]
    mov     [rdx], eax
    add     rdx, r9
    inc     rcx
    cmp     rcx, rdi
    jb      %%element
%endmacro

%macro FETCH_AND_GATHER_ROW 0           ; a row that is read in any order comes faster if it is fetched in order
    xor     eax, eax
%%fetch:
    prefetcht1 [rsi + 4*rax]
    add     rax, LINE / 4
    cmp     rax, rdi
    jb      %%fetch
    STORE_ROW LISTED
%endmacro

%macro COPY_IN_LOOPS 0                  ; from rbx to r12; the kind of row is chosen once, outside the loops
    mov     r14, rbx
    imul    r8, [r15 + shape.src_stride], 4
    imul    r9, [r15 + shape.dst_stride], 4
    cmp     qword [r15 + shape.extent], 8
    setae   al
    cmp     r9, 4
    sete    cl
    and     al, cl                      ; whether vectors can fill a row
    cmp     qword [r15 + shape.index], 0
    jne     %%gathers
    test    al, al
    jnz     %%vectors
    NESTED_LOOPS ELEMENT_ROW
%%vectors:
    cmp     r8, 4
    jne     %%strided
    NESTED_LOOPS STORE_ROW RUN
%%strided:
    SET_STREAM_DISTANCES
    NESTED_LOOPS STORE_ROW STRIDED
%%gathers:
    mov     r10, r8
    mov     r8, [r15 + shape.index]
    test    al, al
    jz      %%elements
    cmp     r10, 4
    jne     %%elements
    cmp     qword [r15 + shape.extent], 12      ; in a shorter row, two vectors overlap too much to gain
    jb      %%elements
    cmp     qword [r15 + shape.extent], SHORTEST_FETCHED
    jb      %%unfetched
    cmp     qword [r15 + shape.extent], LONGEST_FETCHED
    ja      %%unfetched
    NESTED_LOOPS FETCH_AND_GATHER_ROW
%%unfetched:
    NESTED_LOOPS STORE_ROW LISTED
%%elements:
    NESTED_LOOPS GATHER_ROW
%endmacro
