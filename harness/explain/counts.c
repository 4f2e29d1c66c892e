/* What a call's steps add up to. */
#include "explain/subject.h"

#include "base/alloc.h"
#include "calling/emulator.h"
#include "explain/observe.h"
#include <math.h>
#include <stdlib.h>

/* A step takes some microseconds. The most must cover any call within LONGEST_FOLLOWED (cpu_kernel.c): 8 µs,
 * at eight instructions a cycle and 6 GHz. */
enum { MOST_STEPS_FOLLOWED = 400000, STACK_REACH = 1 << 16 };

static size_t count_stack_accesses(const trace *t) {
    size_t count = 0;
    for (const traced_step *step = t->steps; step < t->steps + t->step_count; step++) {
        const site *at = site_of(t, (size_t)(step - t->steps));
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
        const site *at = site_of(t, i);
        not_taken[at - t->sites] += site_of(t, i + 1) == at + 1;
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

static void find_chain(profile *p, const trace *t, double n, double latencies[]) {
    for (const site *s = t->sites; s < t->sites + t->site_count; s++)
        if (s->is_hot && !s->decoded.is_modelled) {
            p->words[PROFILE_NOTE] = text_of(
                "Its chains were not looked for, since what %s waits for is not known.", s->decoded.mnemonic);
            return;
        }
    /* No chain outlasts the call. If the replay does, this CPU forwards these stores faster than in the test
     * of it. */
    double chain = longest_chain(t, latencies) / n;
    if (chain > 1.5 * p->figures[CYCLES]) {
        latencies[OP_RELOAD] = latencies[OP_RELOAD_INDEXED] = 0.1;
        chain = longest_chain(t, latencies) / n;
    }
    p->figures[CHAIN_CYCLES] = fmin(chain, p->figures[CYCLES]);
    size_t links = 0, counting = 0;
    bool through_memory = false, through_a_load = false;
    for (const site *s = t->sites; s < t->sites + t->site_count; s++) {
        const bool follows_a_load = is_link(s) && s->decoded.loads && follows_itself(t, s);
        links += s->on_chain;
        counting +=
            s->decoded.operation == OP_SIMPLE && !s->decoded.stores && !follows_a_load ? s->after_itself : 0;
        through_memory = through_memory || (is_link(s) && s->decoded.stores);
        through_a_load = through_a_load || follows_a_load;
        if (is_link(s) && s->decoded.operation != OP_MOVE &&
            !is_among(&p->words[CHAIN_NAMES], s->decoded.mnemonic))
            text_join(&p->words[CHAIN_NAMES], " ", s->decoded.mnemonic);
    }
    if (2 * counting > links)
        text_join(&p->words[CHAIN_NAMES], " ", ONLY_COUNTS);
    if (through_a_load)
        text_join(&p->words[CHAIN_NAMES], " ", THROUGH_A_LOAD);
    if (through_memory)
        text_join(&p->words[CHAIN_NAMES], " ", THROUGH_MEMORY);
}

/* A library's instructions are listed only if the kernel has no loop of its own. */
static void list_hot_loop(profile *p, const trace *t) {
    bool has_own_loop = false;
    for (const site *s = t->sites; s < t->sites + t->site_count; s++)
        has_own_loop = has_own_loop || (s->is_hot && s->is_own);
    for (const site *s = t->sites; s < t->sites + t->site_count && p->line_count < MOST_LISTED; s++)
        if (s->is_hot && (s->is_own || !has_own_loop)) {
            p->lines[p->line_count] = s->line;
            p->lines[p->line_count++].is_on_chain = is_link(s);
        }
}

/* The rows c and c_O0 have the source, and so the places, of c_O3. */
static void find_remarks(const subject *s, const trace *t) {
    const variant *v = s->variant;
    text *remarks = &s->profile->words[VECTORISER_REMARKS];
    if (!same(v->declared->language, "c") || s->profile->figures[VECTOR_BITS] != 0 || v->role == ROLE_DEBUG)
        return;
    *remarks = v->role == ROLE_C ? text_of(VECTORISER_IS_OFF) : remarks_on_hot_loop(t);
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
    trace t = follow_at(s, IN_L1, first_steps(MOST_STEPS_FOLLOWED));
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
        observe_library_calls(p, &t);
        observe_hazards(p, &t, n);
        find_remarks(s, &t);
        if (last_level(p) > IN_L2)
            sample_large_arrays(s, &t, latencies);
        if (s->variant->file && s->variant->file->uses_openmp && last_level(p) > IN_L1)
            sample_on_threads(s);
    }
    trace_free(&t);
}
