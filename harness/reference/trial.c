#include "reference/trial.h"

#include "base/alloc.h"
#include "platform/worker.h"
#include "reference/data.h"
#include "reference/oracle.h"
#include "reference/size.h"
#include <fenv.h>
#include <setjmp.h>
#include <signal.h>
#include <time.h>

enum { SECONDS_A_CALL = 5 };
static const size_t MOST_BYTES = (size_t)1 << 30;

static sigjmp_buf way_out;
static volatile sig_atomic_t is_guarding;
static volatile uintptr_t fault_address;

static void on_signal(int number, siginfo_t *info, void *context) {
    (void)context;
    fault_address = (uintptr_t)info->si_addr;
    if (is_guarding)
        siglongjmp(way_out, number);
    signal(number, SIG_DFL);
}

static void watch_signals(void) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT};
    static bool is_watching;
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < COUNT_OF(signals) && !is_watching; i++)
        sigaction(signals[i], &action, NULL);
    is_watching = true;
}

/* Returns the signal that ended the job, or 0. */
static int guarded(void (*job)(void *), void *argument) {
    watch_signals();
    int number = sigsetjmp(way_out, 0);
    is_guarding = !number;
    if (!number)
        job(argument);
    is_guarding = false;
    return number;
}

typedef struct {
    problem *problem;
    isalab_shape shape;
    bool is_taken;
} choice;

static void choose(void *argument) {
    choice *c = argument;
    problem_choose_shape(c->problem, c->shape);
    c->is_taken = reference_takes(NULL, c->problem, &(text){""}) && footprint(c->problem) <= MOST_BYTES;
}

/* Guarded, since a stated length may divide by a dimension. */
bool trial_choose(trial *t, element_type type, dataset data, size_t size, isalab_shape shape) {
    const workload *w = &t->reference->workload;
    t->problem = (problem){w, w->cases[0], type, size, data, .seed = 1 + (uint32_t)data};
    choice c = {&t->problem, shape, false};
    t->has_no_lengths = guarded(choose, &c) != 0;
    return c.is_taken;
}

void trial_fill(trial *t) {
    problem *p = &t->problem;
    for (size_t i = 0; i < array_count(p->workload); i++) {
        pages *memory = &t->memory[i];
        if (!memory->start || memory->bytes < bytes_of(p, i)) {
            pages_unmap(memory);
            if (!pages_map_sparse(memory, bytes_of(p, i)))
                worker_abandon("needs more memory than there is");
        }
        p->arrays[i] = memory->start + (t->at_start ? 0 : memory->bytes - bytes_of(p, i));
        draw_array(p, i, (span){0, length_of(p, i)});
    }
}

typedef struct {
    const problem *problem;
    int build;
    trial_end end;
} call;

/* The thread's own time, so that a busy machine does not make the reference look slow. */
static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void make_call(void *argument) {
    call *c = argument;
    double start = thread_seconds();
    feclearexcept(FE_ALL_EXCEPT);
    c->end.result = reference_call(c->problem, c->build);
    c->end.flags = fetestexcept(FE_ALL_EXCEPT);
    c->end.seconds = thread_seconds() - start;
}

trial_end trial_call(const problem *p, int build) {
    call c = {p, .build = build};
    worker_calling(THE_REFERENCE, SECONDS_A_CALL);
    c.end.signal = guarded(make_call, &c);
    c.end.address = fault_address;
    worker_returned();
    return c.end;
}

trial_end trial_run(trial *t, int build) {
    trial_fill(t);
    return trial_call(&t->problem, build);
}

trial_end trial_run_all(trial *t) {
    trial_end end = {0};
    for (int i = 0; i < 4 && !end.signal; i++) {
        t->at_start = i % 2;
        end = trial_run(t, i < 2 ? ISALAB_O0 : ISALAB_ORACLE);
    }
    t->at_start = false;
    return end;
}

char *trial_snapshot(const trial *t) {
    const problem *p = &t->problem;
    char *all = allocate(footprint(p) + 1, 1), *next = all;
    for (size_t i = 0; i < array_count(p->workload); next += bytes_of(p, i++))
        memcpy(next, p->arrays[i], bytes_of(p, i));
    return all;
}

#define INDEX_REMEDY                                                                                         \
    "If an input is used as an index, give its range with '#pragma isalab values(NAME, LOW..HIGH)'"

text trial_failure(const trial *t, const trial_end *end) {
    const problem *p = &t->problem;
    text where = dimensions_text(t->reference, &p->shape);
    for (size_t i = 0; i < array_count(p->workload) && (end->signal == SIGSEGV || end->signal == SIGBUS);
         i++) {
        const char *name = p->workload->arrays[i].name;
        long index = (long)(end->address - (uintptr_t)p->arrays[i]) / (long)type_size(array_type(p, i));
        if (!pages_enclose(&t->memory[i], end->address))
            continue;
        if (index < 0)
            return text_of("touches %s[%ld] at %s, before the start of the array. Have %s point to the first "
                           "element that is used, and give its length with '#pragma isalab length(%s, "
                           "EXPRESSION)'. " INDEX_REMEDY,
                           name, index, where.s, name, name);
        return text_of("touches %s[%ld] at %s, where %s has %zu elements. Give its length with '#pragma "
                       "isalab length(%s, EXPRESSION)'. " INDEX_REMEDY,
                       name, index, where.s, name, length_of(p, i), name);
    }
    return text_of(
        "crashed (%s) at %s. %s", strsignal(end->signal), where.s,
        end->signal == SIGFPE    ? "Keep its divisors from 0 with '#pragma isalab values(NAME, LOW..HIGH)'"
        : end->signal == SIGABRT ? "State what it asserts with the pragmas least, multiple and values"
                                 : "Look for a pointer or an index that leaves its array. " INDEX_REMEDY);
}
