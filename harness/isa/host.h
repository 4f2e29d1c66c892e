/* What it takes to measure on the CPU that isalab itself runs on. Only an instruction set that can be the
 * host has these, in the files of its folder that are named host*. Its host.h defines:
 *
 *   HOST_ISA                 the name of its folder
 *   HOST_ARGUMENT_REGISTERS  the numbers of the registers for integer arguments in Linux's convention
 *   VECTORISED               marks a function whose loops should use the widest vectors at hand
 *   isa_relax                one turn of a busy wait
 *   isa_drain                lets every earlier instruction finish before a later one starts
 *   isa_tidy                 undoes what a kernel may leave behind to slow the next */
#pragma once

#include "isa/instruction.h"

#if defined(__x86_64__)
#include "isa/x86_64/host.h"
#elif defined(__aarch64__)
#include "isa/aarch64/host.h"
#else
#error isalab runs on x86-64 and AArch64
#endif

/* The line of /proc/cpuinfo that lists the CPU's flags. */
extern const char isa_flags_key[];
text isa_cpu_model(void);
/* Asks the CPU itself. False if the flag is not one of the few that it can be asked about. */
bool isa_ask_cpu(const char *flag, bool *has);
/* Whether the reference's build with fused multiply-adds can run here. */
bool isa_can_fuse(void);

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
/* Moves them with the widest loads and stores that this CPU has. */
void isa_move_lines(const traffic *t);

/* Runs a chain in which each instruction needs the result of the one before, for some microseconds. Returns
 * its length, or 0 for a kind that is free. OP_SIMPLE takes one cycle on every CPU, and so gives the clock.
 */
size_t isa_run_chain(operation kind);

/* Runs many independent instructions that each meet this hazard, and are as wide as the one given. Returns
 * how many, or 0 if there is no way to. */
size_t isa_run_hazard(hazard kind, const instruction *like);

/* Which steps of a call to record. With no seconds apart, they are its first, in one window. Otherwise a
 * timer opens a window on each thread now and then. A repeated string instruction is one step. */
typedef struct {
    size_t windows, steps_a_window;
    double seconds_apart;
    uintptr_t entry;     /* of the function */
    traced_step *record; /* zeroed, with room for every window */
    const int *threads;  /* Linux's numbers for them, the caller's first */
    size_t thread_count;
} following;

/* For the runner. Has `call` call the function, and records its steps: none where calls cannot be followed.
 * Returns whether the call ended within its window. */
bool isa_follow(const following *what, void (*call)(void *), void (*wait_for_threads)(void), void *argument);
/* Why there may be no steps. */
extern const char isa_cannot_follow[];
