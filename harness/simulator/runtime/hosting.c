/* Watches the host's own code for touching the GPU's memory, and serves a runner: see simulator.h. */
#include "simulator/checks/counts.h"
#include "simulator/checks/unset.h"
#include "simulator/runtime/launches.h"
#include "simulator/runtime/streams.h"
#include <setjmp.h>
#include <signal.h>

static struct sigaction former_action;
static sigjmp_buf way_out;
static bool was_stopped;

/* Any other fault is left to whoever had the signal before, and happens again when this returns. */
static void on_fault(int number, siginfo_t *info, void *context) {
    (void)context;
    const region *r = region_around((uintptr_t)info->si_addr);
    if (r && r->kind == DEVICE_MEMORY)
        stop_with(
            FOUND_WRONG_SIDE,
            (fault){text_of("host code touches %s, which is device memory%s", region_text(r).s,
                            host_place(NULL).s),
                    {"only a kernel can follow a pointer from cudaMalloc: copy the data to the host with "
                     "cudaMemcpy first"}});
    if (is_guarded(info->si_addr)) {
        report(FOUND_RACE,
               (fault){text_of("a race: host code touches memory that the GPU may still be writing%s",
                               host_place(NULL).s),
                       {"a launch returns before its kernel has run, as an asynchronous copy does: "
                        "call cudaDeviceSynchronize first"}});
        cudaDeviceSynchronize();
        return;
    }
    sigaction(number, &former_action, NULL);
}

/* The handler has a stack of its own, in case the program's has overflowed. Reading DWARF needs a large one.
 */
__attribute__((constructor)) static void watch_faults(void) {
    static char stack[1 << 20];
    struct sigaction former,
        own = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_NODEFER | SA_ONSTACK};
    sigaction(SIGSEGV, &own, &former);
    if (former.sa_sigaction == on_fault)
        return;
    former_action = former;
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
}

static void hear(found_kind kind, const fault *f) {
    if (!launches_seen.findings[kind].what.s[0])
        launches_seen.findings[kind] = *f;
}

static void hear_warning(const char *words) {
    if (!launches_seen.warning.s[0])
        launches_seen.warning = text_of("%s", words);
}

/* Outside a call there is nowhere to go back to. */
static void stop(void) {
    if (is_in_hosted_call)
        siglongjmp(way_out, 1);
}

void simulator_set_up(const simulator_setting *given) {
    setting = *given;
    running.counts_lines = given->counts_lines;
    running.runs_in_step = given->runs_in_step;
    running.step_budget = given->step_budget;
    forget_counts();
    is_hosted = true;
    set_listener(&(listener){hear, hear_warning, stop});
    watch_faults();
}

/* For the length of a call, an allocation is only as large as the array in it. */
static void narrow_allocations(bool are_narrow) {
    for (const named_array *a = setting.arrays; a < setting.arrays + MOST_NAMED_ARRAYS && a->name[0]; a++) {
        region *r = region_around(a->start);
        if (!r || r->kind != DEVICE_MEMORY || r->is_freed || a->start - r->start + a->bytes > r->bytes)
            continue;
        r->first = are_narrow ? a->start - r->start : 0;
        r->end = are_narrow ? r->first + a->bytes : r->bytes;
        r->is_read_only = are_narrow && a->is_read_only;
        r->is_result = are_narrow;
        r->element_bytes = a->element_bytes;
        r->name = text_of("%.*s", (int)sizeof a->name, a->name);
        if (a->is_unset || !are_narrow)
            region_mark(r, a->start - r->start, a->bytes, are_narrow ? NEVER_SET : IS_SET);
    }
}

/* Code that has been ended halfway may have left anything behind, so no more is run until that is reported.
 */
void simulator_call(void (*code)(void *), void *argument, void *stream) {
    if (was_stopped)
        return;
    narrow_allocations(true);
    begin_ordered_work(stream);
    is_in_hosted_call = true;
    if (sigsetjmp(way_out, 0)) {
        abandon_runtime();
        was_stopped = true;
    } else {
        code(argument);
    }
    is_in_hosted_call = false;
    end_ordered_work();
    narrow_allocations(false);
    cudaGetLastError();
}

void simulator_take_report(simulator_report *report) {
    *report = launches_seen;
    report->steps = running.steps;
    report->is_broken_off = is_over_budget();
    launches_seen = (simulator_report){.launches = 0};
    running.steps = running.thread_instructions = 0;
    was_stopped = false;
    forget_news();
}

void simulator_copy_lines(line_list *lines) {
    copy_counts(lines);
}
