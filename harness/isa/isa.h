/* What the judge knows about an instruction set. Each folder of isa/ fills in one of these descriptions, and
 * every build has them all. docs/adding-an-isa.md explains the folder. */
#pragma once

#include "isa/instruction.h"

typedef struct {
    const char *name, *title; /* "sysv" and "System V" */
    size_t argument_register_count;
    int argument_registers[8];
    size_t float_register_count;
    int first_float_register; /* counted from FIRST_VECTOR */
    bool counts_by_position; /* the third argument has the third register of its kind, whatever came before */
    bool floats_spill_over;  /* with no register of its own left, a float takes one for integers */
    bool fills_whole_registers; /* integers are sign-extended from 32 bits, and floats have ones above them */
    size_t home_bytes;          /* stack above the return address that is the callee's to write */
    register_set saved;
    size_t saved_vector_bytes;
    int result_register;         /* for an integer; a float comes back in the first register for floats */
    int struct_address_register; /* for where to return a struct; 0 if that is a hidden first argument */
} convention;

/* One number of a struct that is returned. */
typedef struct {
    size_t offset, bytes;
    bool is_float;
} member;

typedef struct {
    size_t offset;
    unsigned char byte;
} code_patch;

enum { MOST_VECTOR_LENGTHS = 4 };

typedef struct {
    const char *name, *title; /* "x86_64" and "x86-64"; the first is that of its folder, its tools and qemu */
    const char *assembly, *comment; /* the ending of its assembly files, and what begins a comment in them */
    const char *listing_style;      /* objdump's option for the syntax that those files use, or NULL */

    const convention *conventions; /* Linux's own comes first, and one with a NULL name last */
    int stack_register;
    text (*register_name)(int number);               /* "" if no kernel may use a register of that number */
    text (*register_part)(int number, size_t bytes); /* its lowest so many bytes: edi for four of rdi */
    text (*stack_operand)(size_t word); /* as a function finds it on entry: [rsp + 8] for word 0 */
    struct_return (*struct_return)(const convention *abi, const member members[], size_t count, size_t bytes);
    /* Whether the state beside the registers came back as the convention demands. */
    bool (*state_is_kept)(const convention *abi, const registers *before, const registers *after, fault *f);
    /* Whether the function, called with this sp, crashed on its way back to the caller. */
    bool (*crashed_returning)(const crash *c, uintptr_t sp, fault *f);
    const char *alignment_advice; /* which instructions need an aligned address, and what to use instead */
    instruction (*decode)(const listed_instruction *listed);

    /* The CPU that qemu is to emulate, and its flags as /proc/cpuinfo would spell them, between commas. */
    text (*emulated_cpu)(int vector_bits, bool is_forgiving);
    const char *emulated_flags;
    /* If its vectors may have any length, those that are tried, in bits. A 0 ends the list. */
    int vector_lengths[MOST_VECTOR_LENGTHS + 1];

    /* The rest may be NULL. */
    /* Where CPUs may differ, qemu is told to be as harsh as any. This is the cause of a call that is right
     * only if it `is_forgiving`. */
    const char *needs_forgiveness;
    /* Something allowed but slow, as seen after a call without UPPER_GARBAGE; or NULL. */
    const char *(*warning)(const registers *after);
    /* The CPU flags that this instruction may need, oldest first and between commas; or "". */
    const char *(*flags_for)(const unsigned char code[8]);
    /* Whether qemu may fault on this instruction at the edge of an array, where a real CPU would not. */
    bool (*is_emulated_wrongly)(const unsigned char code[8]);
    /* For float arithmetic that is not in the precision wanted: how to change its first three bytes so that
     * it is, and its mnemonic then. False for any other instruction. */
    bool (*change_precision)(const char *mnemonic, const unsigned char code[3], bool to_double,
                             code_patch *patch, text *changed);
    /* Whether the instruction that crashed explains the crash by itself. */
    bool (*is_out_of_place)(const unsigned char code[8], fault *f);
} instruction_set;

void isa_register(const instruction_set *described);
#define ISA(description)                                                                                     \
    __attribute__((constructor)) static void register_##description(void) {                                  \
        isa_register(&(description));                                                                        \
    }

/* The one that this program was built for. Code for any other is emulated. */
const instruction_set *host_isa(void);
static inline bool is_emulated(const instruction_set *arch) {
    return arch != host_isa();
}

/* Each gives NULL if there is none of that name. */
const instruction_set *isa_named(const char *name);
const instruction_set *isa_at(size_t index);
const convention *convention_named(const instruction_set *arch, const char *name);
/* "aarch64 or x86_64", and "sysv or win64" */
text isa_names(void);
text convention_names(const instruction_set *arch);

/* The name of a program of gcc or binutils for it, such as "objdump" or "aarch64-linux-gnu-objdump". */
text isa_tool(const instruction_set *arch, const char *program);
