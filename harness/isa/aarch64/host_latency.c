/* Finds the clock of an AArch64 core. No other latency is needed, since its calls are not followed. */
#include "isa/host.h"

size_t isa_run_chain(operation kind) {
    enum { TURNS = 128, LINKS = 100 };
    uint64_t sum = 1;
    for (int turn = 0; turn < TURNS && kind == OP_SIMPLE; turn++)
        __asm__ volatile(".rept %c1\n add %0, %0, %0\n .endr" : "+r"(sum) : "i"(LINKS));
    return kind == OP_SIMPLE ? (size_t)TURNS * LINKS : 0;
}

size_t isa_run_hazard(hazard kind, const instruction *like) {
    (void)kind, (void)like;
    return 0;
}
