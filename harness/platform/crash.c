/* Catches the signals of a crash, and finds the source line at which one happened. */
#include "platform/crash.h"

#include "base/alloc.h"
#include "base/error.h"
#include "base/program.h"
#include "isa/isa.h"
#include <dlfcn.h>
#include <link.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static crash *record;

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
    *object = text_of("%s", *map->l_name ? map->l_name : program_path());
    *offset = address - map->l_addr;
    return true;
}

/* dladdr is not safe in every handler. If it hangs in this one, the parent kills the worker all the same. */
static void on_signal(int number, siginfo_t *info, void *context) {
    if (guarding && number != SIGALRM) {
        guarding->address = (uintptr_t)info->si_addr;
        siglongjmp(guarding->way_out, number);
    }
    signal(number, SIG_DFL); /* in case what follows faults too */
    const mcontext_t *machine = &((const ucontext_t *)context)->uc_mcontext;
#ifdef __x86_64__
    const crash seen = {number, (uintptr_t)info->si_addr, (uintptr_t)machine->gregs[REG_RIP],
                        .sp = (uintptr_t)machine->gregs[REG_RSP]};
#else
    const crash seen = {number, (uintptr_t)info->si_addr, machine->pc, .sp = machine->sp};
#endif
    *record = seen;
    if (locate_code(seen.pc, &record->object, &record->offset))
        memcpy(record->code, (const void *)seen.pc, sizeof record->code); // NOLINT(performance-no-int-to-ptr)
    _exit(EXIT_FAILED);
}

/* The handler has a stack of its own, since the kernel's may be what broke. */
void crash_watch(crash *into) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGALRM};
    static char stack[1 << 16];
    record = into;
    program_path(); /* found now, since the handler must not allocate */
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

/* Another process's path to a file in memory goes with that process, and a confined worker cannot open it. */
text readable_path(text object) {
    int descriptor;
    return sscanf(object.s, "/proc/%*d/fd/%d", &descriptor) == 1 ? memory_path(descriptor) : object;
}

bool source_line_in(const char *row, text *line) {
    const char *name = strrchr(row, '/') ? strrchr(row, '/') + 1 : row; /* NASM 2.15 records no folder */
    int number, length = 0;
    if (strstr(row, ":\t") || sscanf(name, "%*[^:]:%d%n", &number, &length) != 1)
        return false;
    *line = text_of("%.*s", length, name);
    return true;
}

/* objdump prints the line as "/folder/hw.asm:12", then the lines that inlined it, and then the instruction as
 * "  1117:<tab>movaps ...". */
static text read_listing(char *listing) {
    text line = {""};
    for (char *rest = listing, *row; (row = strsep(&rest, "\n"));) {
        char *instruction = strstr(row, ":\t");
        if (instruction && line.s[0]) {
            char *operands = instruction + 2, *mnemonic = strsep(&operands, " \t");
            operands = operands ? operands + strspn(operands, " \t") : mnemonic + strlen(mnemonic);
            return text_of(", in %s (%s%s%s)", line.s, mnemonic, *operands ? " " : "", operands);
        }
        source_line_in(row, &line);
    }
    return (text){""};
}

/* -D and not -d, which would take the code after some of NASM's labels for data. */
text crash_site(const crash *c) {
    enum { LONGEST_INSTRUCTION = 16 };
    if (!c->object.s[0] || crash_is_past_the_end(c))
        return (text){""};
    text from = text_of("--start-address=%zu", c->offset);
    text to = text_of("--stop-address=%zu", c->offset + LONGEST_INSTRUCTION);
    text object = readable_path(c->object);
    bool ok;
    char *listing = program_output((const char *[]){"objdump", "-Dl", "--inlines", "--no-show-raw-insn", "-M",
                                                    ISA_LISTING_STYLE, from.s, to.s, object.s, NULL},
                                   &ok);
    text site = read_listing(listing);
    free(listing);
    return site;
}

bool crash_is_past_the_end(const crash *c) {
    return c->signal == SIGILL && memcmp(c->code + 2, "end", 3) == 0;
}
