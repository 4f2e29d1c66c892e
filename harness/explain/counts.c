/* What a call's steps add up to. */
#include "explain/subject.h"

#include "base/alloc.h"
#include "calling/emulator.h"
#include "explain/trace.h"
#include "platform/worker.h"
#include <math.h>
#include <stdlib.h>

/* A step takes some microseconds. The most must cover any call within LONGEST_FOLLOWED (cpu_kernel.c): 8 µs,
 * at eight instructions a cycle and 6 GHz. */
enum { MOST_STEPS_FOLLOWED = 400000, STEPS_ON_LONG_ARRAYS = 2000, STACK_REACH = 1 << 16 };

static trace follow(subject *s, data_level at, size_t most_steps) {
    struct workbench *w = &s->at[at];
    reset_outputs(&w->host.problem);
    worker_calling(0, 2 * call_limit(&(call_options){0}, &w->host.problem) + s->options->call_limit);
    trace t = trace_call(&s->kernel, &w->call.arguments->list, most_steps);
    worker_returned();
    return t;
}

static size_t count_stack_accesses(const trace *t) {
    size_t count = 0;
    for (const traced_step *step = t->steps; step < t->steps + t->step_count; step++) {
        const site *at = site_at(t, step->pc);
        uint64_t distance = address_in(step, &at->decoded) - step->sp + STACK_REACH;
        if (at->is_hot && distance < 2 * (uint64_t)STACK_REACH)
            count += (size_t)at->decoded.loads + at->decoded.stores;
    }
    return count;
}

/* A branch that is not taken goes on to the next site. */
static size_t count_mixed_branches(const trace *t) {
    size_t *not_taken = allocate(t->site_count, sizeof *not_taken), mixed = 0;
    for (size_t i = 0; i + 1 < t->step_count; i++) {
        const site *at = site_at(t, t->steps[i].pc);
        not_taken[at - t->sites] += site_at(t, t->steps[i + 1].pc) == at + 1;
    }
    for (size_t i = 0; i < t->site_count; i++) {
        size_t taken = t->sites[i].line.count - not_taken[i];
        if (t->sites[i].is_hot && t->sites[i].decoded.is_conditional_branch)
            mixed += taken < not_taken[i] ? taken : not_taken[i];
    }
    free(not_taken);
    return mixed;
}

static void add_up(profile *p, const trace *t, double n) {
    size_t loads = 0, stores = 0;
    for (const site *s = t->sites; s < t->sites + t->site_count; s++) {
        loads += s->decoded.loads * s->line.count;
        stores += s->decoded.stores * s->line.count;
        if (s->is_hot && s->decoded.why_slow) {
            p->words[SLOW_NAME] = text_of("%s", s->decoded.mnemonic);
            p->words[SLOW_REASON] = text_of("%s", s->decoded.why_slow);
        }
    }
    p->figures[LOADS] = (double)loads / n;
    p->figures[STORES] = (double)stores / n;
    p->figures[VECTOR_BITS] = widest_hot_vector(t);
    if (!is_emulated(t->kernel->variant->isa)) /* its log has no registers */
        p->figures[STACK_ACCESSES] = (double)count_stack_accesses(t) / n;
    p->figures[MIXED_BRANCHES] = (double)count_mixed_branches(t) / n;
}

static bool is_among(const text *words, const char *word) {
    return strstr(text_of(" %s ", words->s).s, text_of(" %s ", word).s);
}

/* The chain's way into and out of the loop is not the loop's own. */
static bool is_link(const site *s) {
    return s->is_hot && 4 * s->on_chain > s->line.count;
}

static void find_chain(profile *p, const trace *t, double n, const double latencies[]) {
    for (const site *s = t->sites; s < t->sites + t->site_count; s++)
        if (s->is_hot && !s->decoded.is_modelled) {
            p->words[PROFILE_NOTE] = text_of(
                "Its chains were not looked for, since what %s waits for is not known.", s->decoded.mnemonic);
            return;
        }
    /* No chain outlasts the call. The replay can, where the CPU forwards a store faster than in the test of
     * it. */
    p->figures[CHAIN_CYCLES] = fmin(longest_chain(t, latencies) / n, p->figures[CYCLES]);
    bool through_memory = false;
    for (const site *s = t->sites; s < t->sites + t->site_count; s++) {
        through_memory = through_memory || (is_link(s) && s->decoded.stores);
        if (is_link(s) && s->decoded.operation != OP_MOVE &&
            !is_among(&p->words[CHAIN_NAMES], s->decoded.mnemonic))
            text_join(&p->words[CHAIN_NAMES], " ", s->decoded.mnemonic);
    }
    if (through_memory)
        text_join(&p->words[CHAIN_NAMES], " ", THROUGH_MEMORY);
}

static void list_hot_loop(profile *p, const trace *t) {
    for (const site *s = t->sites; s < t->sites + t->site_count && p->line_count < MOST_LISTED; s++)
        if (s->is_hot) {
            p->lines[p->line_count] = s->line;
            p->lines[p->line_count++].is_on_chain = is_link(s);
        }
}

/* For each time that the instruction at pc ran. */
static double chain_an_iteration(const trace *t, uintptr_t pc, const double latencies[]) {
    return longest_chain(t, latencies) / (double)site_at(t, pc)->line.count;
}

/* A tuned kernel may have another path for long arrays. The start of a call shows what kind. */
static void follow_on_long_arrays(subject *s, const trace *in_l1, const double latencies[]) {
    trace t = follow(s, last_level(s->profile), STEPS_ON_LONG_ARRAYS);
    bool prefetches = false, is_non_temporal = false, shares_the_loop = false;
    uintptr_t shared = 0; /* an instruction that both run in most iterations */
    trace_decode(&t, false, &(text){""});
    for (const site *at = t.sites; at < t.sites + t.site_count; at++) {
        const site *before = at->is_hot ? site_at(in_l1, at->pc) : NULL;
        prefetches = prefetches || at->decoded.is_prefetch;
        is_non_temporal = is_non_temporal || at->decoded.is_non_temporal;
        shares_the_loop = shares_the_loop || (before && before->is_hot);
        if (before && 2 * before->line.count > in_l1->iterations && 2 * at->line.count > t.iterations)
            shared = at->pc;
    }
    const char *const words[] = {prefetches ? PREFETCHES : NULL, is_non_temporal ? NON_TEMPORAL : NULL,
                                 shares_the_loop ? NULL : ANOTHER_LOOP};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (words[i])
            text_join(&s->profile->words[ON_LONG_ARRAYS], " ", words[i]);
    if (shared)
        s->profile->figures[LONG_CHAIN_CYCLES] = s->profile->figures[CHAIN_CYCLES] *
                                                 chain_an_iteration(&t, shared, latencies) /
                                                 chain_an_iteration(in_l1, shared, latencies);
    trace_free(&t);
}

static text emulation_note(const subject *s) {
    const text vectors =
        text_of(" with vectors of %d bits", emulated_vector_bits(&s->kernel.runner->setting));
    return text_of("It is %s code, and was followed under qemu%s. An emulator's speed says nothing of a "
                   "CPU's, so it has no time.",
                   s->variant->isa->title, has_scalable_vectors(s->variant) ? vectors.s : "");
}

void count_instructions(subject *s) {
    profile *p = s->profile;
    double n = work_of(s, &s->at[IN_L1].host.problem);
    text why = text_of("%s", is_emulated(s->variant->isa) ? "qemu did not log the call" : isa_cannot_follow);
    trace t = follow(s, IN_L1, MOST_STEPS_FOLLOWED);
    if (t.step_count && !t.is_whole)
        why =
            text_of("a call on %.0f elements runs more than %d", p->figures[FOLLOWED_N], MOST_STEPS_FOLLOWED);
    if (!t.is_whole) {
        p->words[PROFILE_NOTE] = text_of("Its instructions were not counted: %s.", why.s);
    } else {
        p->figures[INSTRUCTIONS] = (double)t.step_count / n;
        p->figures[ITERATIONS] = (double)t.iterations / n;
    }
    if (t.is_whole && !trace_decode(&t, true, &why)) {
        p->words[PROFILE_NOTE] = text_of("Its instructions were counted, but not read: %s.", why.s);
    } else if (t.is_whole && is_emulated(s->variant->isa)) {
        add_up(p, &t, n);
        list_hot_loop(p, &t);
        p->words[PROFILE_NOTE] = emulation_note(s);
    } else if (t.is_whole) {
        add_up(p, &t, n);
        double latencies[OPERATION_COUNT];
        measure_latencies(latencies);
        find_chain(p, &t, n, latencies);
        list_hot_loop(p, &t);
        if (last_level(p) > IN_L2)
            follow_on_long_arrays(s, &t, latencies);
    }
    trace_free(&t);
}
