; What the tuned kernels need to know of the CPU, found before main. CPUID is too slow to ask in every call: in a
; virtual machine, it traps to the host.
;
; [l3_holds] is the bytes of an array up to which repeated calls find it in L3: a quarter of that cache.
;
; [fast_l3_holds] is the same on AMD, and otherwise 0. Up to there, ordinary stores are better than non-temporal ones.
; For arrays of 4 MiB, a non-temporal copy is 1.5 times as fast as memcpy on Emerald Rapids, and 0.6 to 0.7 times on
; Zen 3 and 4.
;
; [from_zen5] is 1 on Zen 5 and later. Their own prefetchers keep the link to memory full with few streams, and
; more streams or prefetch instructions only get in the way: a dot of 16 MiB arrays loses a third to them.

%define INTEL_CACHE_LEAF 4
%define AMD_CACHE_LEAF 0x8000001D       ; it answers in the same form
%define L3_MOST (8 << 20)               ; so that the longest f64 arrays of `check` reach the loops for memory
%define ZEN5_FAMILY 0x1A

section .bss
l3_holds: resq 1
fast_l3_holds: resq 1
from_zen5: resb 1

section .init_array
    dq      find_cpu_traits

section .text
find_cpu_traits:
    push    rbx
    mov     eax, 0x80000000
    cpuid                               ; eax = the last leaf
    mov     esi, AMD_CACHE_LEAF
    cmp     eax, esi
    mov     eax, INTEL_CACHE_LEAF
    cmovb   esi, eax

    mov     eax, esi
    mov     ecx, 3                      ; the fourth cache, after two L1s and the L2
    cpuid                               ; each count is given less one
    shr     ebx, 22
    inc     ebx                         ; ways
    inc     ecx                         ; sets
    imul    rbx, rcx
    imul    rbx, rbx, 64 / 4            ; a quarter of each line
    mov     eax, L3_MOST
    cmp     rbx, rax
    cmovb   rax, rbx
    mov     [l3_holds], rax
    cmp     esi, AMD_CACHE_LEAF
    jne     .done
    mov     [fast_l3_holds], rax

    mov     eax, 1
    cpuid
    shr     eax, 20                     ; al = the family, less 15
    cmp     al, ZEN5_FAMILY - 15
    setae   [from_zen5]
.done:
    pop     rbx
    ret
