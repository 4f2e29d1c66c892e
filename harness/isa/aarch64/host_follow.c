/* AArch64 has no flag with which a program can step itself, so calls are timed but not followed. */
#include "isa/host.h"

const char isa_cannot_follow[] = "calls are followed only on x86-64, or under emulation";

bool isa_follow(const following *what, void (*call)(void *), void (*wait_for_threads)(void), void *argument) {
    (void)what, (void)call, (void)wait_for_threads, (void)argument;
    return false;
}
