#include "registry/shield.h"

/* The stack is as large as Linux gives a program. Its top holds what stands for the caller's frame. */
enum { STACK_BYTES = 8 << 20, CALLER_BYTES = 512, CANARY = 0xCA };

/* No address is this high, and the vectors' lanes are NaN as f32 and as f64. A register's number is added. */
static const uint64_t GENERAL_GARBAGE = 0xBAD0BAD0BAD0BA00, VECTOR_GARBAGE = 0x7FFBAD007FFBAD00;

bool shield_open(shield *s) {
    *s = (shield){0};
    return pages_map_sparse(&s->stack, STACK_BYTES);
}

void shield_close(shield *s) {
    pages_unmap(&s->stack);
}

static char *caller_frame(const pages *stack) {
    return stack->start + stack->bytes - CALLER_BYTES;
}

uintptr_t shield_stack_pointer(const pages *stack) {
    return (uintptr_t)caller_frame(stack);
}

static size_t stack_argument_bytes(const convention *abi, const arguments *a) {
    size_t in_registers = abi->argument_register_count;
    return a->count > in_registers ? (a->count - in_registers) * sizeof a->word[0] : 0;
}

static void load_registers(shield *s, const convention *abi, element_type type, const arguments *a) {
    for (unsigned i = 0; i < FIRST_VECTOR; i++) {
        s->before.general[i] = s->zeroed & REGISTER(i) ? 0 : GENERAL_GARBAGE + i;
        s->before.vector[i][0] = s->before.vector[i][1] =
            s->zeroed & REGISTER(FIRST_VECTOR + i) ? 0 : VECTOR_GARBAGE + i;
    }
    for (size_t i = 0; i < a->count && i < abi->argument_register_count; i++)
        s->before.general[abi->argument_registers[i]] = a->word[i];
    if (a->ends_in_vector)
        memcpy(s->before.vector[0], &a->in_vector, type_size(type));
    char *frame = memset(caller_frame(&s->stack), CANARY, CALLER_BYTES);
    memcpy(frame + abi->home_bytes, a->word + abi->argument_register_count, stack_argument_bytes(abi, a));
    s->before.sp = (uintptr_t)frame;
}

static const uint64_t *contents(const registers *r, int number) {
    return number < FIRST_VECTOR ? &r->general[number] : r->vector[number - FIRST_VECTOR];
}

/* Both instruction sets return a value in their first register of its kind. */
static int result_register(const variant *v) {
    return v->type == I32 ? 0 : FIRST_VECTOR;
}

double shield_call(shield *s, const variant *v, arguments *a) {
    a->result = 0;
    load_registers(s, v->abi, v->type, a);
    if (s->traced)
        isa_call_traced(v->declared->entry, &s->before, &s->after);
    else
        isa_call(v->declared->entry, &s->before, &s->after, s->wide);
    if (!v->workload->judge)
        return 0;
    return element_value(v->type,
                         a->result_at == NOWHERE ? contents(&s->after, result_register(v)) : &a->result);
}

bool shield_saw_no_result(const shield *s, const variant *v) {
    return *contents(&s->after, result_register(v)) == *contents(&s->before, result_register(v));
}

/* The saved register that went in with what this one came out with, or -1. */
static int swapped_with(const shield *s, const convention *abi, int number) {
    for (int other = 0; other < REGISTER_COUNT; other++)
        if (other != number && abi->saved & REGISTER(other) &&
            *contents(&s->before, other) == *contents(&s->after, number))
            return other;
    return -1;
}

static bool registers_are_kept(const shield *s, const convention *abi, fault *f) {
    int first = -1;
    for (int number = 0; number < REGISTER_COUNT; number++) {
        size_t bytes = number < FIRST_VECTOR ? sizeof(uint64_t) : abi->saved_vector_bytes;
        if (!(abi->saved & REGISTER(number)) ||
            memcmp(contents(&s->before, number), contents(&s->after, number), bytes) == 0)
            continue;
        if (first < 0)
            f->what = text_of("changed ");
        text_append(&f->what, "%s%s", first < 0 ? "" : ", ", isa_register_name(number).s);
        first = first < 0 ? number : first;
    }
    if (first < 0)
        return true;
    int other = swapped_with(s, abi, first);
    text_append(&f->what, ", which %s says to preserve", abi->title);
    f->cause = other >= 0
                   ? text_of("%s came back with the value of %s: restore them in the reverse of the "
                             "order in which they were saved",
                             isa_register_name(first).s, isa_register_name(other).s)
                   : text_of("the caller still needs what was there: save each on the stack and restore "
                             "it before ret, or use another register");
    return false;
}

static bool stack_is_kept(const shield *s, const convention *abi, const arguments *a, fault *f) {
    long off = (long)(s->after.sp - s->before.sp);
    if (off) {
        *f = (fault){text_of("returned with the stack pointer %+ld bytes from where it was", off),
                     {"the stack is out of balance: give back all that was taken, and nothing more"}};
        return false;
    }
    const unsigned char *frame = (const unsigned char *)caller_frame(&s->stack);
    for (size_t at = abi->home_bytes + stack_argument_bytes(abi, a); at < CALLER_BYTES; at++)
        if (frame[at] != CANARY) {
            *f = (fault){text_of("wrote to the caller's stack, %zu bytes into its frame", at),
                         text_of("%s lends a function %zu bytes there: lower the stack pointer to make room "
                                 "for locals",
                                 abi->title, abi->home_bytes)};
            return false;
        }
    return true;
}

bool shield_was_respected(const shield *s, const variant *v, const arguments *a, fault *f) {
    return stack_is_kept(s, v->abi, a, f) && registers_are_kept(s, v->abi, f) &&
           isa_state_is_kept(v->abi, &s->before, &s->after, f);
}
