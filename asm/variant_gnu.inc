// The VARIANT line for the GNU assembler. Each instruction set's variant_NAME.inc includes this, and defines the macro
// REGISTER_VARIANT, which jumps to isalab_register with the address of a label as its argument.

.macro VARIANT workload, type, name, flags, role=user, about="", rung=0, tile=0
    .section .data.rel.ro, "aw"             // an isalab_variant: see include/isalab/variant.h
    .balign 8
    .Lvariant\@:
    .irp string, "\workload", "\type", "\name", "\flags", "asm"
        VARIANT_STRING "\string"
    .endr
    .quad \workload\()_\type\()_\name
    VARIANT_STRING "\role"
    VARIANT_STRING "\about"
    .quad \rung, 0, 0, 0, 0, 0, \tile       // the zeros: abi, library, block, scratch, prepare
    .quad 0, 0, 0, 0, 0, 0, 0               // takes, side, task_scratch, largest, threads, dimension_scratch, bare
    VARIANT_STRING __BASE_FILE__

    .section .init_array, "aw"              // the C runtime calls each of these before main
    .balign 8
    .quad .Lregister\@

    .section .text.register, "ax"           // apart from .text, so that one body can run into the next
    .balign 4
    .Lregister\@:
    REGISTER_VARIANT .Lvariant\@

    .text
    .type \workload\()_\type\()_\name, %function
    \workload\()_\type\()_\name:
.endm

// A pointer to a string.
.macro VARIANT_STRING string
    .quad .Lstring\@
    .pushsection .rodata
    .Lstring\@: .asciz "\string"
    .popsection
.endm
