/* Records a call one instruction at a time, from the handler of SIGTRAP. */
#include "isa/host.h"

#include "base/alloc.h"
#include "isa/x86_64/enter_trap.h"
#include <signal.h>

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
    trace = (__typeof__(trace)){(uintptr_t)entry, .steps = record, .most = most};
    sigaction(SIGTRAP, &stepping, &old);
    set_trap_flag(TRAP_FLAG);
    call(argument);
    set_trap_flag(0);
    sigaction(SIGTRAP, &old, NULL);
    *is_whole = trace.traps <= most;
    return trace.count;
}
