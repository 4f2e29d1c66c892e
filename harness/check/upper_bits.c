/* No convention says what lies above an int in its register, and the shield puts garbage there. */
#include "check/upper_bits.h"

#include "calling/arguments.h"
#include "check/declaration.h"

static bool is_narrow(const arguments *a, size_t number) {
    return type_size(a->types[number]) < sizeof(uint64_t) && !is_float(a->types[number]);
}

static text cause_in(const variant *v, const arguments *a, size_t number) {
    const int place = register_of_argument(a, v, number);
    const size_t bytes = type_size(a->types[number]);
    if (place == v->isa->stack_register)
        return text_of("it reads 8 bytes of an argument on the stack, such as %s, which has %zu: the rest is "
                       "garbage",
                       a->names[number], bytes);
    return text_of("%s has %zu bits, and the upper half of %s is garbage: use %s, or extend it first",
                   a->names[number], 8 * bytes, v->isa->register_name(place).s,
                   v->isa->register_part(place, 4).s);
}

/* The culprit is an argument whose garbage alone makes the call go worse. A call that then only stops
 * crashing has another mistake too. "" if there is none. */
static text find_culprit(const variant *v, const call_options *options, const arguments *a, scenario at) {
    const conduct without_garbage = conduct_in(v, options, at, EVERY_REGISTER);
    for (size_t i = 0; i < a->list.count && without_garbage >= IS_WRONG; i++)
        if (is_narrow(a, i) &&
            conduct_in(v, options, at, ~REGISTER(register_of_argument(a, v, i))) < without_garbage)
            return cause_in(v, a, i);
    return (text){""};
}

/* Such garbage spoils nearly every call, so the shortest that failed is enough to try. NULL if none did. */
static const finding *shortest_failure(const sweep *s) {
    const finding *shortest = NULL;
    for (aspect a = ANSWER; a <= BOUNDS; a++) {
        const finding *f = &s->aspects[a].first;
        if (s->aspects[a].failed && (!shortest || f->where.n - 1 < shortest->where.n - 1)) /* 0 comes last */
            shortest = f;
    }
    return shortest;
}

void separate_upper_bits(sweep *s, call_options *options) {
    const variant *v = s->variant;
    const finding *failure = v->on_gpu || v->abi->fills_whole_registers ? NULL : shortest_failure(s);
    register_set narrow = 0;
    arguments a;
    if (failure)
        locate_arguments(&a, v);
    for (size_t i = 0; failure && i < a.list.count; i++)
        narrow |= is_narrow(&a, i) ? REGISTER(register_of_argument(&a, v, i)) : 0;
    if (!narrow)
        return;
    finding f = *failure;
    f.aspect = CONVENTION;
    f.fault.cause = find_culprit(v, options, &a, f.where);
    if (!f.fault.cause.s[0])
        return;
    options->trying.extended = narrow;
    *s = (sweep){v, .done = false};
    sweep_some(s, 1, options);
    if (s->aspects[CONVENTION].failed)
        text_append(&f.fault.cause, ". It also %s", s->aspects[CONVENTION].first.fault.what.s);
    s->aspects[CONVENTION].failed = true;
    s->aspects[CONVENTION].first = f;
}
