/* All that the harness knows about the instruction set that it was built for: x86_64.* or aarch64.*.
 *
 * Each of their headers defines:
 *   ISA_NAME, ISA_ASSEMBLY   the name for reports, and the ending of its assembly files
 *   ISA_LISTING_STYLE        objdump's option for the syntax that those files use
 *   VECTORISED               marks a function whose loops should use the widest vectors at hand
 *   isa_relax                one turn of a busy wait
 *   isa_drain                lets every earlier instruction finish before a later one starts */
#pragma once

#include "base/text.h"
#include <isalab/variant.h>

#if defined(__x86_64__)
#include "isa/x86_64.h"
#elif defined(__aarch64__)
#include "isa/aarch64.h"
#else
#error isalab builds for x86-64 and AArch64
#endif

enum { CACHE_LINE = 64 }; /* bytes */

/* The line of /proc/cpuinfo that lists the CPU's flags. */
extern const char isa_flags_key[];
text isa_cpu_model(void);
/* Asks the CPU itself. False if the flag is not one of the few that it can be asked about. */
bool isa_ask_cpu(const char *flag, bool *has);
/* About a millisecond of arithmetic at the core's peak. Returns the number of operations. */
typedef enum { IN_F32, IN_F64, IN_I32, ARITHMETIC_TYPES } arithmetic_type;
double isa_do_arithmetic(arithmetic_type type);

/* Streams of whole cache lines, each of `length` bytes, which advance together. */
typedef struct {
    char *const *reads, *const *writes;
    size_t read_count, write_count, length;
    int prefetch_level; /* of the reads: 1 or 2, or 0 for none */
    size_t ahead;       /* the distance of those prefetches, and of those before ordinary stores */
    bool non_temporal;
} traffic;
/* With the widest loads and stores that this CPU has. */
void isa_move_lines(const traffic *t);

/* Registers are numbered as the instruction set does, with the vector registers from FIRST_VECTOR. */
enum { FIRST_VECTOR = 32, REGISTER_COUNT = 64 };
typedef uint64_t register_set;
#define REGISTER(number) ((register_set)1 << (number))
#define EVERY_REGISTER (~(register_set)0)
#define REGISTER_RANGE(first, last) ((REGISTER(last) - REGISTER(first)) | REGISTER(last))

/* "" if there is no such register. */
text isa_register_name(int number);
/* The name of its lowest so many bytes: edi for four of rdi. */
text isa_register_part(int number, size_t bytes);
/* An argument on the stack, as a function finds it on entry: [rsp + 8] for word 0. */
text isa_stack_operand(size_t word);

typedef struct {
    const char *name, *title; /* "sysv" and "System V" */
    size_t argument_register_count;
    int argument_registers[8];
    size_t float_register_count;
    bool counts_by_position; /* the third argument has the third register of its kind, whatever came before */
    size_t home_bytes;       /* stack above the return address that is the callee's to write */
    register_set saved;
    size_t saved_vector_bytes;
    int struct_address_register; /* for where to return a struct; 0 if that is a hidden first argument */
} convention;

/* A struct is returned in registers, a piece in each; or with no pieces, in memory that the caller points to.
 */
typedef struct {
    size_t offset, bytes;
    bool is_float;
} member;
enum { MOST_PIECES = 4 };
typedef struct {
    size_t count;
    struct piece {
        int reg;
        size_t offset, bytes;
    } pieces[MOST_PIECES];
} struct_return;
struct_return isa_struct_return(const convention *abi, const member members[], size_t count, size_t bytes);

/* Linux's own comes first, and a NULL name last. */
extern const convention conventions[];

/* The assembly in *_call.* knows this layout. */
typedef struct {
    uint64_t general[FIRST_VECTOR];
    uint64_t vector[REGISTER_COUNT - FIRST_VECTOR][2]; /* the low 16 bytes */
    uint64_t sp;
    uint64_t control;         /* MXCSR or FPCR */
    uint64_t flags;           /* x86: rflags */
    uint64_t upper_halves[2]; /* x86: the upper halves of ymm0 to ymm15, ORed together */
    uint16_t x87[16];         /* x86: what fnstenv stores */
} registers;

/* Calls `entry` with the registers and stack of `before`, whose control words it fills in, and stores what
 * comes back in `after`. The caller's own state survives whatever the function does to the registers.
 * With `wide`, each vector's 16 bytes are repeated across its full width; otherwise the rest is zero. */
void isa_call(isalab_function *entry, registers *before, registers *after, bool wide);
/* The same, not `wide`, and far more slowly, so that isa_warning misses nothing. One thread at a time. */
void isa_call_traced(isalab_function *entry, registers *before, registers *after);
/* Undoes what a kernel may leave behind to slow the next. */
void isa_tidy(void);

/* Whether the state beside the registers came back as the convention demands. */
bool isa_state_is_kept(const convention *abi, const registers *before, const registers *after, fault *f);
/* Something allowed but slow, as seen after a call that was not `wide`; or NULL. */
const char *isa_warning(const registers *after);
/* Where a process was when a signal ended it. */
typedef struct {
    int signal;            /* 0 if none was caught */
    uintptr_t address;     /* of the memory that it touched; 0 also where the CPU does not say */
    uintptr_t pc, sp;      /* the instruction and stack pointers */
    unsigned char code[8]; /* the bytes at pc */
    text object;           /* the program or library that holds pc, */
    uintptr_t offset;      /* and where in it */
} crash;

/* Whether the function, called with this sp, crashed on its way back to the caller. */
bool isa_crashed_returning(const crash *c, uintptr_t sp, fault *f);
/* The flag that this CPU lacks for the instruction that it refused, or NULL. */
const char *isa_missing_flag(const crash *c);
/* Which instructions need an aligned address, and what to use instead. */
extern const char isa_alignment_advice[];

/* Whether the reference's build with fused multiply-adds can run here. */
bool isa_can_fuse(void);

typedef struct {
    size_t offset;
    unsigned char byte;
} code_patch;
/* For float arithmetic that is not in the precision wanted: how to change its first three bytes so that it
 * is, and its mnemonic then. False for any other instruction. */
bool isa_change_precision(const char *mnemonic, const unsigned char code[3], bool to_double,
                          code_patch *patch, text *changed);
