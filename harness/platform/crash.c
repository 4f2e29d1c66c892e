/* The handlers of the signals of a crash. */
#include "platform/crash.h"

#include "base/alloc.h"
#include <dlfcn.h>
#include <link.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void (*reporter)(const crash *c);

typedef struct {
    sigjmp_buf way_out;
    volatile uintptr_t address;
} guard;
static _Thread_local guard *volatile guarding;

bool locate_code(uintptr_t address, text *object, uintptr_t *offset) {
    Dl_info found;
    struct link_map *map;
    const void *code = (const void *)address; // NOLINT(performance-no-int-to-ptr)
    if (!dladdr1(code, &found, (void **)&map, RTLD_DL_LINKMAP))
        return false;
    snprintf(object->s, sizeof object->s, "%s", *map->l_name ? map->l_name : THIS_PROGRAM);
    *offset = address - map->l_addr;
    return true;
}

/* qemu-x86_64 7.2 enters a handler with a stack that is not aligned, on which the handler would fault itself.
 */
#ifdef __x86_64__
__attribute__((force_align_arg_pointer)) static void on_signal(int number, siginfo_t *info, void *context);
#endif

/* dladdr is not safe in every handler. If it hangs in this one, the parent kills the worker all the same. */
static void on_signal(int number, siginfo_t *info, void *context) {
    if (guarding && number != SIGALRM) {
        guarding->address = (uintptr_t)info->si_addr;
        siglongjmp(guarding->way_out, number);
    }
    signal(number, SIG_DFL); /* in case what follows faults too */
    crash seen = {number, .address = (uintptr_t)info->si_addr};
    isa_read_context(context, &seen);
    if (locate_code(seen.pc, &seen.object, &seen.offset))
        memcpy(seen.code, (const void *)seen.pc, sizeof seen.code); // NOLINT(performance-no-int-to-ptr)
    reporter(&seen);
    _exit(EXIT_FAILURE);
}

/* The handler has a stack of its own, since the kernel's may be what broke. */
void crash_watch(void (*report)(const crash *c)) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGSYS, SIGALRM};
    static char stack[1 << 16];
    reporter = report;
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &action, NULL);
}

int crash_guard(void (*job)(void *), void *argument, uintptr_t *address) {
    guard own = {.address = 0};
    int number = sigsetjmp(own.way_out, 0);
    guarding = number ? NULL : &own;
    if (!number)
        job(argument);
    guarding = NULL;
    *address = own.address;
    return number;
}
