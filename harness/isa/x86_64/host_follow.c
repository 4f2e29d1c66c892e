/* Records a call one instruction at a time, from the handler of SIGTRAP: from its start, or in windows that a
 * timer opens. */
#include "isa/host.h"

#include "base/alloc.h"
#include "isa/x86_64/enter_trap.h"
#include <signal.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

const char isa_cannot_follow[] = "single steps did not reach isalab, as under a debugger or valgrind";

static following wanted;
static uintptr_t sp_at_entry;
static atomic_uint windows_opened;
static atomic_bool is_over;

/* A repeated string instruction traps for each element, so traps are counted apart from steps. */
static _Thread_local struct {
    uint32_t number, thread;
    size_t steps, traps;
    bool is_open;
} window;

static void record_step(const greg_t state[]) {
    static const int in_order[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI,
                                   REG_R8,  REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};
    traced_step *step = &wanted.record[window.number * wanted.steps_a_window + window.steps];
    if (window.steps && step[-1].pc == (uintptr_t)state[REG_RIP])
        return;
    window.steps++;
    *step = (traced_step){(uintptr_t)state[REG_RIP], (uintptr_t)state[REG_RSP], .window = window.number,
                          window.thread};
    for (size_t i = 0; i < COUNT_OF(in_order); i++)
        step->general[i] = (uint64_t)state[in_order[i]];
}

static void set_timer(double seconds) {
    const long microseconds = seconds > 0 ? 1 + (long)(seconds * 1e6) : 0;
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {microseconds / 1000000, microseconds % 1000000}},
              NULL);
}

static void on_trap(int number, siginfo_t *info, void *context) {
    (void)number, (void)info;
    greg_t *state = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (!window.is_open && (uintptr_t)state[REG_RIP] != wanted.entry)
        return;
    if (!window.is_open)
        sp_at_entry = (uintptr_t)state[REG_RSP];
    const bool has_returned = wanted.seconds_apart > 0 ? is_over : (uintptr_t)state[REG_RSP] > sp_at_entry;
    window.is_open = !has_returned && window.traps++ < wanted.steps_a_window;
    if (window.is_open) {
        record_step(state);
        return;
    }
    state[REG_EFL] &= ~TRAP_FLAG;
    if (!is_over && window.thread == 0)
        set_timer(wanted.seconds_apart);
}

/* The timer's signal may reach any thread. The caller's thread passes it on to the others. */
static void on_timer(int number, siginfo_t *info, void *context) {
    const pid_t own = (pid_t)syscall(SYS_gettid);
    uint32_t thread = 0;
    while (thread < wanted.thread_count && wanted.threads[thread] != own)
        thread++;
    if (thread && info->si_code != SI_TKILL) {
        syscall(SYS_tgkill, getpid(), wanted.threads[0], number);
        return;
    }
    if (is_over || window.is_open)
        return;
    for (size_t other = 1; other < wanted.thread_count && thread == 0; other++)
        syscall(SYS_tgkill, getpid(), wanted.threads[other], number);
    const uint32_t opened = windows_opened++;
    if (opened < wanted.windows) {
        window = (__typeof__(window)){opened, thread, .is_open = true};
        ((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL] |= TRAP_FLAG;
    }
}

static struct sigaction handle(int number, void (*handler)(int, siginfo_t *, void *)) {
    struct sigaction old,
        action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    sigaddset(&action.sa_mask, SIGALRM);
    sigaction(number, &action, &old);
    return old;
}

/* Another thread may be in a window still, and must find the handlers there until it has noticed the end. */
bool isa_follow(const following *what, void (*call)(void *), void (*wait_for_threads)(void), void *argument) {
    const struct sigaction old_trap = handle(SIGTRAP, on_trap), old_timer = handle(SIGALRM, on_timer);
    wanted = *what;
    window = (__typeof__(window)){0};
    windows_opened = 0;
    is_over = false;
    if (what->seconds_apart > 0)
        set_timer(what->seconds_apart / 2);
    else
        set_trap_flag(TRAP_FLAG);
    call(argument);
    is_over = true;
    set_trap_flag(0);
    set_timer(0);
    wait_for_threads();
    sigaction(SIGALRM, &old_timer, NULL);
    sigaction(SIGTRAP, &old_trap, NULL);
    return window.traps <= what->steps_a_window;
}
