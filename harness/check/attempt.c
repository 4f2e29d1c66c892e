/* Sets up one call, makes it on the CPU or the GPU, and judges what it did. */
#include "check/attempt.h"

#include "base/hash.h"
#include "calling/convention.h"
#include "check/answer.h"
#include "check/simulated_call.h"
#include "platform/clock.h"
#include "platform/cpu.h"
#include <stdio.h>

bool tester_open(tester *t, const scenario all[], size_t count, text *note) {
    const variant *v = t->variant;
    const alteration *trying = &t->options->trying;
    if (!kernel_open(&t->kernel, v,
                     (runner_setting){.vector_bits = count ? all->vector_bits : 0,
                                      trying->is_forgiving,
                                      .is_simulated = t->options->simulates},
                     note))
        return false;
    runner *r = t->kernel.runner;
    ask(r, &(runner_message){FIND_STACK, REPLY(&t->scene->stack)});
    if (!t->scene->stack.start || !arena_open(&t->arena, v, r, all, count, t->options)) {
        *note = text_of("there is not enough memory to check it");
        return false;
    }
    for (size_t i = 0; i < MAX_ARRAYS; i++)
        t->scene->memory[i] = t->arena.slots[i].theirs;
    /* With more threads than cores, a race shows sooner. A library's threads may then spin at each barrier.
     */
    if (has_own_threads(v))
        kernel_use_threads(&t->kernel, v->role == ROLE_PEER ? 0 : cpu_threads() + 1, cpu_threads() + 1,
                           &(text){""});
    else if (is_simulated(&t->kernel) || (r && !v->file->starts_threads && !v->declared->library))
        runner_share_a_core(r);
    for (const code_patch *x = trying->patches; x < trying->patches + trying->patch_count; x++)
        ask(r, &(runner_message){PATCH_CODE, REQUEST((&(patch_request){x->offset, x->byte}))});
    return true;
}

void tester_close(tester *t) {
    gpu_kernel_release(&t->launch);
    arena_close(&t->arena);
    kernel_close(&t->kernel);
}

/* Many calls would print too much. */
static bool is_aloud(const tester *t) {
    return t->options->is_aloud && !t->scene->scenario.times;
}

static void print_arguments(const arguments *a, const variant *v) {
    for (size_t i = 0; i < a->list.count; i++) {
        uint64_t bits = a->list.items[i].bits;
        text value = a->list.items[i].base != AS_GIVEN  ? text_of("an address")
                     : a->types[i] == U64 && bits >> 32 ? text_of("0x%zx", (size_t)bits)
                                                        : element_text(a->types[i], bits);
        printf("    %s = %s = %s\n", argument_place(a, v, i).s, a->names[i], value.s);
    }
}

/* A kernel that keeps state in its scratch must leave it fit for the next call. So a call on other data comes
 * first: after one on the same data, a stale sum would be the right one. */
static void use_scratch(tester *t, problem *p, const scenario *s) {
    arena_send_other_inputs(&t->arena, p);
    gpu_kernel_tell(&t->launch, GPU_LAUNCH);
    arena_set_up(&t->arena, p, s->place);
    if (is_simulated(&t->kernel))
        brief_simulator(t, p); /* which starts its counts of lines again */
}

/* Watching is slow, so it is done for the user's kernels, each time that the size has doubled. CUDA may wait
 * for the GPU while it loads a kernel, so a first call alone would show nothing. */
static bool should_watch_streams(tester *t, size_t n) {
    if (!is_users(t->variant) || n <= 2 * t->watched || is_simulated(&t->kernel) ||
        is_host_function(t->variant->launch.form))
        return false;
    t->watched = n;
    return true;
}

static void launch_and_watch_streams(tester *t, const problem *p, fault *stray) {
    streams_request request = {t->launch.launch,
                               {{t->launch.result_slot, t->launch.result_slot ? sizeof(uint64_t) : 0}}};
    int seen;
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (p->workload->arrays[i].is_output)
            request.outputs[1 + i] = (struct watched_output){t->arena.their_arrays[i], bytes_of(p, i)};
    ask(t->kernel.runner, &(runner_message){GPU_WATCH_STREAMS, REQUEST(&request), REPLY(&seen)});
    if (seen != KEPT_TO_ITS_STREAM)
        *stray = (fault){
            text_of("wrote its output %s", seen == WROTE_EARLY ? "before gpu->stream had reached its work"
                                                               : "after gpu->stream had finished"),
            {"it leaves work on a stream of its own, which is not timed: queue it on gpu->stream, or "
             "order the two streams with events at both ends"}};
}

static uint64_t call_on_gpu(tester *t, problem *p, const scenario *s, attempt_record *seen) {
    const bool is_repeat =
        s->times && t->launch.launch && t->bound.case_name == s->case_name && t->bound.block == s->block;
    t->bound = *s;
    if (!is_repeat && !gpu_kernel_bind(&t->launch, &t->kernel, (launch_form){s->block, s->side, 0, 1}, p,
                                       t->arena.their_arrays))
        worker_abandon("asked for more scratch than the GPU has free");
    if (is_simulated(&t->kernel))
        brief_simulator(t, p);
    if (!is_repeat)
        gpu_kernel_tell(&t->launch, GPU_PREPARE);
    if (t->launch.scratch_bytes)
        use_scratch(t, p, s);
    gpu_kernel_tell(&t->launch, GPU_POISON_RESULT);
    if (should_watch_streams(t, p->n))
        launch_and_watch_streams(t, p, &seen->convention);
    else
        gpu_kernel_tell(&t->launch, GPU_LAUNCH);
    const gpu_reply waited = gpu_ask(t->kernel.runner, (gpu_command){.verb = GPU_WAIT});
    if (waited.ok)
        return gpu_kernel_result(&t->launch);
    t->scene->met_bad_gpu_address = waited.met_bad_address;
    worker_abandon(waited.why.s);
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
static upper_halves choose_upper_halves(tester *t, const problem *p) {
    if ((p->data == DATA_EXACT || p->data == DATA_DRAWN) && same(t->variant->declared->language, "asm"))
        return UPPER_GARBAGE;
    return should_trace(t, p->n) ? UPPER_WATCHED : UPPER_ZEROS;
}

static uint64_t call_on_cpu(tester *t, const problem *p, attempt_record *seen) {
    const variant *v = t->variant;
    arguments a;
    call_report report;
    arrange_arguments(&a, v, p, t->arena.their_arrays, whole_span(p));
    if (is_aloud(t))
        print_arguments(&a, v);
    add_garbage(&a, v, t->zeroed);
    const call_request request = {t->kernel.handle.entry, {t->zeroed, choose_upper_halves(t, p)}, a.list};
    ask(t->kernel.runner, &(runner_message){CALL_SHIELDED, REQUEST(&request), REPLY(&report)});
    convention_was_kept(v, &a, &report, &seen->convention);
    const char *warning =
        request.setting.upper != UPPER_GARBAGE && v->isa->warning ? v->isa->warning(&report.after) : NULL;
    seen->warning = text_of("%s", warning ? warning : "");
    if (report.past_result != PAST_RESULT_BYTE * 0x0101010101010101u)
        seen->bounds =
            (fault){{"wrote past the end of result"},
                    {A_GUESS "it stores a whole vector: add the lanes together, and store one element"}};
    const text unset = unset_result(v, &a, &report);
    if (returns_value(p) && !a.list.has_result_pointer && unset.s[0])
        seen->answer.cause = text_of("it leaves nothing in %s, where the result goes", unset.s);
    return result_of_call(v, &a, report.result);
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
static void judge_answer(tester *t, const problem *p, uint64_t result, attempt_record *seen) {
    bool wrote_nothing = arena_wrote_nothing(&t->arena, p);
    worker_calling(THE_REFERENCE, MOST_JUDGING_CALLS * call_limit(&(call_options){0}, p));
    const problem as_filled = arena_as_filled(&t->arena, p);
    if (answer_is_right(&as_filled, result, verify_whole, &seen->answer))
        seen->answer.cause = (text){""};
    worker_returned();
    seen->wrote_nothing = wrote_nothing && seen->answer.what.s[0];
    seen->digest = t->options->trying.compares_answers ? digest_of(p, result) : 0;
}

void attempt(tester *t, const scenario *s, bool is_judged, attempt_record *seen) {
    const variant *v = t->variant;
    problem *p = &t->scene->problem;
    t->scene->scenario = *s;
    *p = problem_of(v, s, t->options);
    *seen = (attempt_record){0};
    worker_calling(THE_REFERENCE, MOST_JUDGING_CALLS * call_limit(&(call_options){0}, p));
    arena_set_up(&t->arena, p, s->place);
    memcpy(t->scene->arrays, t->arena.their_arrays, sizeof t->scene->arrays);
    if (is_aloud(t)) {
        printf("Calling %s %s %s with\n", case_text(p).s, type_names[v->type], v->name);
        if (p->workload->problems->print)
            p->workload->problems->print(p);
        else
            print_input_arrays(p, 0);
    }
    worker_calling(0, foreseen_call_limit(t->options, p, t->expected_seconds) + cost_of(p).debug_seconds +
                          (is_simulated(&t->kernel) ? simulator_seconds(p) : 0));
    double start = clock_now();
    uint64_t result = v->on_gpu ? call_on_gpu(t, p, s, seen) : call_on_cpu(t, p, seen);
    seen->seconds = clock_now() - start;
    const bool has_answer = !is_simulated(&t->kernel) || hear_simulator(t, seen);
    worker_returned();
    if (!has_answer)
        return;
    arena_is_intact(&t->arena, p, &seen->bounds);
    if (is_judged)
        judge_answer(t, p, result, seen);
}
