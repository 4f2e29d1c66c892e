// void isa_enter(entry, registers *before, registers *after, upper_halves)
//
// The runner's way into a kernel on RISC-V: see isa/registers.h, and abi.c for the numbers of the registers.
// No register can be trusted once the kernel returns, so the way back to our own stack is a variable. An emulated
// runner makes one call at a time.

// Offsets in `registers`.
#define FLOATS 256
#define SP 768
#define CONTROL 776

#define FROM_T2 7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
#define EVERY_FLOAT 0,1,2,3,4,5,6,FROM_T2

// Our own frame: a word for each integer register, and one for each register for floats. a1 and a2 are before and after.
#define FRAME 512
.macro OWN_REGISTERS integer, float
    .irp i, 1,3,4,FROM_T2
        \integer x\i, 8 * \i(sp)
    .endr
    .irp i, EVERY_FLOAT
        \float f\i, 256 + 8 * \i(sp)
    .endr
.endm

.option norelax                             // or the linker might reach own_stack through gp
.option arch, +v
.lcomm own_stack, 8

.text
.global isa_enter
.type isa_enter, %function
isa_enter:
    addi    sp, sp, -FRAME
    OWN_REGISTERS sd, fsd
    sd      sp, own_stack, t0
    frrm    t0
    sd      t0, CONTROL(a1)
    sd      gp, 8 * 3(a1)                   // these two keep their values, since the C library needs them
    sd      tp, 8 * 4(a1)

    ld      t0, 0(a1)                       // garbage in x0's place asks for NaN in every lane
    beqz    t0, 1f
    li      t0, 0x7FFBAD007FFBAD00
1:  vsetvli t1, zero, e64, m8, ta, ma
    .irp i, 0,8,16,24
        vmv.v.x v\i, t0
    .endr
    vsetivli zero, 0, e8, m1, ta, ma        // a kernel that sets no length of its own does nothing

    mv      ra, a0
    mv      t0, a1
    ld      sp, SP(t0)
    .irp i, EVERY_FLOAT
        fld f\i, FLOATS + 16 * \i(t0)
    .endr
    .irp i, FROM_T2,6,5
        ld x\i, 8 * \i(t0)
    .endr
    jalr    ra

    mv      t1, sp                          // t0 and t1 mean nothing after a call
    ld      sp, own_stack
    ld      t0, 8 * 12(sp)
    sd      t1, SP(t0)
    .irp i, 3,4,FROM_T2
        sd x\i, 8 * \i(t0)
    .endr
    .irp i, EVERY_FLOAT
        fsd f\i, FLOATS + 16 * \i(t0)
    .endr
    frrm    t1
    sd      t1, CONTROL(t0)

    OWN_REGISTERS ld, fld
    ld      t0, CONTROL(a1)
    fsrm    t0
    addi    sp, sp, FRAME
    ret
