/* Records a call one instruction at a time, from the handler of SIGTRAP: from its start, or in windows that a
 * timer opens on each thread. */
#include "isa/host.h"

#include "base/alloc.h"
#include "isa/x86_64/enter_trap.h"
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

const char isa_cannot_follow[] = "single steps did not reach isalab, as under a debugger or valgrind";

static following wanted;
static uintptr_t sp_at_entry;
static atomic_bool is_over;

/* Each thread has its own timer and its own share of the windows. On a busy machine one thread may do all its
 * work while another waits for a core. */
static struct {
    int timer;
    uint32_t next_window;
} samplers[CPU_SETSIZE];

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

/* Linux's own calls, since glibc before 2.34 has its wrappers in another library. */
static void set_timer(uint32_t thread, double seconds) {
    const long ns = 1 + (long)(seconds * 1e9);
    syscall(SYS_timer_settime, samplers[thread].timer, 0,
            &(struct itimerspec){.it_value = {ns / 1000000000, ns % 1000000000}}, NULL);
}

static void make_timer(uint32_t thread) {
    struct sigevent event = {
        .sigev_value.sival_int = (int)thread, .sigev_signo = SIGPROF, .sigev_notify = SIGEV_THREAD_ID};
    event._sigev_un._tid = wanted.threads[thread];
    samplers[thread].timer = -1;
    samplers[thread].next_window = thread;
    syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &samplers[thread].timer);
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
    if (!is_over && wanted.seconds_apart > 0)
        set_timer(window.thread, wanted.seconds_apart);
}

static void on_timer(int number, siginfo_t *info, void *context) {
    (void)number;
    const uint32_t thread = (uint32_t)info->si_value.sival_int;
    if (is_over || info->si_code != SI_TIMER || samplers[thread].next_window >= wanted.windows)
        return;
    window = (__typeof__(window)){samplers[thread].next_window, thread, .is_open = true};
    samplers[thread].next_window += (uint32_t)wanted.thread_count;
    ((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL] |= TRAP_FLAG;
}

static struct sigaction handle(int number, void (*handler)(int, siginfo_t *, void *)) {
    struct sigaction old,
        action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    sigaddset(&action.sa_mask, SIGPROF);
    sigaction(number, &action, &old);
    return old;
}

/* Another thread may be in a window still, and must find the handlers there until it has noticed the end. */
bool isa_follow(const following *what, void (*call)(void *), void (*wait_for_threads)(void), void *argument) {
    const struct sigaction old_trap = handle(SIGTRAP, on_trap), old_timer = handle(SIGPROF, on_timer);
    const uint32_t timers = what->seconds_apart > 0 ? (uint32_t)what->thread_count : 0;
    wanted = *what;
    window = (__typeof__(window)){0};
    is_over = false;
    for (uint32_t thread = 0; thread < timers; thread++)
        make_timer(thread);
    for (uint32_t thread = 0; thread < timers; thread++)
        set_timer(thread, what->seconds_apart / 2);
    if (!timers)
        set_trap_flag(TRAP_FLAG);
    call(argument);
    is_over = true;
    set_trap_flag(0);
    for (uint32_t thread = 0; thread < timers; thread++)
        syscall(SYS_timer_delete, samplers[thread].timer);
    wait_for_threads();
    sigaction(SIGPROF, &old_timer, NULL);
    sigaction(SIGTRAP, &old_trap, NULL);
    return window.traps <= what->steps_a_window;
}
