/* AArch64 has no flag with which a program can step itself, so calls are timed but not followed. */
#include "isa/host.h"

const char isa_cannot_follow[] = "calls are followed only on x86-64, or under emulation";

size_t isa_follow(isalab_function *entry, void (*call)(void *), void *argument, traced_step record[],
                  size_t most, bool *is_whole) {
    (void)entry, (void)call, (void)argument, (void)record, (void)most, (void)is_whole;
    return 0;
}
