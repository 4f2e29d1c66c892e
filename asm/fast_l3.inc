; Sets [fast_l3_holds], before main: the bytes of an array up to which a plain loop through L3 is better than
; streams and non-temporal stores. That depends on the maker. For arrays of 4 MiB, a non-temporal copy is 1.5 times
; as fast as memcpy on Emerald Rapids, and 0.6 to 0.7 times on Zen 3 and 4, which gain from it past a quarter of the L3.
;
; So it is a quarter of the L3 that AMD's CPUID leaf describes, and 0 on a CPU without that leaf, such as Intel's.
; CPUID is too slow to ask in every call: in a virtual machine, it traps to the host.

%define AMD_CACHE_LEAF 0x8000001D
%define FAST_L3_MOST (8 << 20)          ; so that the longest arrays of `check` reach the non-temporal stores

section .bss
fast_l3_holds: resq 1

section .init_array
    dq      find_fast_l3

section .text
find_fast_l3:
    push    rbx
    mov     eax, 0x80000000
    cpuid                               ; eax = the last leaf
    cmp     eax, AMD_CACHE_LEAF
    jb      .done
    mov     eax, AMD_CACHE_LEAF
    mov     ecx, 3                      ; the fourth cache, after two L1s and the L2
    cpuid                               ; each count is given less one
    shr     ebx, 22
    inc     ebx                         ; ways
    inc     ecx                         ; sets
    imul    rbx, rcx
    imul    rbx, rbx, 64 / 4            ; a quarter of each line
    mov     eax, FAST_L3_MOST
    cmp     rbx, rax
    cmovb   rax, rbx
    mov     [fast_l3_holds], rax
.done:
    pop     rbx
    ret
