// void isa_enter(entry, registers *before, registers *after, upper_halves)
//
// The runner's way into a kernel on AArch64: see isa/registers.h.
// No register can be trusted once the kernel returns, so the way back to our own stack is a thread-local.

// Offsets in `registers`.
#define VECTOR 256
#define SP 768
#define CONTROL 776

#define EVERY_GENERAL 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,18,19,20,21,22,23,24,25,26,27,28,29
#define EVERY_VECTOR EVERY_GENERAL,17,30,31

// Our own frame: before, after, x19 to x30, and d8 to d15.
#define FRAME 176
.macro OWN_REGISTERS move
    .irp i, 19,20,21,22,23,24,25,26,27,28,29,30
        \move x\i, [sp, 16 + 8 * (\i - 19)]
    .endr
    .irp i, 8,9,10,11,12,13,14,15
        \move d\i, [sp, 112 + 8 * (\i - 8)]
    .endr
.endm

.macro FIND_OWN_STACK                       // x17 = &own_stack
    mrs     x17, tpidr_el0
    add     x17, x17, :tprel_hi12:own_stack, lsl 12
    add     x17, x17, :tprel_lo12_nc:own_stack
.endm

.section .tbss, "awT", %nobits
.balign 8
own_stack: .skip 8

.text
.global isa_enter
.type isa_enter, %function
isa_enter:
    sub     sp, sp, FRAME
    stp     x1, x2, [sp]
    OWN_REGISTERS str
    FIND_OWN_STACK
    mov     x9, sp
    str     x9, [x17]
    mrs     x9, fpcr
    str     x9, [x1, CONTROL]

    mov     x30, x0
    mov     x17, x1
    ldr     x9, [x17, SP]
    mov     sp, x9
    .irp i, EVERY_VECTOR
        ldr q\i, [x17, VECTOR + 16 * \i]
    .endr
    .irp i, EVERY_GENERAL,17
        ldr x\i, [x17, 8 * \i]
    .endr
    blr     x30

    mov     x16, sp                         // x16 and x17 mean nothing after a call
    FIND_OWN_STACK
    ldr     x17, [x17]
    mov     sp, x17
    ldr     x17, [sp, 8]
    str     x16, [x17, SP]
    .irp i, EVERY_GENERAL
        str x\i, [x17, 8 * \i]
    .endr
    .irp i, EVERY_VECTOR
        str q\i, [x17, VECTOR + 16 * \i]
    .endr
    mrs     x9, fpcr
    str     x9, [x17, CONTROL]

    ldr     x1, [sp]
    ldr     x9, [x1, CONTROL]
    msr     fpcr, x9
    OWN_REGISTERS ldr
    add     sp, sp, FRAME
    ret
