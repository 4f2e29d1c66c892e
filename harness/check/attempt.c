/* Sets up one call, makes it on the CPU or the GPU, and judges what it did. */
#include "check/attempt.h"

#include "base/hash.h"
#include "check/answer.h"
#include "check/precision.h"
#include "check/streams.h"
#include "platform/clock.h"
#include "platform/cpu.h"
#include "platform/gpu.h"
#include "platform/team.h"
#include "registry/library.h"
#include <stdio.h>

/* kit/kernel.gdb stops in this function, and then runs on to this address. */
isalab_function *volatile isalab_entry;
void isalab_before_call(void);
__attribute__((noinline)) void isalab_before_call(void) {
    __asm__ volatile("" ::: "memory");
}

bool tester_open(tester *t, const scenario all[], size_t count) {
    const variant *v = t->variant;
    if (!arena_open(&t->arena, v, all, count, t->options) || !shield_open(&t->shield))
        return false;
    for (size_t i = 0; i < MAX_ARRAYS; i++)
        t->scene->arrays[i] = t->arena.slots[i].host;
    t->scene->stack = t->shield.stack;
    if (has_own_threads(v))
        team_oversubscribe();
    if (v->role != ROLE_PEER) /* a library's threads may spin at each barrier, for want of a core */
        kernel_use_threads(v, cpu_threads() + 1);
    apply_patches(v, t->options->trying.patches, t->options->trying.patch_count);
    isalab_entry = v->declared->entry;
    return true;
}

void tester_close(tester *t) {
    arena_close(&t->arena);
    shield_close(&t->shield);
    if (t->variant->on_gpu)
        gpu_kernel_release(&t->kernel);
}

/* Many calls would print too much. */
static bool is_aloud(const tester *t) {
    return t->options->is_aloud && !t->scene->scenario.times;
}

static void print_arguments(const arguments *a) {
    for (size_t i = 0; i < a->list.count; i++) {
        uint64_t bits = a->list.bits[i];
        text value = a->types[i] == U64 && bits >> 32 ? text_of("0x%zx", (size_t)bits)
                                                      : element_text(a->types[i], bits);
        printf("    %s = %s = %s\n", argument_place(a, i).s, a->names[i], value.s);
    }
}

/* A kernel that keeps state in its scratch must leave it fit for the next call. So a call on other data comes
 * first: after one on the same data, a stale sum would be the right one. */
static void use_scratch(tester *t, problem *p, const scenario *s) {
    arena_send_other_inputs(&t->arena, p);
    gpu_note_status(gpu_kernel_launch(&t->kernel));
    arena_set_up(&t->arena, p, s->place);
}

/* Watching is slow, so it is done for the user's kernels, each time that the size has doubled. CUDA may wait
 * for the GPU while it loads a kernel, so a first call alone would show nothing. */
static bool should_watch_streams(tester *t, size_t n) {
    if (!is_users(t->variant) || n <= 2 * t->watched)
        return false;
    t->watched = n;
    return true;
}

static uint64_t call_on_gpu(tester *t, problem *p, const scenario *s, observation *seen) {
    text why;
    bool is_repeat =
        s->times && t->kernel.variant && t->bound.case_name == s->case_name && t->bound.block == s->block;
    t->bound = *s;
    if (!is_repeat && !gpu_kernel_bind(&t->kernel, t->variant, (launch_form){s->block, s->side}, p,
                                       t->arena.device_arrays, 0, 1))
        worker_abandon("asked for more scratch than the GPU has free");
    isalab_before_call();
    if (!is_repeat)
        gpu_note_status(gpu_kernel_prepare(&t->kernel));
    if (t->kernel.context.scratch)
        use_scratch(t, p, s);
    gpu_poison_result();
    if (should_watch_streams(t, p->n))
        launch_and_watch_streams(&t->kernel, &t->arena, p, &seen->convention);
    else
        gpu_note_status(gpu_kernel_launch(&t->kernel));
    if (gpu_wait(&why))
        return gpu_kernel_result(&t->kernel);
    t->scene->met_bad_gpu_address = gpu_met_bad_address();
    worker_abandon(why.s);
}

/* Tracing is slow. It is done once, at a length that fills any unrolled loop, and not for the built-in C, a
 * file without wide registers, or code that starts threads, which would inherit it. */
static bool should_trace(tester *t, size_t n) {
    enum { STEP = 128 };
    const variant *v = t->variant;
    if (t->has_traced || n == 0 || n % STEP || t->options->only_call || has_own_threads(v))
        return false;
    t->has_traced = true;
    return v->file ? v->file->has_wide_registers : is_users(v) || same(v->declared->language, "asm");
}

/* Garbage in the vectors' upper halves would hide a missing vzeroupper, so only calls on exact and drawn data
 * have it. Compiled code gets none: it makes each call of the maths library many times slower. */
static uint64_t call_on_cpu(tester *t, const problem *p, observation *seen) {
    arguments a;
    cpu_arguments(&a, t->variant, p, whole_span(p));
    memset(a.past_result, POISON, sizeof a.past_result);
    if (is_aloud(t))
        print_arguments(&a);
    t->shield.wide =
        (p->data == DATA_EXACT || p->data == DATA_DRAWN) && same(t->variant->declared->language, "asm");
    t->shield.traced = !t->shield.wide && should_trace(t, p->n);
    isalab_before_call();
    uint64_t result = shield_call(&t->shield, t->variant, &a);
    shield_was_respected(&t->shield, t->variant, &a, &seen->convention);
    seen->warning = t->shield.wide ? NULL : isa_warning(&t->shield.after);
    if (a.past_result[0] != POISONED_BITS)
        seen->bounds =
            (fault){{"wrote past the end of result"},
                    {A_GUESS "it stores a whole vector: add the lanes together, and store one element"}};
    text unset = shield_unset_result(&t->shield, &a);
    if (returns_value(p) && !a.has_result_pointer && unset.s[0])
        seen->answer.cause = text_of("it leaves nothing in %s, where the result goes", unset.s);
    return result;
}

static bool verify_whole(const problem *p, text *why) {
    return p->workload->answers->verify(p, whole_span(p), why);
}

static uint32_t digest_of(const problem *p, uint64_t result) {
    uint32_t digest = hash_bytes(0, (const char *)&result, returns_value(p) ? type_size(result_type(p)) : 0);
    for (size_t i = 0; i < array_count(p->workload); i++)
        digest = hash_bytes(digest, p->arrays[i], p->workload->arrays[i].is_output ? bytes_of(p, i) : 0);
    return digest;
}

/* The reference may be run again, to see how far off a right answer may be. */
static void judge_answer(tester *t, const problem *p, uint64_t result, observation *seen) {
    bool wrote_nothing = arena_wrote_nothing(&t->arena, p);
    worker_calling(THE_REFERENCE, MOST_JUDGING_CALLS * call_limit(&(call_options){0}, p));
    if (answer_is_right(p, result, verify_whole, &seen->answer))
        seen->answer.cause = (text){""};
    worker_returned();
    seen->wrote_nothing = wrote_nothing && seen->answer.what.s[0];
    seen->digest = t->options->trying.compares_answers ? digest_of(p, result) : 0;
}

void attempt(tester *t, const scenario *s, bool is_judged, observation *seen) {
    const variant *v = t->variant;
    problem *p = &t->scene->problem;
    t->scene->scenario = *s;
    *p = problem_of(v, s, t->options);
    *seen = (observation){0};
    worker_calling(THE_REFERENCE, MOST_JUDGING_CALLS * call_limit(&(call_options){0}, p));
    arena_set_up(&t->arena, p, s->place);
    if (is_aloud(t)) {
        printf("Calling %s %s %s with\n", case_text(p).s, type_names[v->type], v->name);
        if (p->workload->problems->print)
            p->workload->problems->print(p);
        else
            print_input_arrays(p, 0);
    }
    worker_calling(0, foreseen_call_limit(t->options, p, t->expected_seconds) + cost_of(p).debug_seconds);
    double start = clock_now();
    uint64_t result = v->on_gpu ? call_on_gpu(t, p, s, seen) : call_on_cpu(t, p, seen);
    seen->seconds = clock_now() - start;
    worker_returned();
    arena_is_intact(&t->arena, p, &seen->bounds);
    if (is_judged)
        judge_answer(t, p, result, seen);
}
