/* What the end of a worker says about the call that it was making. */
#include "check/attempt.h"

#include "calling/listing.h"
#include "runner/shield.h"
#include <signal.h>

static bool is_memory_fault(const crash *c) {
    return c->signal == SIGSEGV || c->signal == SIGBUS;
}

/* A write that goes just outside an array has already shown in the guard zones, so a fault at an edge is a
 * read. Far from the edge, it is a loop that never stopped, and it does to each array what it always did. */
static bool left_an_array(const scene *at, const crash *c, attempt_record *seen) {
    const workload *w = at->problem.workload;
    for (size_t i = 0; i < array_count(w) && is_memory_fault(c); i++) {
        if (!pages_enclose(&at->memory[i], c->address))
            continue;
        const long offset = (long)(c->address - (uintptr_t)at->arrays[i]);
        const bool before = offset < 0;
        seen->bounds = out_of_bounds(&at->problem, i, w->arrays[i].is_output ? "wrote" : "read", offset);
        if (at->scenario.place[i] == (before ? AT_START : AT_END))
            return true;
        seen->bounds.what =
            text_of("ran %s of %s until it crashed (%s)", before ? "before the start" : "past the end",
                    w->arrays[i].name, strsignal(c->signal));
        seen->bounds.cause =
            text_of(A_GUESS "the loop does not stop: its counter starts beyond the value that it waits "
                            "for, or steps over it");
        seen->answer = seen->bounds;
        return true;
    }
    return false;
}

static bool broke_the_stack(const variant *v, const scene *at, const crash *c, attempt_record *seen) {
    uintptr_t sp = shield_stack_pointer(&at->stack);
    if (v->isa->crashed_returning(c, sp, &seen->convention))
        return true;
    if (!is_memory_fault(c) || !pages_enclose(&at->stack, c->address))
        return false;
    seen->convention =
        c->address > sp
            ? (fault){{"went far into the caller's stack"}, {A_GUESS "it pops more than it pushes"}}
            : (fault){text_of("overflowed its stack of %s", bytes_text((double)at->stack.bytes).s),
                      {A_GUESS "a push or a call is inside a loop, or a local array grows with n"}};
    return true;
}

static const char *usual_cause(const scene *at, const variant *v, const worker_end *end) {
    if (end->timed_out)
        return "a loop's counter is never changed, or steps over the value that it waits for";
    if (v->on_gpu && is_memory_fault(&end->crash))
        return "the launcher runs on the CPU, and cannot follow a pointer to the GPU";
    if (v->on_gpu)
        return at->met_bad_gpu_address ? "an index goes far outside its array"
               : is_misaligned(&at->scenario, &at->problem)
                   ? "a vector type such as float4 needs an aligned address"
                   : "the launch may ask for no blocks, or for more threads or shared "
                     "memory than a block can have";
    if (is_memory_fault(&end->crash))
        return is_misaligned(&at->scenario, &at->problem)
                   ? v->isa->alignment_advice
                   : "an address comes from a register that holds no pointer";
    return end->crash.signal == SIGILL ? "this CPU lacks that instruction, or the kernel jumped into data"
                                       : "";
}

/* The GPU names no address, but the same call has just passed with its arrays away from the edges. */
static void blame_the_edge(const scene *at, fault *f) {
    text names = {""};
    int place = 0;
    for (size_t i = 0; i < MAX_ARRAYS; i++)
        if (at->scenario.place[i] < 0) {
            text_join(&names, " or ", at->problem.workload->arrays[i].name);
            place = at->scenario.place[i];
        }
    *f = (fault){text_of("read %s of %s", place == AT_END ? "past the end" : "before the start", names.s),
                 {A_GUESS "a thread loads before it tests its index against n, or loads more than is left"}};
}

bool has_misplaced_instruction(const variant *v, const crash *c, fault *f) {
    return c->signal && c->signal != SIGALRM && v->isa->is_out_of_place &&
           v->isa->is_out_of_place(c->code, f);
}

void autopsy(const variant *v, const scene *at, const worker_end *end, attempt_record *seen) {
    const crash *c = &end->crash;
    *seen = (attempt_record){.died = true};
    if (c->signal == SIGILL && v->isa->flags_for)
        seen->lack = lack_of_flags(v->isa, v->isa->flags_for(c->code));
    if (is_emulated(v->isa) && is_memory_fault(c) && is_at_edge(&at->scenario) &&
        v->isa->is_emulated_wrongly && v->isa->is_emulated_wrongly(c->code))
        seen->is_the_emulators_fault = true;
    if (has_misplaced_instruction(v, c, &seen->answer))
        return;
    if (at->met_bad_gpu_address && is_at_edge(&at->scenario))
        blame_the_edge(at, &seen->bounds);
    else if (is_memory_fault(c) && !c->pc && !same(v->declared->language, "asm"))
        seen->answer = (fault){.what = text_of("%s, in a call through a null pointer", end->why.s)};
    else if (crash_is_past_the_end(c))
        seen->convention = (fault){{"ran past its last instruction"}, {"a ret is missing"}};
    else if (v->on_gpu || !(broke_the_stack(v, at, c, seen) || left_an_array(at, c, seen)))
        seen->answer = (fault){
            end->why, text_of("%s%s", *usual_cause(at, v, end) ? A_GUESS : "", usual_cause(at, v, end))};
}
