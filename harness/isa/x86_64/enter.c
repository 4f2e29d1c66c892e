/* The runner's way into a kernel on x86-64.
 *
 * A missing vzeroupper is found by stepping through the call. Asking the CPU afterwards, with XGETBV, does
 * not work everywhere. Some CPUs always say that the upper halves are in use. Others say that they are not
 * once they hold zeros, as they do after a typical sum across the lanes, although the same code would leave
 * an Intel CPU slow. */
#include "isa/registers.h"

#include "isa/x86_64/enter_trap.h"
#include <signal.h>

enum { MOST_STEPS = 4000, KERNEL_FRAMES = 1 << 20 };
/* Offsets in the XSAVE area that Linux gives a signal handler. */
enum { XSAVE_MARK = 464, XSAVE_PARTS = 512, UPPER_HALVES = 576, UPPER_HALVES_BYTES = 256, YMM_PART = 4 };

static uintptr_t callers_sp;
static volatile sig_atomic_t steps, is_dirty;

static bool has_upper_bits(const unsigned char *xsave) {
    static const unsigned char zeros[UPPER_HALVES_BYTES];
    return memcmp(xsave + XSAVE_MARK, &(uint32_t){FP_XSTATE_MAGIC1}, sizeof(uint32_t)) == 0 &&
           xsave[XSAVE_PARTS] & YMM_PART && memcmp(xsave + UPPER_HALVES, zeros, sizeof zeros) != 0;
}

/* vzeroupper or vzeroall. */
static bool clears_upper_halves(const unsigned char *code) {
    return code[0] == 0xC5 && (code[1] | 4) == 0xFC && code[2] == 0x77;
}

static void on_step(int number, siginfo_t *info, void *context) {
    (void)number, (void)info;
    mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
    const unsigned char *next =
        (const unsigned char *)machine->gregs[REG_RIP]; // NOLINT(performance-no-int-to-ptr)
    if (++steps >= MOST_STEPS) {
        machine->gregs[REG_EFL] &= ~TRAP_FLAG;
        is_dirty = false;
    } else if (callers_sp - 1 - (uintptr_t)machine->gregs[REG_RSP] < KERNEL_FRAMES) {
        is_dirty = (is_dirty || has_upper_bits((const unsigned char *)machine->fpregs)) &&
                   !clears_upper_halves(next);
    }
}

void x86_64_call(isalab_function *entry, registers *before, registers *after, int cpu_width, int fill_width);

static void enter(isalab_function *entry, registers *before, registers *after, bool fills_whole_width) {
    int width = __builtin_cpu_supports("avx512f") ? 64 : __builtin_cpu_supports("avx") ? 32 : 16;
    x86_64_call(entry, before, after, width, fills_whole_width ? width : 16);
}

/* One thread at a time. */
static void enter_watched(isalab_function *entry, registers *before, registers *after) {
    struct sigaction old, stepping = {.sa_sigaction = on_step, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    callers_sp = before->sp;
    steps = is_dirty = 0;
    sigaction(SIGTRAP, &stepping, &old);
    set_trap_flag(__builtin_cpu_supports("avx") ? TRAP_FLAG : 0);
    enter(entry, before, after, false);
    set_trap_flag(0);
    sigaction(SIGTRAP, &old, NULL);
    after->upper_halves[0] |= (uint64_t)is_dirty;
}

void isa_enter(isalab_function *entry, registers *before, registers *after, upper_halves upper) {
    if (upper == UPPER_WATCHED)
        enter_watched(entry, before, after);
    else
        enter(entry, before, after, upper == UPPER_GARBAGE);
}

void isa_read_context(const void *context, crash *c) {
    const greg_t *state = ((const ucontext_t *)context)->uc_mcontext.gregs;
    c->pc = (uintptr_t)state[REG_RIP] -
            (c->signal == SIGSYS ? 2 : 0); /* that signal comes after its instruction */
    c->sp = (uintptr_t)state[REG_RSP];
}
