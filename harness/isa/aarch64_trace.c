/* AArch64 has no flag with which a program can step itself, so calls are timed but not followed. */
#include "isa/instruction.h"

const char isa_cannot_follow[] = "calls are followed only on x86-64";

size_t isa_follow(isalab_function *entry, void (*call)(void *), void *argument, traced_step record[],
                  size_t most, bool *is_whole) {
    (void)entry, (void)call, (void)argument, (void)record, (void)most, (void)is_whole;
    return 0;
}

instruction isa_decode(const char *listed) {
    (void)listed;
    return (instruction){.address = {NO_REGISTER, NO_REGISTER}};
}

/* Only the clock is needed. */
size_t isa_run_chain(operation kind) {
    enum { TURNS = 128, LINKS = 100 };
    uint64_t sum = 1;
    for (int turn = 0; turn < TURNS && kind == OP_SIMPLE; turn++)
        __asm__ volatile(".rept %c1\n add %0, %0, %0\n .endr" : "+r"(sum) : "i"(LINKS));
    return kind == OP_SIMPLE ? (size_t)TURNS * LINKS : 0;
}
