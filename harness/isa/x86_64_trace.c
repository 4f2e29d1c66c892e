/* Follows a call an instruction at a time. With the trap flag set, the CPU raises SIGTRAP after each one, and
 * that needs no privilege.
 *
 * It is also how a missing vzeroupper is found. Asking the CPU afterwards, with XGETBV, does not work
 * everywhere. Some CPUs always say that the upper halves are in use. Others say that they are not once they
 * hold zeros, as they do after a typical sum across the lanes, although the same code would leave an Intel
 * CPU slow. */
#include "isa/instruction.h"

#include "base/alloc.h"
#include "base/system.h"
#include <signal.h>

enum { TRAP_FLAG = 0x100, MOST_STEPS = 4000, KERNEL_FRAMES = 1 << 20 };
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

/* The flags go through the stack, below the red zone. */
static void set_trap_flag(long flag) {
    __asm__ volatile("sub $128, %%rsp; pushfq; andq %0, (%%rsp); orq %1, (%%rsp); popfq; add $128, %%rsp"
                     :
                     : "i"(~TRAP_FLAG), "r"(flag)
                     : "cc", "memory");
}

void isa_call_traced(isalab_function *entry, registers *before, registers *after) {
    struct sigaction old, stepping = {.sa_sigaction = on_step, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    callers_sp = before->sp;
    steps = is_dirty = 0;
    sigaction(SIGTRAP, &stepping, &old);
    set_trap_flag(__builtin_cpu_supports("avx") ? TRAP_FLAG : 0);
    isa_call(entry, before, after, false);
    set_trap_flag(0);
    sigaction(SIGTRAP, &old, NULL);
    after->upper_halves[0] |= (uint64_t)is_dirty;
}

const char isa_cannot_follow[] = "single steps did not reach isalab, as under a debugger or valgrind";

static struct {
    uintptr_t entry, sp_at_entry;
    traced_step *steps;
    size_t count, most, traps;
} trace;

/* A repeated string instruction traps for each element, so traps have a limit of their own. */
static void record_step(int number, siginfo_t *info, void *context) {
    static const int in_order[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI,
                                   REG_R8,  REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};
    (void)number, (void)info;
    greg_t *state = ((ucontext_t *)context)->uc_mcontext.gregs;
    uintptr_t pc = (uintptr_t)state[REG_RIP], sp = (uintptr_t)state[REG_RSP];
    if (!trace.count && pc != trace.entry)
        return;
    if (!trace.count)
        trace.sp_at_entry = sp;
    if (sp > trace.sp_at_entry || trace.traps++ == trace.most) {
        state[REG_EFL] &= ~TRAP_FLAG;
    } else if (!trace.count || trace.steps[trace.count - 1].pc != pc) {
        traced_step *step = &trace.steps[trace.count++];
        *step = (traced_step){pc, .sp = sp};
        for (size_t i = 0; i < COUNT_OF(in_order); i++)
            step->general[i] = (uint64_t)state[in_order[i]];
    }
}

size_t isa_follow(isalab_function *entry, void (*call)(void *), void *argument, traced_step record[],
                  size_t most, bool *is_whole) {
    struct sigaction old, stepping = {.sa_sigaction = record_step, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    if (is_being_debugged())
        return 0;
    trace = (__typeof__(trace)){(uintptr_t)entry, .steps = record, .most = most};
    sigaction(SIGTRAP, &stepping, &old);
    set_trap_flag(TRAP_FLAG);
    call(argument);
    set_trap_flag(0);
    sigaction(SIGTRAP, &old, NULL);
    *is_whole = trace.traps <= most;
    return trace.count;
}
