/* A CPU's state around a call, in one layout for every instruction set. The judge and the runner both use it.
 * The functions here are the runner's: each folder of isa/ defines them in its files named enter*. */
#pragma once

#include "base/text.h"
#include <isalab/variant.h>

enum { CACHE_LINE = 64, SMALLEST_PAGE = 4096 }; /* bytes */

/* Registers are numbered as the instruction set does, with those for floats from FIRST_VECTOR. */
enum { FIRST_VECTOR = 32, REGISTER_COUNT = 64 };
typedef uint64_t register_set;
#define REGISTER(number) ((register_set)1 << (number))
#define EVERY_REGISTER (~(register_set)0)
#define REGISTER_RANGE(first, last) ((REGISTER(last) - REGISTER(first)) | REGISTER(last))

/* The assembly of each enter_call file knows this layout. */
typedef struct {
    uint64_t general[FIRST_VECTOR];
    uint64_t vector[REGISTER_COUNT - FIRST_VECTOR][2]; /* the low 16 bytes */
    uint64_t sp;
    uint64_t control;         /* the floating-point modes, such as MXCSR or FPCR */
    uint64_t flags;           /* x86: rflags */
    uint64_t upper_halves[2]; /* x86: the upper halves of ymm0 to ymm15, ORed together */
    uint16_t x87[16];         /* x86: what fnstenv stores */
} registers;

static inline const uint64_t *register_contents(const registers *r, int number) {
    return number < FIRST_VECTOR ? &r->general[number] : r->vector[number - FIRST_VECTOR];
}

/* A struct is returned in registers, a piece in each. With no pieces, it goes to memory that the caller
 * points to. */
enum { MOST_PIECES = 4 };
typedef struct {
    size_t count;
    struct piece {
        int reg;
        size_t offset, bytes;
    } pieces[MOST_PIECES];
} struct_return;

/* Where a process was when a signal ended it. */
typedef struct {
    int signal;            /* 0 if none was caught */
    uintptr_t address;     /* of the memory that it touched; 0 also where the CPU does not say */
    uintptr_t pc, sp;      /* the instruction and stack pointers */
    unsigned char code[8]; /* the bytes at pc */
    text object;           /* the program or library that holds pc, */
    uintptr_t offset;      /* and where in it */
} crash;

/* What lies in a vector register above its low 16 bytes when a call begins. An instruction set may treat all
 * three alike. */
typedef enum {
    UPPER_ZEROS,
    UPPER_GARBAGE, /* those 16 bytes, repeated */
    UPPER_WATCHED  /* zeros, and the call is stepped through to see whether it leaves any in use */
} upper_halves;

/* Calls `entry` with the registers and stack of `before`, whose control words it fills in, and stores what
 * comes back in `after`. The caller's own state survives whatever the function does to the registers. */
void isa_enter(isalab_function *entry, registers *before, registers *after, upper_halves upper);

/* Sets the crash's pc and sp from the third argument of a signal handler. */
void isa_read_context(const void *context, crash *c);
