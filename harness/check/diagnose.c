/* Each experiment repeats a failing call with one thing changed. A cause is given only if the change mends
 * it. */
#include "check/diagnose.h"

#include "base/alloc.h"
#include "calling/arguments.h"
#include "check/causes.h"
#include "check/declaration.h"
#include "check/precision.h"
#include "registry/library.h"
#include <signal.h>
#include <stdlib.h>
#include <sys/param.h>

/* Another convention, another type, and last the many orders of the arguments, which only coursework can
 * have. */
static bool find_declaration(variant *found, const sweep *s, const call_options *options) {
    const variant *v = s->variant;
    bool is_assembly = same(v->declared->language, "asm"), is_coursework = v->file && v->file->function;
    for (int step = 0; step < (s->hung ? 1 : is_coursework ? 3 : 2); step++)
        for (const convention *abi = v->isa->conventions; abi->name; abi++)
            for (element_type type = I32; type < TYPE_COUNT; type++) {
                *found = *v;
                found->abi = abi;
                found->type = type;
                if ((abi == v->abi || is_assembly) && (type != v->type) == (step == 1) &&
                    takes_type(v->workload, type) &&
                    (step == 2 ? find_order(found, options) : is_declared_rightly(found, options)))
                    return true;
            }
    return false;
}

static fault describe_declaration(const variant *v, const variant *found, const call_options *options) {
    bool by_flags = v->file && v->file->function;
    text as = {""}, remedy = {""}, order = order_text(&found->order, v->workload);
    if (found->abi != v->abi) {
        text_join(&as, " ", text_of("as %s", found->abi->name).s);
        remedy = text_of(by_flags ? "it is %s code: give --abi %s"
                                  : "it is %s code: its VARIANT line needs abi=%s",
                         found->abi->title, found->abi->name);
    }
    if (found->type != v->type) {
        text_join(&as, " and ", text_of("as %s", type_names[found->type]).s);
        text_join(&remedy, "; ",
                  text_of("it works on %s, not %s", type_names[found->type], type_names[v->type]).s);
    }
    if (!same(order.s, order_text(&v->order, v->workload).s)) {
        text_join(&as, " ", text_of("with --args %s", order.s).s);
        text_join(&remedy, "; ", text_of("its arguments are in another order: give --args %s", order.s).s);
    }
    sweep *again = experiment(found, *options, NULL, 0);
    fault f = {text_of("it %s %s", sweep_failed(again) ? "gives the right answer" : "passes", as.s), remedy};
    shared_free(again, sizeof *again);
    return f;
}

enum { REPEATS = 8 };
typedef enum { STAYS_RIGHT, GOES_WRONG_ALIKE, VARIES } repetition;

/* The call is repeated in two new processes. A kernel that keeps something between calls goes wrong alike in
 * both, and one whose threads race does not. */
static repetition repeat_call(const variant *v, call_options options, scenario at, register_set zeroed) {
    options.trying.compares_answers = true;
    at.twice = false;
    at.times = REPEATS;
    sweep *one = experiment(v, options, &at, zeroed), *other = experiment(v, options, &at, zeroed);
    repetition seen = one->digest != other->digest && !one->hung ? VARIES
                      : answer_failed(one)                       ? GOES_WRONG_ALIKE
                                                                 : STAYS_RIGHT;
    shared_free(one, sizeof *one);
    shared_free(other, sizeof *other);
    return seen;
}

/* The data may add nothing to a sum that is kept, where real data does. */
static bool blame_repetition(const variant *v, const call_options *options, finding *f) {
    scenario once = f->where;
    once.twice = false;
    once.times = 0;
    bool is_right_first = answers(v, options, once, 0);
    if (!is_right_first && (f->crash.signal || v->on_gpu))
        return false;
    repetition seen = repeat_call(v, *options, once, 0);
    if (seen == STAYS_RIGHT && has_dataset(v->workload, v->type, DATA_REAL)) {
        once.draw = once.data == DATA_DRAWN ? 0 : once.draw;
        once.data = DATA_REAL;
        seen = repeat_call(v, *options, once, 0);
        f->where = seen == STAYS_RIGHT ? f->where : once;
    }
    if (seen == VARIES || (is_right_first && seen == STAYS_RIGHT)) {
        f->where.times = (size_t)100 * REPEATS / (1 + f->where.n / LONG * REPEATS);
        f->fault.cause =
            text_of("the answer varies from call to call on the same inputs%s. Look for threads that race, "
                    "or memory that is read before it is set",
                    seen == VARIES ? "" : ", or depends on earlier calls");
    } else if (is_right_first) {
        f->where.twice = true;
        f->fault.cause = text_of("it is right when it is the first call: %s",
                                 v->on_gpu ? "something is left over from earlier calls"
                                           : "a variable in memory, such as a sum in .data, is never reset");
    }
    return seen == VARIES || is_right_first;
}

/* Adds the names of those, among so many registers, whose garbage alone spoils the call. */
// NOLINTNEXTLINE(misc-no-recursion): it halves the registers
static void find_registers(const variant *v, const call_options *options, scenario at, int first, int count,
                           text *names) {
    if (answers(v, options, at, ~REGISTER_RANGE(first, first + count - 1)))
        return;
    if (count == 1 && v->isa->register_name(first).s[0])
        text_join(names, ", ", v->isa->register_name(first).s);
    for (int half = 0; half < 2 && count > 1; half++)
        find_registers(v, options, at, first + half * count / 2, count / 2, names);
}

/* If the call is right when every register starts at zero, some are to blame. In compiled code, that only
 * hides some other mistake. */
static bool blame_registers(const variant *v, const call_options *options, finding *f) {
    text names = {""};
    if (!same(v->declared->language, "asm") || !answers(v, options, f->where, EVERY_REGISTER))
        return false;
    find_registers(v, options, f->where, 0, REGISTER_COUNT, &names);
    if (names.s[0])
        f->fault.cause = text_of("it counts on %s to start at zero, but a register holds whatever the caller "
                                 "left there, in its full width",
                                 names.s);
    return names.s[0];
}

/* The arguments on the stack are moved by a word at a time, to where the kernel may be looking for them. */
static bool blame_stack_arguments(const variant *v, const call_options *options, finding *f) {
    enum { MOST_WORDS = HOME_WORDS + 2 };
    const size_t word = sizeof(uint64_t);
    arguments a;
    locate_arguments(&a, v);
    if (!a.list.stack_words || !same(v->declared->language, "asm"))
        return false;
    size_t first = 0;
    while (a.list.items[first].reg != ON_STACK)
        first++;
    convention moved = *v->abi;
    variant other = *v;
    other.abi = &moved;
    conduct best = conduct_in(v, options, f->where, EVERY_REGISTER);
    bool found = false;
    for (moved.home_bytes = 0; moved.home_bytes <= MOST_WORDS * word && best > HANGS;
         moved.home_bytes += word) {
        conduct seen = conduct_in(&other, options, f->where, EVERY_REGISTER);
        if (seen <= best || seen < IS_WRONG)
            continue;
        best = seen;
        found = true;
        f->fault.cause =
            text_of("it looks for its arguments on the stack %ld bytes too %s: on entry, %s is at %s, and "
                    "each push moves it 8 bytes further",
                    labs((long)moved.home_bytes - (long)v->abi->home_bytes),
                    moved.home_bytes < v->abi->home_bytes ? "low" : "high", a.names[first],
                    argument_place(&a, v, first).s);
    }
    return found;
}

/* On many kinds of data, since a lost element need not change a maximum or a search. */
static bool answers_on_any_data(const variant *v, call_options options, size_t n) {
    options.trying.varies_data = true;
    return answers(v, &options, (scenario){.n = n}, EVERY_REGISTER);
}

/* The multiples are odd ones past the length that failed, and one is long: a kernel may be right on short
 * arrays by having nothing to do. */
static bool blame_the_tail(const sweep *s, const call_options *options, finding *f) {
    const variant *v = s->variant;
    bool has_one_length = v->workload->rank ? v->workload->rank == 1 : !v->workload->calls->length;
    if (v->on_gpu || !has_one_length ||
        !answers(v, options, (scenario){.n = (f->where.n / s->plain.n + 1) * s->plain.n}, EVERY_REGISTER))
        return false;
    for (size_t step = 2; step <= s->plain.n; step *= 2) {
        size_t next = (f->where.n / step + 2) | 1;
        if (f->where.n % step && answers_on_any_data(v, *options, next * step) &&
            answers_on_any_data(v, *options, ((MAX(next, s->plain.n / step) + 2) | 1) * step) &&
            !answers_on_any_data(v, *options, next * step + 1) &&
            !answers_on_any_data(v, *options, (next + 2) * step + 1)) {
            f->fault.cause =
                text_of("it is right when n is a multiple of %zu: the tail, the n %% %zu elements "
                        "after the last whole step, needs a loop of its own",
                        step, step);
            return true;
        }
    }
    return false;
}

static const double TOLERANCES[] = {1e-12, 1e-9, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2};

/* Whether the first failing call of each aspect is right under that one of the tolerances, or else the whole
 * sweep. */
static bool is_tolerated(const sweep *s, call_options options, size_t step, bool in_whole) {
    options.trying.tolerance = TOLERANCES[step];
    options.trying.stops_at_failure = true;
    for (aspect a = ANSWER; a <= ALIGNMENT && !in_whole; a++)
        if (s->aspects[a].closed ||
            (s->aspects[a].failed && !answers(s->variant, &options, s->aspects[a].first.where, 0)))
            return false;
    if (!in_whole)
        return true;
    sweep *again = experiment(s->variant, options, NULL, 0);
    bool passes = !answer_failed(again) && !again->skipped.s[0];
    shared_free(again, sizeof *again);
    return passes;
}

/* "" unless a tolerance would let its first wrong answers pass. */
static text blame_tolerance(const sweep *s, const call_options *options) {
    const workload *w = s->variant->workload;
    const size_t last = COUNT_OF(TOLERANCES) - 1;
    size_t first = 0;
    if (!has_floats(w, s->variant->type) || !w->declaration || !is_tolerated(s, *options, last, false))
        return (text){""};
    while (first < last && !is_tolerated(s, *options, first, false))
        first++;
    for (size_t step = first; step <= last; step++)
        if (is_tolerated(s, *options, step, true))
            return text_of(
                "it is less precise than the reference: its answers are off by at most %g of the largest%s",
                TOLERANCES[step],
                w->is_users ? text_of(". If that is enough, the reference can allow it with "
                                      "'#pragma isalab tolerance(%g)'",
                                      TOLERANCES[step])
                                  .s
                            : "");
    if (TOLERANCES[first] > 1e-4)
        return (text){""};
    return text_of(
        A_GUESS "a long sum is narrower than the reference's. This call would pass with a tolerance of %g, "
                "but some others fail even with %g",
        TOLERANCES[first], TOLERANCES[last]);
}

/* Another length must be right on all data, and on a longer array too. With vectors longer than the array, a
 * loop that steps wrongly never has to. */
static bool blame_vector_length(const variant *v, call_options options, finding *f) {
    options.trying.varies_data = true;
    for (const int *bits = v->isa->vector_lengths; *bits && f->where.vector_bits; bits++) {
        scenario same_call = f->where, longer = plain_scenario(v);
        same_call.vector_bits = longer.vector_bits = *bits;
        if (*bits == f->where.vector_bits || !answers(v, &options, same_call, 0) ||
            !answers(v, &options, longer, 0))
            continue;
        longer.vector_bits = f->where.vector_bits;
        if (answers(v, &options, longer, 0))
            return false;
        f->fault.cause = text_of("it is right with vectors of %d bits, and wrong with %d. They may have any "
                                 "length: ask the CPU how many elements one holds, and step by that",
                                 *bits, f->where.vector_bits);
        return true;
    }
    return false;
}

static bool blame_harshness(const variant *v, call_options options, finding *f) {
    options.trying.is_forgiving = true;
    const bool is_the_cause =
        has_scalable_vectors(v) && v->isa->needs_forgiveness && answers(v, &options, f->where, 0);
    if (is_the_cause)
        f->fault.cause = text_of("%s", v->isa->needs_forgiveness);
    return is_the_cause;
}

static void find_cause(sweep *s, aspect a, const call_options *options) {
    const variant *v = s->variant;
    const finding *at_plain = &s->aspects[ANSWER].first;
    finding *f = &s->aspects[a].first;
    if (blame_repetition(v, options, f) || blame_harshness(v, *options, f) ||
        blame_vector_length(v, *options, f))
        return;
    if (!v->on_gpu && (blame_registers(v, options, f) || blame_stack_arguments(v, options, f) ||
                       blame_precision(v, options, f))) {
        if (same(s->aspects[BOUNDS].first.fault.what.s, f->fault.what.s))
            s->aspects[BOUNDS].first.fault.cause = f->fault.cause;
    } else if (f->wrote_nothing && at_plain->wrote_nothing && at_plain->where.data == DATA_EXACT) {
        f->fault.cause =
            text_of("it writes nothing: even at %s, its outputs are as they were before the call",
                    scenario_size_text(&at_plain->where, v).s);
    } else if (a == EMPTY && f->crash.signal && !s->aspects[ANSWER].closed && !is_at_edge(&f->where)) {
        f->fault.cause =
            text_of(A_GUESS "the loop runs before its count is tested, and a count of 0 then wraps "
                            "around: test for n = 0 first");
    } else if (a == TAILS && !s->aspects[ANSWER].closed) {
        blame_the_tail(s, options, f);
    }
}

/* A misaligned call has data of its own, which may be what ended the worker. */
static void clear_alignment_if_innocent(sweep *s, const call_options *options) {
    finding f = s->aspects[ALIGNMENT].first;
    memset(f.where.place, 0, sizeof f.where.place);
    if (!s->aspects[ALIGNMENT].closed || f.where.data != DATA_DRAWN ||
        conduct_in(s->variant, options, f.where, 0) >= IS_WRONG)
        return;
    const aspect a = f.aspect = by_length(s, &f.where);
    if (!s->aspects[a].failed)
        s->aspects[a].first = f;
    s->aspects[a].failed = true;
    s->aspects[ALIGNMENT].failed = s->aspects[ALIGNMENT].tried = false;
}

fault diagnose(sweep *s, const call_options *options) {
    const variant *v = s->variant;
    variant found;
    if (has_misplaced_instruction(v, &s->aspects[ANSWER].first.crash, &(fault){0}))
        return (fault){0};
    clear_alignment_if_innocent(s, options);
    bool answer_passed = s->aspects[ANSWER].tried && !s->aspects[ANSWER].failed;
    const conduct plain =
        v->on_gpu || answer_passed ? IS_RIGHT : conduct_in(v, options, plain_scenario(v), EVERY_REGISTER);
    if (plain != IS_RIGHT && find_declaration(&found, s, options) &&
        repeat_call(&found, *options, plain_scenario(v), EVERY_REGISTER) != VARIES)
        return describe_declaration(v, &found, options);

    text by_tolerance = {""};
    bool has_tried_tolerance = false;
    for (aspect a = ANSWER; a <= ALIGNMENT; a++) {
        finding *f = &s->aspects[a].first;
        if (!s->aspects[a].failed || f->was_seen ||
            (a == TAILS && is_longer_repeat(s, a) && !s->aspects[a].closed))
            continue;
        if (plain == HANGS && f->crash.signal == SIGALRM) /* each experiment would only hang again */
            continue;
        find_cause(s, a, options);
        if (f->fault.cause.s[0] || f->crash.signal || s->aspects[a].closed)
            continue;
        by_tolerance = has_tried_tolerance ? by_tolerance : blame_tolerance(s, options);
        has_tried_tolerance = true;
        f->fault.cause = by_tolerance.s[0] ? by_tolerance : usual_cause(s, a);
    }
    return (fault){0};
}
